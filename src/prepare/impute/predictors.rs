//! Choosing the variables that predict one with gaps.

use std::collections::BTreeSet;

use ndarray::aview1;

use crate::Result;
use crate::control::{Control, Spread};
use crate::numeric::best::Best;
use crate::numeric::packed::Packed;

const SCREENED: usize = 40;
const SHORTLISTED: usize = 20;
const MOST_PREDICTORS: usize = 12;
/// About how often a variable may get a predictor by chance. Those are the pairs that would become false edges.
const CHANCE_ENTRY: f32 = 0.005;

fn dot(left: &[f32], right: &[f32]) -> f32 {
    aview1(left).dot(&aview1(right))
}

/// Forward selection by least squares on the first `n_fitted` of `rows`. Gives each response's prediction for
/// all of `rows`, or nothing if no predictor beats what chance would give the best of `n_possible`.
#[inline(never)]
pub fn predict(
    responses: &[Vec<f32>],
    predictors: &[&Vec<f32>],
    n_possible: usize,
    rows: &[usize],
    n_fitted: usize,
) -> Vec<Vec<f32>> {
    let gather = |column: &[f32]| {
        let mean = rows[..n_fitted].iter().map(|&row| column[row]).sum::<f32>() / n_fitted as f32;
        rows.iter().map(|&row| column[row] - mean).collect::<Vec<f32>>()
    };
    let inner = |a: &[f32], b: &[f32]| dot(&a[..n_fitted], &b[..n_fitted]);
    let mut residuals: Vec<Vec<f32>> = responses.iter().map(|response| gather(response)).collect();
    let mut candidates: Vec<Vec<f32>> = screen(&residuals, predictors, &rows[..n_fitted])
        .into_iter()
        .map(|column| gather(predictors[column]))
        .collect();
    let mut predicted = vec![vec![0.0; rows.len()]; responses.len()];
    // Without a relation, a gain is about chi-squared, stretched because a variable's indicators sum to one.
    let freedom = (responses.len() as f32 - 1.0).max(1.0);
    let tail = 2.0 * (n_possible as f32 / CHANCE_ENTRY).ln() + 2.5 * (freedom - 1.0);
    let threshold = tail * responses.len() as f32 / freedom;
    let mut n_chosen = 0;
    while n_chosen < MOST_PREDICTORS.min(n_fitted / 5) {
        let errors: Vec<f32> = residuals.iter().map(|residual| inner(residual, residual).max(1e-6)).collect();
        let gain = |candidate: &Vec<f32>| {
            let length = inner(candidate, candidate);
            let explained = residuals
                .iter()
                .zip(&errors)
                .map(|(residual, error)| inner(candidate, residual).powi(2) / error)
                .sum::<f32>();
            if length > 1e-4 * n_fitted as f32 { n_fitted as f32 * explained / length } else { 0.0 }
        };
        let best = candidates.iter().map(gain).enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
        let Some((best, _)) = best.filter(|(_, gain)| *gain > threshold) else { break };
        let chosen = candidates.swap_remove(best);
        let length = inner(&chosen, &chosen);
        let add = |to: &mut [f32], times: f32| to.iter_mut().zip(&chosen).for_each(|(to, value)| *to += times * value);
        for (residual, prediction) in residuals.iter_mut().zip(&mut predicted) {
            let slope = inner(residual, &chosen) / length;
            add(residual, -slope);
            add(prediction, slope);
        }
        for candidate in &mut candidates {
            let slope = inner(candidate, &chosen) / length;
            add(candidate, -slope);
        }
        n_chosen += 1;
    }
    if n_chosen > 0 { predicted } else { Vec::new() }
}

/// The predictors most correlated with the responses, whose values are those of `fitted_rows`.
fn screen(responses: &[Vec<f32>], predictors: &[&Vec<f32>], fitted_rows: &[usize]) -> Vec<usize> {
    let Some(first) = predictors.first() else { return Vec::new() };
    let mut scores = vec![0.0; predictors.len()];
    for response in responses {
        let mut spread = vec![0.0; first.len()];
        fitted_rows.iter().zip(response).for_each(|(&row, &value)| spread[row] = value);
        scores.iter_mut().zip(predictors).for_each(|(score, column)| *score += f64::from(dot(column, &spread)).powi(2));
    }
    let mut best = Best::new(SCREENED, -1.0);
    scores.into_iter().enumerate().for_each(|(column, score)| best.offer(score as f32, column));
    best.items().collect()
}

/// For each of `variables`, those of `others` that it correlates with most, in the order of `others`.
pub fn shortlists(
    design: &[Vec<Vec<f32>>],
    variables: &[usize],
    others: &[usize],
    control: &Control,
) -> Result<Vec<Vec<usize>>> {
    let pack = |variables: &[usize]| {
        let (mut packed, mut owners) = (Packed::new(design[variables[0]][0].len()), Vec::new());
        for (at, column) in variables
            .iter()
            .enumerate()
            .flat_map(|(at, &variable)| design[variable].iter().map(move |column| (at, column)))
        {
            packed.push(&column.iter().map(|&value| value.into()).collect::<Vec<f64>>());
            owners.push(at);
        }
        (packed, owners)
    };
    let (all, owners) = pack(others);
    let stage = control.stage("Finding what predicts each missing value", variables.len());
    let of_group = |group: &[usize]| {
        let (own, members) = pack(group);
        let mut cosines = vec![0.0; own.count() * all.count()];
        own.cosines_into(0, &all, all.count(), &mut cosines, all.count());
        let mut lists = vec![BTreeSet::new(); group.len()];
        for (row, member) in cosines.chunks(all.count()).zip(members) {
            let mut best = Best::new(SHORTLISTED, 0.0);
            row.iter().zip(&owners).for_each(|(cosine, &owner)| best.offer(cosine.abs(), owner));
            lists[member].extend(best.items());
        }
        let named = |list: BTreeSet<usize>| list.into_iter().map(|at| others[at]).collect();
        stage.advance(group.len()).map(|()| lists.into_iter().map(named).collect::<Vec<Vec<usize>>>())
    };
    Ok(Spread::AllThreads.try_map(variables.chunks(32), of_group)?.concat())
}
