//! Pathway activity, on the whole table or between two groups.
