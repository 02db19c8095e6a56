#![doc = include_str!("../README.md")]
#![allow(missing_docs)]

// What the tools share.
#[doc(hidden)]
pub mod error;
#[doc(hidden)]
pub mod godot;
#[doc(hidden)]
pub mod number;
#[doc(hidden)]
pub mod remark;
#[doc(hidden)]
pub mod seen;
#[doc(hidden)]
pub mod styled;
mod template;

// One for each command, or for a few.
#[doc(hidden)]
pub mod audit;
#[doc(hidden)]
pub mod diff;
#[doc(hidden)]
pub mod edit;
#[doc(hidden)]
pub mod explain;
#[doc(hidden)]
pub mod import;
#[doc(hidden)]
pub mod languages;
#[doc(hidden)]
pub mod probes;

// The two places where people edit.
#[doc(hidden)]
pub mod grid;
#[doc(hidden)]
pub mod text_editor;
