//! Emitted values, run through real engines. `./run` installs what these tests need.
#![cfg(test)]

mod engines;
mod languages;
mod plan;
mod tools;
mod verdict;
