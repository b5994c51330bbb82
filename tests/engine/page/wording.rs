//! What results say of levels, required edges, imputed values and the methods.

use edgewise::analysis::evidence::pair_plot;
use edgewise::analysis::inputs::{Input, Role};
use edgewise::analysis::mixed::MixedMethod;
use edgewise::analysis::{Analysis, Workspace};
use edgewise::control::Control;
use edgewise::explore::PairPlot;
use edgewise::export::data_table;
use edgewise::simulate::causes::circuits;
use edgewise::study::prediction::predict;

use crate::common::{edgewise_on, records};

/// Ligand is lower where Status is +. Kinase lacks one value in ten.
fn table() -> String {
    let line = |(row, line): (usize, &str)| {
        let mut cells: Vec<&str> = line.split('\t').collect();
        let is_low = cells[1].parse().is_ok_and(|ligand: f64| ligand + (row % 5) as f64 - 2.0 < 0.0);
        cells.extend(if row == 0 {
            ["Status", "Site"]
        } else {
            [if is_low { "+" } else { "-" }, ["lung", "skin"][row / 7 % 2]]
        });
        cells[3] = if row % 10 == 1 { "" } else { cells[3] };
        cells.join("\t") + "\n"
    };
    data_table(&circuits(400, 1).unwrap()).lines().enumerate().map(line).collect()
}

fn mixed(options: &str) -> String {
    let prior = "source\ttarget\nLigand\tReceptor\nReceptor\tKinase\nTranscript\tProtein\nActivator\tTranscript\n";
    let printed = edgewise_on(&[("t.tsv", table()), ("p.tsv", prior.into())], &format!("mixed t.tsv {options}"));
    assert_eq!(printed.code, 0, "{}", printed.stderr);
    printed.stdout
}

#[test]
fn a_sign_follows_the_reference_level_and_names_it() {
    for method in ["auto", "mgm"] {
        for (option, is_negative, contrast) in
            [("", true, "Status: + against -"), (" --reference-level Status=+", false, "Status: - against +")]
        {
            let rows = records(&mixed(&format!("--method {method}{option}")));
            let row = rows.iter().find(|row| row["source"] == "Ligand" && row["target"] == "Status").unwrap();
            assert_eq!(
                (row["weight"].starts_with('-'), row["sign"] == "-1", row["contrast"].as_str()),
                (is_negative, is_negative, contrast)
            );
        }
    }
    assert!(
        edgewise_on(&[("t.tsv", table())], "mixed t.tsv --reference-level Status=x").stderr.contains("has no level")
    );
}

#[test]
fn a_required_edge_is_marked_and_the_methods_read_as_prose() {
    let rows = records(&mixed("--require Ligand,Protein"));
    let required: Vec<_> = rows.iter().filter(|row| row["required"] == "true").map(|row| &row["target"]).collect();
    assert_eq!(required, ["Protein"]);
    let methods = mixed("--require Ligand,Protein --prior p.tsv --method pimgm --format methods");
    for phrase in [
        "We read t.tsv",
        "We imputed 40",
        "We required 1 edge, whatever the data said (Ligand–Protein)",
        "Departing from the published method",
        "decoy",
    ] {
        assert!(methods.contains(phrase), "{phrase}: {methods}");
    }
}

fn loaded() -> (Workspace, Analysis) {
    let mut workspace = Workspace::default();
    workspace.files.add("t.tsv", table().into());
    workspace.files.add("list.txt", "Ligand\nReceptor\nKinase\n".into());
    (
        workspace,
        Analysis {
            inputs: vec![Input::new("t.tsv", Role::Table), Input::new("list.txt", Role::Prior)],
            ..Default::default()
        },
    )
}

#[test]
fn a_plot_leaves_out_imputed_values() {
    let (mut workspace, analysis) = loaded();
    let plot = pair_plot(&workspace.table(&analysis, &Control::silent()).unwrap(), ["Receptor", "Kinase"]).unwrap();
    assert!(matches!(plot, PairPlot::Scatter { dots, .. } if dots.len() == 360));
}

#[test]
fn an_unlinked_gene_list_stays_out_of_a_cross_validation() {
    let (mut workspace, analysis) = loaded();
    assert_eq!(predict(&mut workspace, &analysis, "Status", 3, &Control::silent()).unwrap().models.len(), 1);
}

#[test]
fn a_cross_validation_says_if_its_runs_were_shortened() {
    for (method, is_shortened) in [(MixedMethod::Auto, true), (MixedMethod::Mgm, false)] {
        let (mut workspace, mut analysis) = loaded();
        analysis.mixed.method = method;
        let summary = predict(&mut workspace, &analysis, "Status", 3, &Control::silent()).unwrap().summary();
        assert_eq!(summary.contains("shortened run"), is_shortened, "{summary}");
    }
}
