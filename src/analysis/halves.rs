//! Random halves of a table's samples, which keep each subject whole.

use rand::seq::SliceRandom;

use crate::control::{Control, Spread, stream};
use crate::data::Table;
use crate::independence::Strata;
use crate::{Error, Result};

const FEWEST_UNITS: usize = 20;

/// The rows of each half, or nothing if there are too few samples to halve.
pub fn halves(table: &Table, seed: u32, split: usize) -> Option<[Vec<usize>; 2]> {
    let mut units = Some(table.design.units(table.n_samples())).filter(|units| units.len() >= FEWEST_UNITS)?;
    units.shuffle(&mut stream(seed, "halves", split));
    let (first, second) = units.split_at(units.len() / 2);
    Some([first, second].map(<[_]>::concat))
}

/// What `learn` makes of both halves of each split. A split is left out if the design leaves a half nothing to test with.
pub fn on_halves<T: Send>(
    table: &Table,
    n_splits: usize,
    seed: u32,
    control: &Control,
    learn: impl Fn(&Table, &Strata, &Control) -> Result<T> + Sync,
) -> Result<Vec<[T; 2]>> {
    let (stage, control) = (control.stage("Repeating on halves of the samples", 2 * n_splits), &control.quiet());
    let learn_half = |index: usize| {
        let Some(halves) = halves(table, seed, index / 2) else { return Ok(None) };
        let half = &table.select_rows(&halves[index % 2]);
        let learned = match Strata::new(half, control) {
            Err(Error::Input(_)) => None,
            strata => Some(learn(half, &strata?, control)?),
        };
        stage.advance(1).map(|()| learned)
    };
    // Halves that go one at a time can each use all the threads.
    let has_room = Strata::n_at_once(table, control) == rayon::current_num_threads();
    let spread = if has_room { Spread::AllThreads } else { Spread::OneThread };
    let mut learned = spread.try_map(0..2 * n_splits, learn_half)?;
    Ok(learned.as_chunks_mut().0.iter_mut().filter_map(|[a, b]: &mut [_; 2]| Some([a.take()?, b.take()?])).collect())
}
