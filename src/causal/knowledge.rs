//! What is known of the directions beforehand.

use std::collections::BTreeSet;

use crate::data::Pair;

#[derive(Debug, Clone, Default)]
pub struct Knowledge {
    /// Nothing causes a variable of an earlier tier. A variable without one is free, as are all if this is empty.
    pub tiers: Vec<Option<usize>>,
    /// Each from its first variable to its second. A search needs them to have no [circle](Self::circle).
    pub required: BTreeSet<Pair>,
    pub forbidden: BTreeSet<Pair>,
}

impl Knowledge {
    pub fn tier(&self, variable: usize) -> Option<usize> {
        self.tiers.get(variable).copied().flatten()
    }

    pub fn allows(&self, from: usize, to: usize) -> bool {
        let goes_back = self.tier(from).zip(self.tier(to)).is_some_and(|(from, to)| from > to);
        !goes_back && !self.forbidden.contains(&(from, to)) && !self.required.contains(&(to, from))
    }

    pub fn requires_link(&self, a: usize, b: usize) -> bool {
        self.required.contains(&(a, b)) || self.required.contains(&(b, a))
    }

    /// A variable that required arcs lead back to, if there is one.
    pub fn circle(&self) -> Option<usize> {
        let mut left = self.required.clone();
        loop {
            let reached: BTreeSet<usize> = left.iter().map(|&(_, to)| to).collect();
            let leading: BTreeSet<usize> = left.iter().map(|&(from, _)| from).collect();
            let before = left.len();
            left.retain(|(from, to)| reached.contains(from) && leading.contains(to));
            if left.len() == before {
                return left.first().map(|&(from, _)| from);
            }
        }
    }
}
