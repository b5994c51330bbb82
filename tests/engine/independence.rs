//! The conditional test, against least squares on the samples.

use edgewise::control::{Control, Spread, stream};
use edgewise::data::{Table, Values};
use edgewise::independence::{Columns, Correlations, Given, Neighbourhood, Scratch, Screen, Shortlist};
use edgewise::simulate::genes::GeneSimulation;
use edgewise::simulate::mixed::MixedSimulation;
use ndarray::Array1;
use rand::RngExt;

fn table(n_samples: usize) -> Table {
    MixedSimulation { n_variables: 8, n_samples, ..Default::default() }.run(1, &Control::silent()).unwrap().table
}

/// The log of the volume that the last variable's columns add to those before them, by Gram-Schmidt.
fn log_volume(columns: &Columns, variables: &[usize]) -> f64 {
    let mut basis: Vec<Array1<f64>> = Vec::new();
    for row in variables.iter().flat_map(|&variable| columns.ranges[variable].clone()) {
        let start = columns.values.row(row).to_owned();
        basis.push(basis.iter().fold(start, |rest, done| &rest - done * (rest.dot(done) / done.dot(done))));
    }
    let width = columns.ranges[variables[variables.len() - 1]].len();
    basis[basis.len() - width..].iter().map(|residual| residual.dot(residual).ln()).sum()
}

fn assert_exact(columns: &Columns) {
    [Correlations::new(columns, Spread::OneThread), Correlations::unstored(columns)]
        .into_iter()
        .for_each(|data| assert_exact_with(columns, data));
}

fn assert_exact_with(columns: &Columns, data: Correlations) {
    let scratch = &mut Scratch::default();
    for (node, other) in [(0, 1), (0, 7), (6, 1), (6, 7)] {
        let multiplier = columns.freedom as f64 - 4.0 - (data.width(node) + data.width(other) + 1) as f64 / 2.0;
        let log_ratio = log_volume(columns, &[2, 5, node]) - log_volume(columns, &[2, 5, other, node]);
        let mut after_changes = Neighbourhood::new(&data, node, [4, 2, other, 3, 5]);
        [4, 3].into_iter().for_each(|member| after_changes.remove(&data, member));
        let without = Neighbourhood::new(&data, node, [2, 5]);
        let mut screened = f64::NAN;
        Screen::default()
            .each(&data, &[&without], |_, shares| screened = -f64::from(1.0 - shares[other]).ln() * multiplier);
        let tested =
            [after_changes, without].map(|neighbourhood| neighbourhood.association(&data, other, scratch).chi());
        for chi in [tested[0], tested[1], screened] {
            assert!((chi - multiplier * log_ratio).abs() < 1e-3 * (chi + 1.0), "{chi} for {node} and {other}");
        }
    }
}

#[test]
fn the_statistic_is_that_of_least_squares_on_the_samples() {
    assert_exact(&Columns::new(&table(200)));
}

#[test]
fn a_variable_s_columns_may_be_correlated() {
    let (mut table, rng) = (table(400), &mut stream(1, "shares", 0));
    let mut level = |row: usize| {
        let (draw, bounds) = (rng.random::<f64>(), if row < 200 { [0.7, 0.95] } else { [0.05, 0.55] });
        bounds.iter().filter(|&&bound| draw > bound).count() as u16
    };
    let codes: Vec<u16> = (0..400).map(&mut level).collect();
    if let Values::Continuous(values) = &mut table.variables[0].values {
        values.iter_mut().zip(&codes).for_each(|(value, &code)| *value += [0.0, 2.0, 0.5][usize::from(code)]);
    }
    table.variables[7].values = Values::Categorical { levels: ["a", "b", "c"].map(String::from).into(), codes };
    assert_exact(&Columns::within_groups(&table, &[200, 200]));
}

#[test]
fn a_screen_without_stored_correlations_finds_the_same_best_partners() {
    let table =
        GeneSimulation { n_genes: 300, n_samples: 203, ..Default::default() }.run(1, &Control::silent()).unwrap().table;
    let columns = Columns::new(&table);
    let best = |data: Correlations| {
        let given: Vec<Neighbourhood> = (3..300).map(|node| Neighbourhood::new(&data, node, [0, 1, 2])).collect();
        let mut best = Vec::new();
        Screen::default().each(&data, &given.iter().collect::<Vec<_>>(), |index, shares| {
            best.push((3..300).filter(|&other| other != index + 3).max_by(|&a, &b| shares[a].total_cmp(&shares[b])));
        });
        best
    };
    let (stored, unstored) =
        (best(Correlations::new(&columns, Spread::AllThreads)), best(Correlations::unstored(&columns)));
    assert!(stored.iter().zip(&unstored).filter(|(a, b)| a == b).count() >= 294);
}

#[test]
fn a_screen_without_stored_correlations_ignores_the_order_of_columns() {
    const N: usize = 300;
    let simulation = GeneSimulation { n_genes: N, n_samples: 40, ..Default::default() };
    let mut table = simulation.run(1, &Control::silent()).unwrap().table;
    let shares = |table: &Table, place: fn(usize) -> usize| {
        let (data, mut all) = (Correlations::unstored(&Columns::new(table)), Vec::new());
        let given = Neighbourhood::new(&data, place(7), [0, 1, 2].map(place));
        Screen::default().each(&data, &[&given], |_, shares| all.extend((8..N).map(|other| shares[place(other)])));
        all
    };
    let first = shares(&table, |variable| variable);
    table.variables.reverse();
    let second = shares(&table, |variable| N - 1 - variable);
    assert!(first.iter().zip(&second).all(|(a, b)| (a - b).abs() < 1e-6));
}

/// Variables of three and four levels have code of their own.
#[test]
fn a_shortlist_and_a_screen_agree_with_the_test_at_any_width() {
    for n_levels in 2..=5 {
        let simulation = MixedSimulation { n_variables: 8, n_samples: 300, n_levels, ..Default::default() };
        let columns = Columns::new(&simulation.run(1, &Control::silent()).unwrap().table);
        for data in [Correlations::new(&columns, Spread::OneThread), Correlations::unstored(&columns)] {
            (0..8).for_each(|variable| assert_agreement(&data, variable));
        }
    }
}

fn assert_agreement(data: &Correlations, variable: usize) {
    let others: Vec<usize> = (0..data.n_variables()).filter(|&other| other != variable).collect();
    let (mut shortlist, given) = (Shortlist::new(data, variable), &mut Given::default());
    others.iter().for_each(|&other| shortlist.push(data, other));
    for taken in [&[5, 0, 6][..], &[], &[1]] {
        shortlist.give(data, taken, given);
        let members: Vec<usize> = taken.iter().map(|&at| others[at]).collect();
        let (regression, mut shares) = (Neighbourhood::new(data, variable, members.clone()), Vec::new());
        Screen::default().each(data, &[&regression], |_, all| shares = all.to_vec());
        for (at, &other) in others.iter().enumerate().filter(|(at, _)| !taken.contains(at)) {
            let expected = data.test((variable, other), &members).unexplained;
            for found in [shortlist.unexplained(data, at, given), f64::from(1.0 - shares[other])] {
                assert!((found - expected).abs() < 1e-4, "{found} for {expected}: {variable}, {other}, {members:?}");
            }
        }
    }
}
