//! Text becomes a [`File`], with the place of everything in it.

pub mod file;
#[cfg(feature = "_tools")]
mod salvage;
#[cfg(feature = "_tools")]
pub mod schema;
mod shape_help;
mod syntax;
mod syntax_help;
mod syntax_places;
mod table;
pub mod value;

use toml::de::{DeTable, DeValue};

use self::file::File;
use self::value::{FromToml, Reader};
use crate::base::diagnostic::{Code, Finding, Report};
use crate::base::document::{At, Document};

/// The newest format that this release reads.
pub const FORMAT_VERSION: u8 = 2;

pub(crate) struct Read {
    pub file: File,
    /// The keys of the format that have an error right under them; `""` is the file itself.
    pub damaged_keys: Vec<&'static str>,
    /// Each use of a key that version 1 lacks.
    pub version_2_keys: Vec<At<&'static str>>,
    /// Whether lines that are not TOML were mended or left out.
    pub is_salvaged: bool,
}

/// `None` if nothing more can be said about the file.
pub(crate) fn read(document: &Document, report: &mut Report) -> Option<Read> {
    let root = syntax::parse(document, report)?;
    refuse_newer_format(&root, report)?;
    typed(root, report)
}

/// What is left of a file that [`read`] gives up on.
#[cfg(feature = "_tools")]
pub(crate) fn salvage(document: &Document) -> Option<Read> {
    let statements = salvage::mended_statements(document.text());
    let read = typed(salvage::tree(&statements), &mut Report::default())?;
    Some(Read { is_salvaged: true, ..read })
}

fn typed(root: DeTable<'_>, report: &mut Report) -> Option<Read> {
    let mut reader = Reader { report, key: "", damaged_keys: Vec::new(), version_2_keys: Vec::new() };
    let root = At { value: &DeValue::Table(root), span: (0..0).into() };
    let file = File::from_toml(root, "this file", &mut reader)?;
    Some(Read {
        file,
        damaged_keys: reader.damaged_keys,
        version_2_keys: reader.version_2_keys,
        is_salvaged: false,
    })
}

/// A newer format may have keys that this release lacks, so its other errors would mislead.
fn refuse_newer_format(root: &DeTable<'_>, report: &mut Report) -> Option<()> {
    let version =
        root.get("version").and_then(|value| Some((value::integer(value.get_ref())?, value.span())));
    let Some((version, span)) = version.filter(|(version, _)| *version > FORMAT_VERSION.into()) else {
        return Some(());
    };
    report.add(Code::InvalidValue, span.into(), || {
        Finding::new(
            format!("this file was written for a newer `layers`: it has version {version}"),
            format!("this release reads version {FORMAT_VERSION}"),
            "Update `layers`, and leave the file as it is.",
        )
    });
    None
}
