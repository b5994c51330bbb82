//! Directed networks from time series.

use serde::{Deserialize, Serialize};

use super::{Analysis, Outcome, Workspace};
use crate::control::Control;
use crate::{Result, refuse};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct TimeseriesSettings {}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct TimeseriesReport {}

impl Workspace {
    pub fn learn_timeseries(&mut self, _analysis: &Analysis, _control: &Control) -> Result<Outcome> {
        refuse!("This version has no time-series method.")
    }
}
