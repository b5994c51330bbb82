//! Batches, subjects, copies and hidden factors.

use edgewise::analysis::Analysis;
use edgewise::analysis::evidence::pair_plot;
use edgewise::analysis::mixed::MixedMethod;
use edgewise::control::Control;
use edgewise::data::{Code, Design, MISSING_CODE, Subjects, Values};
use edgewise::explore::PairPlot;
use edgewise::export::data_table;
use edgewise::prepare::DesignRole;
use edgewise::simulate::genes::GeneSimulation;
use edgewise::study::prediction::stratified_folds;

use super::{accuracy, draw, genes, learn, learn_text, loaded, note, with_column};
use crate::common::{case, edgewise};

fn batches(parents: f64) -> GeneSimulation {
    GeneSimulation { n_batches: 3, ..genes(50, 150, parents) }
}

fn patients(parents: f64) -> GeneSimulation {
    GeneSimulation { samples_per_subject: 3, ..genes(50, 180, parents) }
}

fn text_of(simulation: &GeneSimulation) -> String {
    data_table(&draw(simulation, 51).table)
}

fn terms(text: &str) -> Vec<(String, DesignRole)> {
    let (mut workspace, analysis) = loaded(text);
    let overview = workspace.plan(&analysis, &Control::silent()).unwrap().overview().unwrap();
    overview.design.into_iter().map(|term| (term.name, term.role)).collect()
}

/// Without its last column, and with other names for the samples.
fn renamed(text: &str, name: impl Fn(usize) -> String) -> String {
    let line = |(row, line): (usize, &str)| {
        let genes = line.rsplit_once('\t').unwrap().0.split_once('\t').unwrap().1;
        format!("{}\t{genes}\n", if row == 0 { "sample".into() } else { name(row - 1) })
    };
    text.lines().enumerate().map(line).collect()
}

#[test]
fn batches_and_patients_are_found_and_make_no_edges() {
    for (simulation, code) in [(batches(1.0), Code::Adjusted), (patients(1.0), Code::Subjects)] {
        let simulated = draw(&simulation, 52);
        let outcome = learn(&simulated);
        assert!(accuracy(&outcome, &simulated).f1 > 0.8 && note(&outcome, code).is_some());
        let blind = learn_text(&data_table(&simulated.table), |analysis| {
            (analysis.preparation.design.is_sought, analysis.preparation.leave_out_clinical) = (false, true);
        });
        assert!(accuracy(&blind, &simulated).f1 < accuracy(&outcome, &simulated).f1 - 0.1);
    }
}

#[test]
fn the_lasso_and_its_shuffles_respect_the_design() {
    for simulation in [batches(0.0), patients(0.0), GeneSimulation { samples_per_subject: 2, ..genes(50, 80, 0.0) }] {
        let outcome = learn_text(&text_of(&simulation), |analysis| analysis.mixed.method = MixedMethod::Stable);
        assert!(outcome.network.edges.len() <= 2, "{simulation:?}");
    }
}

#[test]
fn a_design_is_found_from_the_data_whatever_its_heading() {
    let (batches, patients) = (text_of(&batches(1.0)), text_of(&patients(1.0)));
    assert_eq!(
        terms(&batches.replace("batch", "Seq_Run").replace("\tb", "\t")),
        [("Seq_Run".into(), DesignRole::Adjusted)]
    );
    assert_eq!(terms(&batches.replace("batch", "room")), [("room".into(), DesignRole::Held)]);
    assert_eq!(terms(&patients.replace("patient", "who")), [("who".into(), DesignRole::Subject)]);
    assert_eq!(terms(&patients.replace("\tP", "\t10")), [("patient".into(), DesignRole::Subject)]);
    let in_names = renamed(&patients, |row| format!("M{}_day{}", row / 3, row % 3));
    assert_eq!(terms(&in_names), [("the samples' names".into(), DesignRole::Subject)]);
}

#[test]
fn a_contrast_under_a_doubtful_heading_stays_and_a_batch_in_the_names_is_found() {
    let text = text_of(&GeneSimulation { n_batches: 2, ..genes(50, 150, 1.0) });
    for heading in ["site", "mouse", "experiment"] {
        let contrast = text.replace("batch", heading).replace("\tb1", "\tKO").replace("\tb2", "\tWT");
        assert_eq!(terms(&contrast), [(heading.into(), DesignRole::Held)]);
    }
    let in_names = renamed(&text, |row| format!("run{}_{row}", row / 75));
    assert_eq!(terms(&in_names), [("the samples' names".into(), DesignRole::Adjusted)]);
}

#[test]
fn noisy_replicates_are_averaged_where_the_network_is_between_patients() {
    let mut simulated = draw(&genes(30, 100, 1.0), 57);
    simulated.table = simulated.table.select_rows(&Vec::from_iter((0..200).map(|row| row / 2)));
    for (variable, noise) in simulated.table.variables.iter_mut().zip(draw(&genes(30, 200, 0.0), 58).table.variables) {
        let Values::Continuous(values) = &mut variable.values else { unreachable!() };
        values.iter_mut().zip(&*noise.values.amounts().unwrap()).for_each(|(value, noise)| *value += 0.5 * noise);
    }
    assert!(accuracy(&learn(&simulated), &simulated).f1 > 0.5);
}

#[test]
fn columns_that_move_no_gene_are_no_design() {
    let mut text = text_of(&genes(50, 120, 2.0));
    for (name, n_levels) in [("batch", 3), ("ward", 30), ("sex", 2), ("stage", 4), ("doctor", 11)] {
        text = with_column(&text, name, |row| format!("L{}", (row / 2 + row / 7) % n_levels));
    }
    assert_eq!(terms(&text), []);
}

#[test]
fn a_patients_group_is_tested_on_the_patients() {
    let mut table = draw(&patients(0.0), 53).table;
    let Values::Continuous(marker) = &mut table.variables[0].values else { unreachable!() };
    marker.iter_mut().skip(90).for_each(|value| *value += 3.0);
    let text = with_column(&data_table(&table), "group", |row| if row < 90 { "well" } else { "ill" }.into());
    let outcome = learn_text(&text, |analysis| analysis.preparation.target = Some("group".into()));
    let names =
        |edge: &edgewise::data::Edge| [edge.source, edge.target].map(|node| outcome.network.nodes[node].name.as_str());
    assert_eq!(outcome.network.edges.iter().map(names).collect::<Vec<_>>(), [["G1", "group"]]);

    let (mut workspace, analysis) = loaded(&text);
    let table = workspace.table(&analysis, &Control::silent()).unwrap();
    let PairPlot::Boxes { boxes, .. } = pair_plot(&table, ["G1", "group"]).unwrap() else { panic!("not boxes") };
    assert_eq!(boxes.iter().map(|level| level.count).collect::<Vec<_>>(), [30, 30]);
}

#[test]
fn a_batch_that_is_the_target_under_another_name_is_a_warning() {
    let text = with_column(&text_of(&batches(0.0)), "arm", |row| if row < 50 { "drug" } else { "placebo" }.into());
    let outcome = learn_text(&text, |analysis| analysis.preparation.target = Some("arm".into()));
    let warning = note(&outcome, Code::Confounded).unwrap();
    assert!(warning.is_warning() && warning.text.starts_with("arm cannot be told from batch"));
    assert!(outcome.network.edges.len() <= 1);
}

#[test]
fn copies_are_left_out_and_near_copies_are_averaged() {
    let mut table = draw(&genes(60, 40, 0.0), 54).table.select_rows(&Vec::from_iter((0..80).map(|row| row % 40)));
    table.samples = (0..80).map(|row| format!("S{row}")).collect();
    let exact = learn_text(&data_table(&table), |_| ());
    assert!(exact.n_samples == 40 && exact.network.edges.is_empty() && note(&exact, Code::Copies).is_some());
    for (variable, noise) in table.variables.iter_mut().zip(draw(&genes(60, 80, 0.0), 55).table.variables) {
        let (Values::Continuous(values), Values::Continuous(noise)) = (&mut variable.values, noise.values) else {
            unreachable!()
        };
        values.iter_mut().zip(noise).for_each(|(value, noise)| *value += 0.15 * noise);
    }
    assert_eq!(terms(&data_table(&table)), [("near copies".into(), DesignRole::Replicates)]);
    assert!(learn_text(&data_table(&table), |_| ()).network.edges.len() <= 1);
}

#[test]
fn hidden_factors_come_from_the_genes_outside_the_network() {
    let simulated = draw(&GeneSimulation { n_hidden: 3, n_outside: 400, ..genes(60, 200, 1.0) }, 56);
    let with = |count: u32| {
        move |analysis: &mut Analysis| {
            analysis.preparation.genes.list = (1..=60).map(|gene| format!("G{gene}")).collect();
            analysis.preparation.design.hidden_factors = count;
        }
    };
    let [blind, adjusted] =
        [0, 3].map(|count| accuracy(&learn_text(&data_table(&simulated.table), with(count)), &simulated));
    assert!(adjusted.f1 > 0.82 && adjusted.f1 > blind.f1 + 0.05, "{blind:?} {adjusted:?}");
    let (mut workspace, mut analysis) = loaded(&text_of(&genes(60, 100, 1.0)));
    with(3)(&mut analysis);
    assert!(
        analysis.learn(&mut workspace, &Control::silent()).unwrap_err().to_string().contains("outside the network")
    );
}

#[test]
fn folds_keep_a_subject_together() {
    let design = Design { subjects: Some(Subjects::new((0..60).map(|row| row % 20), false)), ..Design::default() };
    let folds = stratified_folds(&Vec::from_iter((0..60).map(|row| row % 2)), &design.units(60), 5, 1);
    assert!(folds[..20] == folds[20..40] && folds[..20] == folds[40..]);
    assert_eq!(folds.iter().filter(|&&fold| fold == 0).count(), 12);
}

#[test]
#[ignore = "needs ../shared"]
fn the_cases_of_design_give_what_is_right() {
    let path = |name: &str| case(&format!("design/{name}")).to_string_lossy().into_owned();
    for name in ["paired_noise.csv", "duplicated_samples.tsv", "skew_noise.tsv", "zeros70_noise.tsv"] {
        assert_eq!(edgewise(&["mixed", &path(name)]).stdout.lines().count(), 1, "{name}");
    }
    let batches =
        edgewise(&["mixed", &path("batch_counts.csv"), "--join", &path("batch_sheet.csv"), "--target", "treatment"]);
    assert_eq!(batches.stdout.lines().filter(|line| !line.contains("treatment")).count(), 1);
}

#[test]
fn samples_without_a_batch_join_the_one_that_they_are_like() {
    let simulated = draw(&GeneSimulation { n_batches: 4, ..genes(100, 200, 1.0) }, 53);
    let batch = &simulated.table.variables[simulated.table.position("batch").unwrap()];
    let labelled = learn(&simulated);
    // Labels are lost at random, or one batch never had any.
    for (lacks, fate) in [
        ((0..200).map(|row| row % 7 < 2).collect::<Vec<_>>(), "58 to a named level, and 0 to"),
        (batch.codes().iter().map(|&code| code == 0).collect(), "0 to a named level, and 50 to"),
    ] {
        let mut table = simulated.table.clone();
        let place = table.position("batch").unwrap();
        let Values::Categorical { codes, .. } = &mut table.variables[place].values else { panic!("it has levels") };
        codes.iter_mut().zip(lacks).filter(|(_, lacks)| *lacks).for_each(|(code, _)| *code = MISSING_CODE);
        let outcome = learn_text(&data_table(&table), |_| ());
        assert_eq!(accuracy(&outcome, &simulated), accuracy(&labelled, &simulated));
        assert!(outcome.account.iter().any(|note| note.text.contains(fate)), "{:?}", outcome.account);
    }
}
