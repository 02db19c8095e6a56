//! Layer files with their expected behaviour, worked out without the compiler.

mod case;
pub mod corpus;
pub mod known;
mod numbers;
mod project;
pub mod random;

pub use case::{Case, Query, RuntimeGroup, TARGETS, Target};
pub use fastrand::Rng;
pub use numbers::{Numbers, bits, box2d_rule};
pub use project::{Built, Project, repository};
