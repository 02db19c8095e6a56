//! Emitted values, run through real engines. `./run` installs what these tests need.
#![cfg(test)]

mod constants;
mod controllers;
mod crates;
mod engines;
mod languages;
mod more_languages;
mod object_layer;
mod plan;
mod probes;
mod released;
mod scenes;
mod tools;
mod verdict;
