//! Prior knowledge about pairs of variables.
