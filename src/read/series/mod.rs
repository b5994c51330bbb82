//! Time series in their usual layouts.
