//! Mixed graphical models with priors.

mod knowledge;
mod settings;

use serde::{Deserialize, Serialize};

pub use knowledge::{Contents, MatchedFile, PriorCache, Reference, some_of};
pub use settings::{ListLink, NamedPair, PriorSettings};

use super::{Analysis, Outcome, Workspace};
use crate::Result;
use crate::control::Control;
use crate::data::Table;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct PriorReport {}

impl Workspace {
    /// Learns from a prepared table, with the analysis's priors if it has any.
    pub fn learn_from_table(&mut self, table: &Table, analysis: &Analysis, control: &Control) -> Result<Outcome> {
        self.learn_mixed(table, analysis, control)
    }
}
