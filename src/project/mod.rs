//! The saved project file.
