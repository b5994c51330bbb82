//! Communities and plot data.
