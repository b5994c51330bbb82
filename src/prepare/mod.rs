//! From the files as read to one complete table. Each step reports what it changed.

pub mod genes;
