//! Prior sources, pathways and prediction.
