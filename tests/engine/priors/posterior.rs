//! The `posterior` method.

use edgewise::analysis::mixed::MixedMethod;
use edgewise::analysis::{Analysis, Outcome, Workspace};
use edgewise::control::Control;
use edgewise::priors::columns::Columns;
use edgewise::priors::neighbourhood::{Correlations, Neighbourhood};
use edgewise::simulate::mixed::{Coverage, Experts, MixedSimulation};
use ndarray::{Array1, Array2};

use super::{assert_near, f1, learn_with, named_pairs, reversed, simulated};
use crate::common::with_threads;

fn analysis() -> Analysis {
    let mut analysis = Analysis::default();
    analysis.mixed.method = MixedMethod::Posterior;
    analysis
}

/// The log of the volume that each of the `last` rows adds to those before it, by Gram-Schmidt on the samples.
fn residual_log_determinant(values: &Array2<f64>, rows: &[usize], last: usize) -> f64 {
    let mut basis: Vec<Array1<f64>> = Vec::new();
    for &row in rows {
        let residual = basis
            .iter()
            .fold(values.row(row).to_owned(), |rest, done| &rest - done * (rest.dot(done) / done.dot(done)));
        basis.push(residual);
    }
    basis[rows.len() - last..].iter().map(|residual| residual.dot(residual).ln()).sum()
}

#[test]
fn the_statistic_is_that_of_least_squares_on_the_samples() {
    let columns = Columns::new(&simulated(8, 200, 1).table);
    let data = Correlations::new(&columns);
    for (node, other) in [(0, 1), (0, 7), (6, 1), (6, 7)] {
        let determinant =
            |nodes: &[usize]| residual_log_determinant(&columns.values, &data.columns_of(nodes), data.width(node));
        let multiplier = 199.0 - 4.0 - (data.width(node) + data.width(other) + 1) as f64 / 2.0;
        let expected = multiplier * (determinant(&[2, 5, node]) - determinant(&[2, 5, other, node]));
        let without = Neighbourhood::new(&data, node, vec![2, 5]);
        for neighbourhood in [without.toggled(&data, node, other), without] {
            assert_near(neighbourhood.chi(&data, other, &mut Vec::new()), expected, 1e-3 * expected + 1e-3);
            assert_near(neighbourhood.chi_of_all(&data)[other], expected, 1e-3 * expected + 1e-3);
        }
    }
}

#[test]
fn every_pair_has_a_probability_and_every_source_a_worth() {
    let data = simulated(60, 500, 5);
    let learn = |sources: &[_]| learn_with(&mut Workspace::default(), &data.table, &analysis(), sources);
    let plain = learn(&[]);
    assert_eq!(plain.network.edges.len() + plain.unchosen.len(), 60 * 59 / 2);
    assert!(plain.network.edges.iter().all(|edge| edge.confidence > 0.5 && edge.weight != 0.0));
    assert!(plain.unchosen.iter().all(|edge| (0.0..=0.5).contains(&edge.confidence)));
    assert!(f1(&plain, &data) > 0.85);

    let expert =
        |coverage| data.experts(&Experts { count: 1, n_reliable: 1, share: 0.6, coverage }, 1).unwrap().remove(0);
    let helped = learn(&[expert(Coverage::True), expert(Coverage::False)]);
    let on_truth = |outcome: &Outcome| -> f64 {
        let all = outcome.network.edges.iter().chain(&outcome.unchosen);
        all.filter(|edge| data.truth.contains(&(edge.source, edge.target))).map(|edge| edge.confidence).sum()
    };
    assert!(on_truth(&helped) > on_truth(&plain) + 0.5);
    let worths: Vec<f64> = helped.priors.unwrap().sources.iter().filter_map(|source| source.worth).collect();
    assert!(worths[0] > 3.0 && worths[1] < 0.5, "{worths:?}");
}

#[test]
fn noise_gives_almost_no_edges() {
    let noise = MixedSimulation { n_variables: 150, n_samples: 50, arcs_per_variable: 0.0, ..Default::default() };
    let table = noise.run(1, &Control::silent()).unwrap().table;
    assert!(learn_with(&mut Workspace::default(), &table, &analysis(), &[]).network.edges.len() <= 3);
}

#[test]
fn a_dense_table_is_tempered_and_says_so() {
    let dense =
        MixedSimulation { n_variables: 40, arcs_per_variable: 5.0, categorical_share: 0.0, ..Default::default() };
    let outcome =
        learn_with(&mut Workspace::default(), &dense.run(1, &Control::silent()).unwrap().table, &analysis(), &[]);
    assert!(outcome.notes.iter().any(|note| note.contains("tempered")) && !outcome.network.edges.is_empty());
}

#[test]
fn the_order_of_columns_and_the_number_of_threads_change_nothing() {
    let table = simulated(30, 150, 2).table;
    let first = with_threads(1, || learn_with(&mut Workspace::default(), &table, &analysis(), &[]));
    let second = with_threads(3, || learn_with(&mut Workspace::default(), &reversed(&table, &[]).0, &analysis(), &[]));
    assert_eq!(named_pairs(&first), named_pairs(&second));
}
