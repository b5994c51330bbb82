//! Bytes to plain types, one file per format.
//!
//! Every reader starts from a [`File`], which undoes gzip, text encodings, dialects and workbooks.

pub mod cell;
mod delimited;
mod file;
pub mod limits;
mod rows;
mod text;
mod workbook;

pub mod priors;
pub mod series;

pub use cell::{Decimal, is_missing};
pub use file::File;
pub use rows::{Row, Rows};
