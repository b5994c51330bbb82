//! Prior sources, gene lists and reference networks.
