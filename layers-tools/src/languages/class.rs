//! The class and the namespace of the output, for a language that has them.

use layers_compiler::internal::prose::quoted;

use super::Options;
use crate::error::{Error, ErrorKind, Result};

const DEFAULT_NAME: &str = "Layers";

/// The names that a language reserves. In each list, spaces separate the names.
#[derive(Clone, Copy)]
pub struct Class {
    keywords: &'static str,
    /// Names that the generated code uses itself.
    pub members: &'static str,
}

pub const JAVA: Class = Class {
    keywords: "_ abstract assert boolean break byte case catch char class const continue default do double \
               else enum extends false final finally float for goto if implements import instanceof int \
               interface long native new null package permits private protected public record return sealed \
               short static strictfp super switch synchronized this throw throws transient true try var \
               void volatile while yield",
    members: "Category Filter Group GroupRange Layer Object Override PerTeam Query QueryFilter SafeVarargs \
              Set State String SuppressWarnings Tables Team java",
};

pub const CSHARP: Class = Class {
    keywords: "abstract as base bool break byte case catch char checked class const continue decimal \
               default delegate do double else enum event explicit extern false finally fixed float for \
               foreach goto if implicit in int interface internal is lock long namespace new null object \
               operator out override params private protected public readonly ref return sbyte sealed short \
               sizeof stackalloc static string struct switch this throw true try typeof uint ulong \
               unchecked unsafe ushort using virtual void volatile while",
    members: "Blocks Category Collides Equals Filter FilterOf Finalize FromCategory GetHashCode GetType \
              Group GroupRange Hits IsSensor Layer MemberwiseClone NameOf Named PerTeam Query QueryFilter \
              ReferenceEquals Set SolverGroups State System Tables Team TeamOf ToString TryNamed",
};

fn has(words: &str, word: &str) -> bool {
    words.split(' ').any(|other| other == word)
}

impl Class {
    fn is_identifier(self, text: &str) -> bool {
        let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
        text.starts_with(|c: char| !c.is_ascii_digit())
            && text.chars().all(is_in_word)
            && !has(self.keywords, text)
    }

    pub fn check_namespace(self, namespace: Option<&str>) -> Result {
        if let Some(wrong) = namespace.filter(|parts| !parts.split('.').all(|part| self.is_identifier(part)))
        {
            return Err(Error::of(
                ErrorKind::Undecided,
                format!("{} cannot be a package or a namespace", quoted(wrong)),
            )
            .help(
                "Write words with dots between them, like my.game. A word can contain letters, digits and \
                 `_`, and cannot be a keyword.",
            ));
        }
        Ok(())
    }

    /// Returns the name of the class. Also checks the namespace.
    pub fn name(self, options: &Options) -> Result<&str> {
        self.check_namespace(options.namespace.as_deref())?;
        // `Layers.g.cs` is a usual name for generated code.
        let name =
            options.stem.as_deref().map_or(DEFAULT_NAME, |stem| stem.strip_suffix(".g").unwrap_or(stem));
        if self.is_identifier(name) && !has(self.members, name) {
            return Ok(name);
        }
        Err(Error::of(
            ErrorKind::Undecided,
            format!("the class is named after the file, and cannot be called {}", quoted(name)),
        )
        .help(format!(
            "Give the file a name of letters and digits, such as {DEFAULT_NAME}. The name must differ from \
             the names inside the class."
        )))
    }
}
