//! A variable's best parents among those that come before it, by growing and then shrinking the set.
//!
//! Every path of growth that has been taken is kept as a tree (Andrews et al. 2023), so a later order mostly walks it.

use std::ops::Range;

use super::score::Score;
use crate::independence::{Given, Neighbourhood, Scratch, Shortlist};

struct Candidate {
    parent: usize,
    penalty: f64,
    /// It raises the score if it leaves less than this unexplained.
    most_unexplained: f64,
}

#[derive(Clone, Copy)]
struct Branch {
    parent: u32,
    candidate: u32,
    /// The step that it leads to, or 0 until that is first taken.
    next: u32,
    /// What it leaves unexplained, over the most that would pay. Its gain needs a logarithm, so that waits until it is taken.
    shortfall: f32,
    unexplained: f64,
}

struct Step {
    /// The parents that would raise the score, the best first.
    branches: Range<u32>,
    score: f64,
    /// If growth has ever ended here.
    shrunk: Option<Standing>,
}

/// The score of a variable's best parents in one order.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Standing {
    pub score: f64,
    /// A bit for each variable that growth took or passed over, by its number modulo 64.
    deciding: u64,
}

impl Standing {
    /// If not, the score is the same whichever of the two comes first.
    #[inline]
    pub fn may_depend_on(self, other: usize) -> bool {
        self.deciding >> (other % 64) & 1 == 1
    }
}

/// Kept from one tree to the next.
#[derive(Default)]
pub struct Buffers {
    /// The candidates on a path, and those that are on it or were passed over as coming too late.
    taken: Vec<usize>,
    is_closed: Vec<bool>,
    given: Given,
    regression: Neighbourhood,
    scratch: Scratch,
}

pub struct ParentTree {
    variable: usize,
    candidates: Vec<Candidate>,
    shortlist: Shortlist,
    steps: Vec<Step>,
    branches: Vec<Branch>,
}

impl Candidate {
    fn new(score: &Score, parent: usize, child: usize) -> Candidate {
        let penalty = score.penalty_of((parent, child));
        Candidate { parent, penalty, most_unexplained: libm::exp(-penalty / score.stratum.data.freedom as f64) }
    }
}

impl ParentTree {
    pub fn new(score: &Score, variable: usize) -> ParentTree {
        let shortlist = Shortlist::new(&score.stratum.data, variable);
        ParentTree { variable, shortlist, candidates: Vec::new(), steps: Vec::new(), branches: Vec::new() }
    }

    pub fn offer(&mut self, score: &Score, parent: usize) {
        if score.knowledge.allows(parent, self.variable) {
            self.candidates.push(Candidate::new(score, parent, self.variable));
            self.shortlist.push(&score.stratum.data, parent);
            self.steps.clear();
        }
    }

    pub fn reprice(&mut self, score: &Score) {
        self.candidates.iter_mut().for_each(|old| *old = Candidate::new(score, old.parent, self.variable));
        self.steps.clear();
    }

    /// With its best parents among those that `precede` it.
    #[inline(always)]
    pub fn standing(&mut self, score: &Score, precede: impl Fn(usize) -> bool, buffers: &mut Buffers) -> Standing {
        let mut next = self.steps.first();
        while let Some(step) = next {
            next = match self.branches_of(step).iter().find(|branch| precede(branch.parent as usize)) {
                Some(branch) if branch.next > 0 => self.steps.get(branch.next as usize),
                Some(_) => None,
                None => match step.shrunk {
                    Some(standing) => return standing,
                    None => None,
                },
            };
        }
        self.explore(score, &precede, buffers)
    }

    /// The same score, and those parents.
    pub fn best(&mut self, score: &Score, precede: &dyn Fn(usize) -> bool, buffers: &mut Buffers) -> (f64, Vec<usize>) {
        let total = self.explore(score, precede, buffers).score;
        (total, buffers.taken.iter().map(|&candidate| self.candidates[candidate].parent).collect())
    }

    #[inline(always)]
    fn branches_of(&self, step: &Step) -> &[Branch] {
        &self.branches[step.branches.start as usize..step.branches.end as usize]
    }

    /// Walks the tree and grows what it lacks. The parents are left in `buffers.taken`.
    fn explore(&mut self, score: &Score, precede: &dyn Fn(usize) -> bool, buffers: &mut Buffers) -> Standing {
        buffers.taken.clear();
        buffers.is_closed.clear();
        buffers.is_closed.resize(self.candidates.len(), false);
        if self.steps.is_empty() {
            self.branches.clear();
            self.grow(score, 0.0, buffers);
        }
        let (mut at, mut deciding) = (0, 0);
        while let Some(index) = self.steps[at].branches.clone().map(|index| index as usize).find(|&index| {
            let Branch { parent, candidate, .. } = self.branches[index];
            buffers.is_closed[candidate as usize] = true;
            deciding |= 1 << (parent % 64);
            precede(parent as usize)
        }) {
            let Branch { candidate, next, unexplained, .. } = self.branches[index];
            buffers.taken.push(candidate as usize);
            if next == 0 {
                self.branches[index].next = self.steps.len() as u32;
                let gain = score.likelihood_of(unexplained) - self.candidates[candidate as usize].penalty;
                self.grow(score, self.steps[at].score + gain, buffers);
            }
            at = self.branches[index].next as usize;
        }
        let standing = Standing { score: self.steps[at].score + self.shrink(score, buffers), deciding };
        *self.steps[at].shrunk.insert(standing)
    }

    fn grow(&mut self, score: &Score, so_far: f64, Buffers { taken, is_closed, given, .. }: &mut Buffers) {
        let (data, start) = (&score.stratum.data, self.branches.len());
        self.shortlist.give(data, taken, given);
        let room = score.stratum.room().saturating_sub(given.n_columns);
        for (index, candidate) in self.candidates.iter().enumerate().filter(|&(index, _)| !is_closed[index]) {
            let unexplained = self.shortlist.unexplained(data, index, given);
            // Only a required parent has a negative penalty, and it is taken whatever the room.
            let fits = data.width(candidate.parent) <= room || candidate.penalty < 0.0;
            if unexplained < candidate.most_unexplained && fits {
                let (parent, shortfall) = (candidate.parent as u32, (unexplained / candidate.most_unexplained) as f32);
                self.branches.push(Branch { parent, candidate: index as u32, next: 0, shortfall, unexplained });
            }
        }
        self.branches[start..].sort_by_key(|branch| branch.shortfall.to_bits());
        self.steps.push(Step { branches: start as u32..self.branches.len() as u32, score: so_far, shrunk: None });
    }

    /// Drops the parents that no longer pay, the weakest first, and gives what that adds to the score.
    fn shrink(&self, score: &Score, Buffers { taken, regression, scratch, .. }: &mut Buffers) -> f64 {
        let (data, mut total) = (&score.stratum.data, 0.0);
        if taken.len() < 2 {
            return total;
        }
        regression.restart(data, self.variable);
        taken.iter().for_each(|&candidate| regression.add(data, self.candidates[candidate].parent, scratch));
        loop {
            let losses = taken.iter().enumerate().filter_map(|(at, &candidate)| {
                let Candidate { parent, penalty, most_unexplained } = self.candidates[candidate];
                let association = regression.association(data, parent, scratch);
                (association.unexplained > most_unexplained).then(|| (penalty - score.likelihood(association), at))
            });
            let Some((loss, weakest)) = losses.max_by(|a, b| a.0.total_cmp(&b.0)) else { return total };
            regression.remove(data, self.candidates[taken.remove(weakest)].parent);
            total += loss;
        }
    }
}
