//! Communities and the data behind plots.
