//! The best of all orders of a few variables, by dynamic programming (Silander and Myllymäki 2006).

use super::score::Score;
use crate::data::Pair;
use crate::independence::{Neighbourhood, Scratch};

pub const MOST_VARIABLES: usize = 10;

/// For each set of the others, as bits, the variable's best score with parents among them, and those parents.
fn best_parents(score: &Score, child: usize) -> Vec<(f64, usize)> {
    let (data, scratch) = (&score.stratum.data, &mut Scratch::default());
    let n = data.n_variables();
    let mut best = vec![(f64::NEG_INFINITY, 0); 1 << n];
    let mut open = vec![(0_usize, 0.0, Neighbourhood::new(data, child, []))];
    while let Some((set, so_far, regression)) = open.pop() {
        best[set] = (so_far, set);
        for parent in
            (0..n).filter(|&parent| set >> parent == 0 && parent != child && data.width(parent) * data.width(child) > 0)
        {
            if score.knowledge.allows(parent, child) && score.stratum.has_room(&regression, parent) {
                let gain =
                    score.likelihood(regression.association(data, parent, scratch)) - score.penalty_of((parent, child));
                let mut wider = regression.clone();
                wider.add(data, parent, scratch);
                open.push((set | 1 << parent, so_far + gain, wider));
            }
        }
    }
    for set in 1..best.len() {
        best[set] = members(set).map(|left_out| best[set ^ 1 << left_out]).fold(best[set], higher);
    }
    best
}

fn members(set: usize) -> impl Iterator<Item = usize> {
    (0..MOST_VARIABLES).filter(move |member| set >> member & 1 == 1)
}

fn higher(a: (f64, usize), b: (f64, usize)) -> (f64, usize) {
    if b.0 > a.0 { b } else { a }
}

pub fn search(score: &Score) -> Vec<Pair> {
    let n = score.stratum.data.n_variables();
    let parents: Vec<Vec<(f64, usize)>> = (0..n).map(|child| best_parents(score, child)).collect();
    // For each set, its best score and the variable that comes last in it.
    let mut orders = vec![(0.0, 0); 1 << n];
    for set in 1..orders.len() {
        let ending_in = |last: usize| (orders[set ^ 1 << last].0 + parents[last][set ^ 1 << last].0, last);
        orders[set] = members(set).map(ending_in).fold((f64::NEG_INFINITY, 0), higher);
    }
    let (mut left, mut arcs) = (orders.len() - 1, Vec::new());
    while left > 0 {
        let last = orders[left].1;
        left ^= 1 << last;
        arcs.extend(members(parents[last][left].1).map(|parent| (parent, last)));
    }
    arcs
}
