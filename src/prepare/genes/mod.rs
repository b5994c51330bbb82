//! Matching gene names by symbol, identifier and alias.
