//! Which edges the default draws.

use std::collections::BTreeSet;

use edgewise::analysis::{Analysis, Workspace};
use edgewise::control::Control;
use edgewise::data::prior::{Source, Statement};
use edgewise::data::{Code, Table};
use edgewise::export::data_table;
use edgewise::outcome::Outcome;
use edgewise::simulate::genes::{GeneSimulation, Marginal, Wiring};
use edgewise::simulate::mixed::{Coverage, Experts, MixedSimulation};

use super::{accuracy, draw, genes, learn, learn_text, note, report, with_column};
use crate::common::{learn_sourced, with_threads};

fn with_sources(table: &Table, sources: &[Source]) -> Outcome {
    learn_sourced(&mut Workspace::default(), table, &Analysis::default(), sources, &Control::silent()).unwrap()
}

fn named(outcome: &Outcome) -> BTreeSet<BTreeSet<String>> {
    let name = |node: usize| outcome.network.nodes[node].name.clone();
    outcome.network.edges.iter().map(|edge| [edge.source, edge.target].map(name).into()).collect()
}

#[test]
fn edges_are_true_about_as_often_as_is_claimed() {
    for marginal in [Marginal::Normal, Marginal::Skewed] {
        let simulated = draw(&GeneSimulation { marginal, ..genes(120, 400, 1.5) }, 31);
        let outcome = learn(&simulated);
        let (accuracy, claimed) = (accuracy(&outcome, &simulated), report(&outcome).false_edges.unwrap());
        assert!(accuracy.f1 > 0.88 && accuracy.precision > 0.9, "{accuracy:?}");
        assert!((accuracy.n_false as f64 - claimed).abs() < 3.0 * claimed.sqrt() + 2.0, "{claimed} {accuracy:?}");
    }
}

#[test]
fn noise_of_any_shape_gives_almost_no_edges() {
    let marginals = [Marginal::Normal, Marginal::Skewed, Marginal::Heavy, Marginal::Zeros, Marginal::Ordinal];
    let count = |marginal| learn(&draw(&GeneSimulation { marginal, ..genes(80, 60, 0.0) }, 32)).network.edges.len();
    assert!(marginals.map(count).iter().sum::<usize>() <= 2);
}

#[test]
fn ordinal_items_have_signed_edges() {
    let simulated =
        draw(&GeneSimulation { wiring: Wiring::Ring, marginal: Marginal::Ordinal, ..genes(16, 500, 1.0) }, 33);
    let outcome = learn(&simulated);
    assert!(accuracy(&outcome, &simulated).f1 > 0.88);
    assert!(outcome.network.edges.iter().all(|edge| edge.sign != 0));
}

#[test]
fn a_dense_module_is_connected_and_gets_a_confirmation_for_a_false_share() {
    let outcome = learn(&draw(&GeneSimulation { wiring: Wiring::Module, ..genes(12, 150, 1.0) }, 34));
    let mut reached = BTreeSet::from([0]);
    for edge in outcome.network.edges.iter().cycle().take(12 * outcome.network.edges.len()) {
        if reached.contains(&edge.source) || reached.contains(&edge.target) {
            reached.extend([edge.source, edge.target]);
        }
    }
    assert_eq!(reached.len(), 12);
    assert!(report(&outcome).false_edges.is_none() && report(&outcome).confirmation.is_some());
    assert!(outcome.network.edges.iter().all(|edge| edge.fdr >= edge.p_value));
}

#[test]
fn a_reliable_source_helps_and_junk_changes_nothing() {
    let simulated =
        MixedSimulation { n_variables: 60, n_samples: 150, ..Default::default() }.run(5, &Control::silent()).unwrap();
    let plain = with_sources(&simulated.table, &[]);
    let junk = |index: usize| {
        let pairs =
            (0..12).map(|step| Statement::new((7 * index + 11 * step) % 29, 30 + (index + 13 * step) % 30, 1.0));
        Source::new(format!("junk {index}"), pairs.collect()).undirected()
    };
    let ignored = with_sources(&simulated.table, &Vec::from_iter((0..40).map(junk)));
    assert_eq!(ignored.network.edges, plain.network.edges);

    let experts = Experts { count: 1, n_reliable: 1, share: 0.6, coverage: Coverage::True };
    let helped = with_sources(&simulated.table, &[simulated.experts(&experts, 1).unwrap().remove(0), junk(0)]);
    assert!(accuracy(&helped, &simulated).f1 > accuracy(&plain, &simulated).f1 + 0.03);
    let sources = &helped.report.priors().unwrap().sources;
    assert!(sources[0].is_trusted && sources[0].worth.unwrap() > 2.0 && sources[0].deviance.unwrap().p_value < 0.001);
    assert!(!sources[1].is_trusted && sources[1].worth == Some(0.0));
}

#[test]
fn the_order_of_columns_and_the_number_of_threads_change_nothing() {
    let simulated =
        MixedSimulation { n_variables: 30, n_samples: 150, ..Default::default() }.run(2, &Control::silent()).unwrap();
    let (table, sources) = (&simulated.table, simulated.experts(&Experts::default(), 1).unwrap());
    let reversed = Table::new(table.samples.clone(), table.variables.iter().rev().cloned().collect());
    let turned: Vec<Source> = sources.iter().map(|source| source.renumbered(|a, b| Some((29 - b, 29 - a)))).collect();
    let [first, second] =
        [with_threads(1, || with_sources(table, &sources)), with_threads(3, || with_sources(&reversed, &turned))];
    assert_eq!(named(&first), named(&second));
    assert!((report(&first).false_edges.unwrap() - report(&second).false_edges.unwrap()).abs() < 1e-3);
}

#[test]
fn sweeps_that_are_split_between_threads_depend_on_neither_their_number_nor_the_order_of_columns() {
    let mut table = draw(&genes(800, 100, 1.5), 36).table;
    let first = with_threads(1, || with_sources(&table, &[]));
    table.variables.reverse();
    let second = with_threads(3, || with_sources(&table, &[]));
    assert!(first.network.edges.len() > 300);
    assert_eq!(named(&first), named(&second));
    let total = |outcome: &Outcome| outcome.network.edges.iter().flat_map(|edge| edge.probability).sum::<f64>();
    assert!((total(&first) - total(&second)).abs() < 1e-3);
}

#[test]
fn an_irrelevant_column_changes_few_edges_and_as_a_target_is_said_to_have_none() {
    let text = data_table(&draw(&genes(60, 300, 1.5), 35).table);
    let before = named(&learn_text(&text, |_| ()));
    let text = with_column(&text, "colour", |row| ["red", "green", "blue"][row % 3].into());
    let after = learn_text(&text, |analysis| analysis.preparation.target = Some("colour".into()));
    assert!(before.symmetric_difference(&named(&after)).count() * 15 < before.len());
    assert!(note(&after, Code::TargetAlone).unwrap().text.starts_with("colour has no edge. No variable"));
}
