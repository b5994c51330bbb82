//! The pairs that are worth a chain's time. All the others are screened now and then.

use rustc_hash::FxHashMap;

use super::node::Node;
use crate::Result;
use crate::control::{Control, Spread};
use crate::data::{Pair, pair};
use crate::independence::{Correlations, Neighbourhood, Screen, Stratum};
use crate::numeric::best::Best;

/// A variable proposes this many partners at most, whose statistics exceed their mean by this many roots of it.
const MOST_PROPOSALS: usize = 10;
const LEAST_EXCESS: f32 = 1.8;
/// Caps a statistic's excess, in roots of its mean, so that one missed edge does not pass for inflation.
const FARTHEST_COUNTED: f32 = 8.0;

#[derive(Default)]
pub struct Candidates {
    /// Every pair that has been one, in the order in which they came.
    pub pairs: Vec<Pair>,
    /// What the sources multiply each pair's odds by.
    pub shifts: Vec<f64>,
    /// The indices of those that are visited now, and of each variable's among them.
    pub active: Vec<usize>,
    pub of_variable: Vec<Vec<usize>>,
    indices: FxHashMap<Pair, usize>,
}

impl Candidates {
    pub fn new(n_variables: usize) -> Candidates {
        Candidates { of_variable: vec![Vec::new(); n_variables], ..Candidates::default() }
    }

    pub fn index(&mut self, (a, b): Pair) -> usize {
        *self.indices.entry(pair(a, b)).or_insert_with(|| {
            self.pairs.push((a, b));
            self.shifts.push(1.0);
            self.pairs.len() - 1
        })
    }

    pub fn activate(&mut self, mut indices: Vec<usize>) {
        indices.sort_unstable();
        indices.dedup();
        self.of_variable.iter_mut().for_each(Vec::clear);
        for &index in &indices {
            let (a, b) = self.pairs[index];
            [a, b].into_iter().for_each(|end| self.of_variable[end].push(index));
        }
        self.active = indices;
    }
}

pub struct Survey {
    /// Each variable's most promising partners.
    pub proposals: Vec<Pair>,
    /// The mean statistic of the pairs without an edge, over what chance would give, less twice its standard error.
    pub inflation: f64,
}

/// Tests every variable against every other, given its own neighbours.
pub fn survey(stratum: &Stratum, nodes: &[Node], control: &Control) -> Result<Survey> {
    let data @ Correlations { by_name, ranks, .. } = &stratum.data;
    let screen_group = |variables: &[usize]| {
        control.check()?;
        let (mut proposals, mut sums) = (Vec::new(), [0.0; 2]);
        // In the order of the names. A variable that is not to be tested has no root here.
        let root_of = |variable: usize| (data.width(variable) as f32).sqrt();
        let mut roots: Vec<f32> = by_name.iter().map(|&variable| root_of(variable)).collect();
        let variables: Vec<usize> = variables.iter().copied().filter(|&variable| data.width(variable) > 0).collect();
        let regressions: Vec<&Neighbourhood> = variables.iter().map(|&variable| &nodes[variable].regression).collect();
        Screen::default().each(data, &regressions, |index, shares| {
            let (variable, mut best) = (variables[index], Best::new(MOST_PROPOSALS, LEAST_EXCESS));
            let Node { regression, neighbours, .. } = &nodes[variable];
            let inside = || regression.members().iter().chain(neighbours).chain([&variable]);
            let freedom = data.freedom.saturating_sub(regression.n_given()) as f32;
            inside().for_each(|&other| roots[ranks[other]] = 0.0);
            let (own, mut chis, mut dfs) = (root_of(variable), 0.0, 0.0);
            for (&other, &root) in by_name.iter().zip(&roots) {
                let (root, chi) = (own * root, freedom * shares[other]);
                let (df, cap) = (root * root, root * (root + FARTHEST_COUNTED));
                (chis, dfs) = (chis + if chi < cap { chi } else { cap }, dfs + df);
                if chi - df > best.least * root && df > 0.0 {
                    best.offer((chi - df) / root, other);
                }
            }
            inside().for_each(|&other| roots[ranks[other]] = root_of(other));
            sums = [sums[0] + f64::from(chis), sums[1] + f64::from(dfs)];
            proposals.extend(best.items().map(|other| (variable, other)));
            proposals.extend(stratum.held.iter().filter(|&&held| held != variable).map(|&held| (variable, held)));
        });
        Ok((proposals, sums))
    };
    let spread = Spread::AllThreads.if_worthwhile(nodes.len().saturating_mul(20 * nodes.len()));
    let groups: Vec<(Vec<Pair>, [f64; 2])> = spread.try_map(by_name.chunks(Screen::GROUP), screen_group)?;
    let [chis, dfs] = [0, 1].map(|sum| groups.iter().map(|group| group.1[sum]).sum::<f64>().max(1.0));
    Ok(Survey {
        inflation: chis / dfs - 4.0 / dfs.sqrt(),
        proposals: groups.into_iter().flat_map(|group| group.0).collect(),
    })
}
