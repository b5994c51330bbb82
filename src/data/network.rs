//! A learned or known network.

use serde::{Deserialize, Serialize};

use super::{Kind, Table};

/// The kinds of an edge's two ends: `c` is continuous and `d` is discrete (categorical).
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum EdgeType {
    #[default]
    Cc,
    Cd,
    Dd,
}

impl EdgeType {
    /// In the order of every `[T; 3]` that holds a value per edge type; index those with `as usize`.
    pub const ALL: [EdgeType; 3] = [EdgeType::Cc, EdgeType::Cd, EdgeType::Dd];

    pub fn between(a: Kind, b: Kind) -> EdgeType {
        Self::ALL[usize::from(a == Kind::Categorical) + usize::from(b == Kind::Categorical)]
    }

    pub fn name(self) -> &'static str {
        ["cc", "cd", "dd"][self as usize]
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Node {
    pub name: String,
    pub kind: Kind,
    pub levels: Vec<String>,
}

/// An undirected edge, or an arc from `source` to `target` in a directed network.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Edge {
    /// Indices into the network's nodes.
    pub source: usize,
    pub target: usize,
    pub edge_type: EdgeType,
    /// The size of the effect, which may be negative. The network's `weight_meaning` defines it.
    pub weight: f64,
    /// 1 or -1, or 0 where the edge has no sign. A two-level variable counts as rising with its second level.
    pub sign: i8,
    /// For two continuous variables in a mixed graphical model.
    pub partial_correlation: Option<f64>,
    /// From 0 to 1. The network's `confidence_meaning` defines it.
    pub confidence: f64,
    /// The effect of each level, for an edge with a categorical end: source levels by target levels,
    /// row by row, where a continuous end counts as one level.
    pub effects: Vec<f64>,
    /// Whether a prior source that the data bears out supports the edge.
    pub prior_backed: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Network {
    pub directed: bool,
    pub nodes: Vec<Node>,
    /// The chosen edges, strongest first.
    pub edges: Vec<Edge>,
    /// Short phrases for legends and exports.
    pub weight_meaning: String,
    pub confidence_meaning: String,
}

impl Table {
    pub fn edge_type(&self, (a, b): (usize, usize)) -> EdgeType {
        EdgeType::between(self.variables[a].kind(), self.variables[b].kind())
    }
}

impl Node {
    pub fn all_of(table: &Table) -> Vec<Node> {
        let variables = table.variables.iter();
        variables.map(|v| Node { name: v.name.clone(), kind: v.kind(), levels: v.levels().to_vec() }).collect()
    }
}
