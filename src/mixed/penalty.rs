//! How strongly each pair of variables is penalised.

use std::collections::BTreeMap;

/// Two of a table's variables, the earlier first.
pub type Pair = (usize, usize);

pub fn pair(a: usize, b: usize) -> Pair {
    (a.min(b), a.max(b))
}

/// What multiplies the lambda of some pairs; for the rest it is 1. Zero requires an edge, and infinity forbids it.
pub type Factors = BTreeMap<Pair, f64>;

#[derive(Debug, Clone, Copy)]
pub struct Penalty<'a> {
    /// One per edge type, each above zero.
    pub lambda: [f64; 3],
    pub factors: &'a Factors,
}

impl Penalty<'static> {
    pub fn per_type(lambda: [f64; 3]) -> Self {
        static NONE: Factors = Factors::new();
        Penalty { lambda, factors: &NONE }
    }
}
