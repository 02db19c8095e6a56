//! Emitted values, run through real engines. `./install` installs what the tests need.
//!
//! A test that needs a large download is ignored. `.ci/full` runs those tests too, with the feature `rust-engines`.

pub mod scenes;
pub mod tools;
pub mod verdict;

#[cfg(test)]
mod constants;
#[cfg(test)]
mod controllers;
#[cfg(test)]
mod engines;
#[cfg(test)]
mod first_lines;
#[cfg(test)]
mod languages;
#[cfg(test)]
mod more_languages;
#[cfg(test)]
mod object_layer;
#[cfg(test)]
mod pairs;
#[cfg(test)]
mod probes;
#[cfg(test)]
mod recipes;
#[cfg(test)]
mod released;
#[cfg(all(test, feature = "rust-engines"))]
mod rust_engines;
#[cfg(test)]
mod trials;
