#![doc = include_str!("../README.md")]
#![allow(missing_docs)]

mod template;
mod verdict;

#[doc(hidden)]
pub mod number;
#[doc(hidden)]
pub mod refusal;
#[doc(hidden)]
pub mod styled;

#[doc(hidden)]
pub mod assist;
#[doc(hidden)]
pub mod diff;
#[doc(hidden)]
pub mod edit;
#[doc(hidden)]
pub mod explain;
#[doc(hidden)]
pub mod grid;
#[doc(hidden)]
pub mod import;
#[doc(hidden)]
pub mod languages;

#[doc(hidden)]
pub mod page;

#[doc(hidden)]
pub mod editor;
