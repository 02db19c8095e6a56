//! The stable codes.

/// Declares an enum called `Code`, for `check` or for `audit`. Each code is listed once, under its usual
/// severity.
#[doc(hidden)]
#[macro_export]
macro_rules! __codes {
    (errors { $($error:ident = $error_name:literal,)* }
     warnings { $($warning:ident = $warning_name:literal $(: $summary:literal)?,)* }
     notes { $($note:ident = $note_name:literal,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Code { $($error,)* $($warning,)* $($note,)* }

        impl Code {
            pub const ALL: &[Self] = &[$(Self::$error,)* $(Self::$warning,)* $(Self::$note,)*];
            pub const WARNINGS: &[Self] = &[$(Self::$warning,)*];

            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$error => $error_name,)*
                    $(Self::$warning => $warning_name,)*
                    $(Self::$note => $note_name,)*
                }
            }

            pub fn usual_severity(self) -> $crate::internal::Severity {
                match self {
                    $(Self::$error => $crate::internal::Severity::Error,)*
                    $(Self::$warning => $crate::internal::Severity::Warning,)*
                    $(Self::$note => $crate::internal::Severity::Note,)*
                }
            }

            /// What a warning finds, for an editor's hover text.
            pub fn warning_summary(self) -> Option<&'static str> {
                match self {
                    $($(Self::$warning => Some($summary),)?)*
                    _ => None,
                }
            }
        }
    };
}

__codes! {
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
            "Two layers collide, although one of the two layers does not list the other.",
        InertLayer = "inert-layer": "A layer collides with nothing, and no query hits the layer.",
        UselessGroup = "useless-group": "A fixed group changes no pair.",
        EmptySet = "empty-set": "A set contains no layer.",
        DuplicateEntry = "duplicate-entry": "A list names the same thing twice.",
        Overruled = "overruled": "A rule or a `collides_with` list has no effect, because another rule wins.",
        NoEffect = "no-effect": "A state, a query, a same-team rule or `teams` changes nothing.",
        NoDefaultLayer = "no-default-layer": "The file does not say what a shape with no filter meets.",
        SuspiciousName = "suspicious-name": "The name of a layer contains a comma, so it may be meant as a list.",
        SuspiciousTeam = "suspicious-team": "The name of a team may be meant as a number of teams, or as a list.",
        LostOverlap = "lost-overlap": "Two layers block each other, because a less specific rule beats \
            their overlap rule.",
        RedundantEntry = "redundant-entry": "A same-team rule, or an entry of a query's `ignores`, changes nothing.",
        SolidDefaultLayer = "solid-default-layer": "A shape with no filter blocks a layer that the default \
            layer only overlaps.",
        AmbiguousName = "ambiguous-name": "A list names a layer, but the set with the same name may be meant.",
        NoEventFlags = "no-event-flags": "The file has `events = true`, and the engine has no event flags.",
    }
    notes {}
}

impl Code {
    pub fn is_warning(self) -> bool {
        Self::WARNINGS.contains(&self)
    }

    /// Whether the check has to guess what the designer meant. Such a code is a note, unless `[lints]` gives
    /// it a level.
    pub fn is_note(self) -> bool {
        matches!(self, Self::SuspiciousTeam | Self::RedundantEntry | Self::AmbiguousName | Self::NoEventFlags)
    }
}

/// What `[lints]` says to do with a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Allow,
    Warn,
    Deny,
}
