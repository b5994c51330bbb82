//! The prepared table of an analysis.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Analysis, Workspace};
use crate::control::Control;
use crate::data::Table;
use crate::{Result, refuse};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Preparation {}

#[derive(Default)]
pub struct TableCache {}

impl Workspace {
    /// The complete table that models are fitted to.
    pub fn table(&mut self, _analysis: &Analysis, _control: &Control) -> Result<Arc<Table>> {
        refuse!("Add a table first.")
    }
}
