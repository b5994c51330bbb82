//! Options that choose what is written of a result.
