//! Arcs that stand in for a hub's.
//!
//! With few samples a hub's children are all near copies of it, and the luckiest of them fits another child better than
//! the hub does. So a hub's relative keeps an arc only if it beats the hub by more than that choice among many explains.

use super::score::Score;

/// With fewer relatives than this, luck has too few to choose from.
const FEWEST_RELATIVES: usize = 8;

/// Each variable's parents, and then its children.
pub fn relatives(parents: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut relatives = parents.to_vec();
    for (child, parents) in parents.iter().enumerate() {
        parents.iter().for_each(|&parent| relatives[parent].push(child));
    }
    relatives
}

/// `places` is an order that the arcs follow, before and after.
pub fn yield_to_hubs(score: &Score, places: &[f64], all_parents: &mut [Vec<usize>]) {
    let relatives = relatives(all_parents);
    for (child, parents) in all_parents.iter_mut().enumerate() {
        for at in 0..parents.len() {
            let (parent, mut others) = (parents[at], parents.clone());
            others.remove(at);
            let is_rival = |&hub: &usize| {
                relatives[hub].len() >= FEWEST_RELATIVES.max(relatives[parent].len() + 1)
                    && places[hub] < places[child]
                    && !others.contains(&hub)
                    && others.iter().chain([&hub]).map(|&given| score.stratum.data.width(given)).sum::<usize>()
                        <= score.stratum.room()
                    && score.knowledge.allows(hub, child)
            };
            let merit = |from: usize| {
                let gain =
                    score.likelihood(score.stratum.data.test((child, from), &others)) - score.penalty_of((from, child));
                (gain + 2.0 * libm::log(relatives[from].len() as f64), from)
            };
            let rivals = relatives[parent].iter().copied().filter(is_rival).map(merit);
            if let Some(best) = rivals.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|best| best.0 > merit(parent).0) {
                parents[at] = best.1;
            }
        }
    }
}
