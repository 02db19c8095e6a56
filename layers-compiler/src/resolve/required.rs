//! Keys that a declaration cannot do without.

use crate::base::diagnostic::{Code, Finding, Report};
use crate::base::document::At;
use crate::base::prose::quoted;
use crate::read::value::Field;

/// The value of the key `key` of `owner`. A missing key is reported.
pub(super) fn required<'f, T>(
    field: &'f Field<T>,
    key: &str,
    owner: &At<String>,
    help: &str,
    report: &mut Report,
) -> Option<&'f At<T>> {
    if field.is_missing() {
        report.add(Code::InvalidValue, owner.span, || {
            Finding::new(
                format!("{} is missing its `{key}`", quoted(&owner.value)),
                format!("needs `{key}`"),
                help,
            )
        });
    }
    field.given()
}
