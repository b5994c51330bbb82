//! Time series of gene expression.
