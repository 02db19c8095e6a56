//! Reads the three ways in which YAML writes a string.

/// Joins the lines of one value. Between double quotes, a backslash at the end of a line joins the lines
/// without a space.
pub fn unfold<'l>(lines: impl Iterator<Item = &'l str>) -> String {
    let mut whole = String::new();
    let ends_in_escape =
        |text: &str| text.starts_with('"') && (text.len() - text.trim_end_matches('\\').len()) % 2 == 1;
    for line in lines {
        if ends_in_escape(&whole) {
            whole.pop();
        } else if !whole.is_empty() {
            whole.push(' ');
        }
        whole += line.trim();
        // An escaped space at the end of a line is part of the text.
        if ends_in_escape(&whole) && line.ends_with(' ') {
            whole.push(' ');
        }
    }
    whole
}

/// `None` if the quotes or an escape are broken.
pub fn unquote(text: &str) -> Option<String> {
    let text = text.trim();
    if let Some(single) = text.strip_prefix('\'') {
        return Some(single.strip_suffix('\'')?.replace("''", "'"));
    }
    let Some(double) = text.strip_prefix('"') else { return Some(text.to_owned()) };
    // Unity escapes every character outside ASCII, sometimes as a pair of surrogates.
    let mut units = Vec::new();
    let mut chars = double.strip_suffix('"')?.chars();
    while let Some(c) = chars.next() {
        let escape = if c == '\\' { Some(chars.next()?) } else { None };
        let mut hex = |digits| u32::from_str_radix(&chars.by_ref().take(digits).collect::<String>(), 16).ok();
        let code = match escape {
            None => c.into(),
            Some('x') => hex(2)?,
            Some('u') => hex(4)?,
            Some('U') => hex(8)?,
            Some('0') => 0x0,
            Some('a') => 0x7,
            Some('b') => 0x8,
            Some('t' | '\t') => 0x9,
            Some('n') => 0xA,
            Some('v') => 0xB,
            Some('f') => 0xC,
            Some('r') => 0xD,
            Some('e') => 0x1B,
            Some('N') => 0x85,
            Some('L') => 0x2028,
            Some('P') => 0x2029,
            Some('_') => 0xA0,
            Some(itself @ ('"' | '\\' | '/' | ' ')) => itself.into(),
            Some(_) => return None,
        };
        match u16::try_from(code) {
            Ok(unit) => units.push(unit),
            Err(_) => units.extend_from_slice(char::from_u32(code)?.encode_utf16(&mut [0; 2])),
        }
    }
    String::from_utf16(&units).ok()
}
