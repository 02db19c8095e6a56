//! Turns text into a [`File`], which has the place of every value.

pub mod file;
pub mod key;
mod other_files;
mod shape_help;
pub(crate) mod syntax;
mod syntax_help;
mod syntax_places;
mod table;
pub mod value;

use toml::de::{DeTable, DeValue};

use self::file::File;
use self::key::Key;
use self::value::{FromToml, Reader};
use crate::base::diagnostic::{Code, Finding, Report};
use crate::base::document::{At, Document};

/// The newest format that this release reads.
const FORMAT_VERSION: u8 = 2;

pub(crate) struct Read {
    pub file: File,
    /// Whether a key that affects the pairs has an error.
    pub has_lost_pairs: bool,
    /// Whether lines that are not TOML were repaired or left out.
    pub is_recovered: bool,
}

/// `None` if the file cannot be checked any further.
pub(crate) fn read(document: &Document, report: &mut Report) -> Option<Read> {
    let root = syntax::parse(document, report)?;
    refuse_newer_format(&root, report)?;
    typed(root, report)
}

pub(crate) fn typed(root: DeTable<'_>, report: &mut Report) -> Option<Read> {
    let mut reader = Reader { report, key: Key::ROOT, is_setting: file::is_setting, has_lost_pairs: false };
    let root = At { value: &DeValue::Table(root), span: (0..0).into() };
    let file = File::from_toml(root, "this file", &mut reader)?;
    Some(Read { file, has_lost_pairs: reader.has_lost_pairs, is_recovered: false })
}

/// A newer format may have keys that this release lacks, so any other errors in such a file would be
/// misleading.
fn refuse_newer_format(root: &DeTable<'_>, report: &mut Report) -> Option<()> {
    let version =
        root.get("version").and_then(|value| Some((value::integer(value.get_ref())?, value.span())));
    let Some((version, span)) = version.filter(|(version, _)| *version > FORMAT_VERSION.into()) else {
        return Some(());
    };
    report.add(Code::InvalidValue, span.into(), || {
        Finding::new(
            format!("this file was written for a newer `layers`: it has version {version}"),
            format!("this release reads versions up to {FORMAT_VERSION}"),
            "Update `layers`. Do not change the file.",
        )
    });
    None
}
