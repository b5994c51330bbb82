//! A result against the reference network, and the data behind its edges.
