//! Stage one: text becomes a [`File`], with the place of everything in it.

pub mod file;
#[cfg(feature = "_schema")]
pub mod schema;
mod syntax;
mod syntax_help;
mod table;
pub mod value;

use toml::de::{DeTable, DeValue};

use self::file::File;
use self::value::{FromToml, Reader};
use crate::diagnostic::{Code, Finding, Report};
use crate::source::{At, Source};

/// The newest format that this release reads.
pub const FORMAT_VERSION: u8 = 1;

/// `None` if nothing more can be said about the file.
pub(crate) fn read(source: &Source, report: &mut Report) -> Option<File> {
    let root = syntax::parse(source, report)?;
    refuse_newer_format(&root, report)?;
    let root = DeValue::Table(root);
    File::from_toml(At { value: &root, span: (0..0).into() }, "this file", &mut Reader { report })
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
