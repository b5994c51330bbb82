//! Mixed graphical models without priors.

use serde::{Deserialize, Serialize};

use super::{Analysis, Outcome, Workspace};
use crate::control::Control;
use crate::data::Table;
use crate::{Result, refuse};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct MixedSettings {}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct MixedReport {}

#[derive(Default)]
pub struct FitCache {}

impl Workspace {
    pub fn learn_mixed(&mut self, _table: &Table, _analysis: &Analysis, _control: &Control) -> Result<Outcome> {
        refuse!("This version has no mixed graphical model.")
    }
}
