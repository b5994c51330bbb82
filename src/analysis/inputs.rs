//! The user's files and the role of each.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Table,
    Series,
    Prior,
    GeneList,
    ProbeMap,
    Reference,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Input {
    /// The name under which the workspace holds the file.
    pub file: String,
    pub role: Role,
}

#[derive(Default)]
pub struct Files {}
