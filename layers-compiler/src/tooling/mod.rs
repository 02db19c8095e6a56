//! The code that only the command and the editors need. It is behind the `_tools` feature, so no game builds
//! it.

mod causes;
mod output;
mod recover;
pub(crate) mod schema;
mod snapshot;
mod without_set;

pub use self::causes::{Cause, OtherRule, Standing};
pub use self::recover::analyse;
pub use self::schema::{json_output_schema, layer_file_schema};
pub use self::snapshot::Snapshot;
pub use self::without_set::NewRule;
