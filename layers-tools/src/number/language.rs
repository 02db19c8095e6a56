//! The languages that a game's constants can be read from, and how these languages differ.

use std::path::Path;

use super::token::{IntegerType, integer_type};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// Includes C++ and Objective-C.
    C,
    CSharp,
    GdScript,
    Go,
    Java,
    /// Includes TypeScript.
    JavaScript,
    Kotlin,
    Lua,
    Python,
    Rust,
    Swift,
}

use Language::{C, CSharp, GdScript, Go, Java, JavaScript, Kotlin, Lua, Python, Rust, Swift};

/// Each language with its files' extensions.
pub const LANGUAGES: [(Language, &str); 11] = [
    (C, "c h cc cpp cxx c++ hh hpp hxx h++ inl ino m mm"),
    (CSharp, "cs"),
    (GdScript, "gd"),
    (Go, "go"),
    (Java, "java"),
    (JavaScript, "js mjs cjs jsx ts mts cts tsx"),
    (Kotlin, "kt kts"),
    (Lua, "lua luau"),
    (Python, "py pyi pyw"),
    (Rust, "rs"),
    (Swift, "swift"),
];

impl Language {
    pub fn of_file(name: &str) -> Option<Self> {
        let extension = Path::new(name).extension()?.to_str()?.to_ascii_lowercase();
        LANGUAGES
            .iter()
            .find(|(_, all)| all.split(' ').any(|it| it == extension))
            .map(|(language, _)| *language)
    }

    pub fn line_ends_statement(self) -> bool {
        !matches!(self, C | CSharp | Java | Rust)
    }

    pub fn nests_by_indent(self) -> bool {
        matches!(self, Python | GdScript)
    }

    /// Whether `a, b = 1, 2` sets both.
    pub fn assigns_in_parallel(self) -> bool {
        matches!(self, Python | Lua | Go)
    }

    /// Whether a class sees its own member only after the line that declares it.
    pub fn declares_before_use(self) -> bool {
        matches!(self, C | Python)
    }

    /// Whether another file can import this file under any name.
    pub fn imports_under_any_name(self) -> bool {
        matches!(self, GdScript | Go | JavaScript | Lua | Python | Rust)
    }

    /// Whether a plain number has 32 bits, and arithmetic widens narrower numbers to 32 bits.
    pub fn computes_in_32_bits(self) -> bool {
        matches!(self, C | CSharp | Java | JavaScript | Kotlin)
    }

    /// Whether arithmetic keeps the type of its operands, however narrow.
    pub fn keeps_types(self) -> bool {
        matches!(self, Go | Rust | Swift)
    }

    /// The sign that flips every bit.
    pub fn complement(self) -> &'static str {
        match self {
            Go => "^",
            Rust => "!",
            _ => "~",
        }
    }

    pub fn integer_type(self, words: &[&str]) -> Option<IntegerType> {
        let found = integer_type(words)?;
        let is_plain = matches!(words, ["int" | "uint" | "Int" | "UInt"]);
        let is_wide = is_plain && matches!(self, GdScript | Go | Python | Swift);
        Some(if is_wide { IntegerType { bits: 64, ..found } } else { found })
    }
}
