#![doc = include_str!("../README.md")]
#![allow(missing_docs)]

// What the tools share.
#[doc(hidden)]
pub mod answer;
#[doc(hidden)]
pub mod error;
#[doc(hidden)]
pub mod number;
#[doc(hidden)]
pub mod remark;
#[doc(hidden)]
pub mod styled;
mod template;

// Layer files in other languages.
#[doc(hidden)]
pub mod languages;

// Reading and auditing a game.
#[doc(hidden)]
pub mod game;

// Each module serves one command, or a few commands.
#[doc(hidden)]
pub mod diff;
#[doc(hidden)]
pub mod edit;
#[doc(hidden)]
pub mod explain;
#[doc(hidden)]
pub mod import;

// The two places where people edit a file: the grid and a text editor.
#[doc(hidden)]
pub mod grid;
#[doc(hidden)]
pub mod text_editor;
