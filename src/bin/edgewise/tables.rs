//! Options that load files and prepare a table.
