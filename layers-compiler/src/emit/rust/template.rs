//! Fixed code is kept as text. As `quote!`, each of its tokens would be compiled in every user's build.

use super::writer::Writer;

/// Short names for absolute paths.
const PATHS: [(&str, &str); 8] = [
    ("From", "::core::convert::From"),
    ("Into", "::core::convert::Into"),
    ("None", "::core::option::Option::None"),
    ("Option", "::core::option::Option"),
    ("Result", "::core::result::Result"),
    ("Some", "::core::option::Option::Some"),
    ("fmt", "::core::fmt"),
    ("ops", "::core::ops"),
];

/// `template` with each `$name` replaced: by one of `values`, by a path, or by an integer type.
pub(super) fn fill(w: &Writer<'_>, template: &str, values: &[(&str, &str)]) -> String {
    let positions = w.positions_type();
    let types =
        [("Bits", w.bits_type.as_str()), ("Positions", positions.as_str()), ("Index", w.index_type.as_str())];
    let known = [values, &PATHS, &types].concat();
    let mut code = String::new();
    let mut rest = template;
    while let Some((before, after)) = rest.split_once('$') {
        let length =
            after.bytes().position(|byte| !byte.is_ascii_alphabetic() && byte != b'_').unwrap_or(after.len());
        let value = known.iter().find(|(name, _)| *name == &after[..length]);
        code += before;
        code += value.expect("a template uses only the names that it is given").1;
        rest = &after[length..];
    }
    code + rest
}
