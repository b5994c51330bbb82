//! The mixed graphical model.
