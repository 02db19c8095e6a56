//! The stable codes.

macro_rules! codes {
    (errors { $($error:ident = $error_name:literal,)* }
     warnings { $($warning:ident = $warning_name:literal: $summary:literal,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Code { $($error,)* $($warning,)* }

        impl Code {
            pub const ERRORS: &[Self] = &[$(Self::$error,)*];
            pub const WARNINGS: &[Self] = &[$(Self::$warning,)*];

            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$error => $error_name,)*
                    $(Self::$warning => $warning_name,)*
                }
            }

            /// What a warning finds, for an editor's hover text. `None` for an error.
            pub fn warning_summary(self) -> Option<&'static str> {
                match self {
                    $(Self::$warning => Some($summary),)*
                    _ => None,
                }
            }
        }
    };
}

codes! {
    errors {
        Syntax = "syntax",
        UnknownKey = "unknown-key",
        InvalidValue = "invalid-value",
        UnknownName = "unknown-name",
        NameClash = "name-clash",
        TooManyCategories = "too-many-categories",
        BitConflict = "bit-conflict",
        Contradiction = "contradiction",
        GroupConflict = "group-conflict",
        StateWidens = "state-widens",
        Unsupported = "unsupported",
        Limit = "limit",
        Internal = "internal",
    }
    warnings {
        OneSidedPair = "one-sided-pair":
            "Two layers collide although the own lists of one leave the other out.",
        InertLayer = "inert-layer": "A layer collides with nothing and no query hits it.",
        UselessGroup = "useless-group": "A fixed group changes no pair.",
        EmptySet = "empty-set": "A set holds no layer.",
        DuplicateEntry = "duplicate-entry": "A list names the same thing twice.",
    }
}

/// What `[lints]` says to do with a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Allow,
    Warn,
    Deny,
}
