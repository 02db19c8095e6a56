//! YAML's three ways to write one piece of text.

/// `None` if the quotes or an escape are broken.
pub fn unquote(text: &str) -> Option<String> {
    let text = text.trim();
    if let Some(single) = text.strip_prefix('\'') {
        return Some(single.strip_suffix('\'')?.replace("''", "'"));
    }
    let Some(double) = text.strip_prefix('"') else { return Some(text.to_owned()) };
    // Unity escapes everything outside ASCII, at times as a pair of surrogates.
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
            Some('t') => 0x9,
            Some('n') => 0xA,
            Some('r') => 0xD,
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
