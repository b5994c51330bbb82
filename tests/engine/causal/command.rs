//! `edgewise causal`, on data with a known truth.

use std::collections::{BTreeMap, BTreeSet};

use edgewise::control::Control;
use edgewise::data::{Table, Values};
use edgewise::export::data_table;
use edgewise::numeric::standardise::standardise;
use edgewise::simulate::causes::circuits;
use edgewise::simulate::genes::{GeneSimulation, Marginal};

use crate::common::{Printed, edgewise_on, records};

fn causal(table: &Table, options: &str) -> Printed {
    edgewise_on(&[("t.tsv", data_table(table))], format!("causal t.tsv {options}").trim())
}

/// Each as `A --> B`, and those without a direction in the order of the names.
fn links(printed: &Printed) -> BTreeSet<String> {
    assert_eq!(printed.code, 0, "{}", printed.stderr);
    let link = |row: &BTreeMap<String, String>| format!("{} {} {}", row["source"], row["mark"], row["target"]);
    records(&printed.stdout).iter().map(link).collect()
}

fn assert_has(printed: &Printed, expected: &[&str]) {
    let found = links(printed);
    assert!(expected.iter().all(|link| found.contains(*link)), "{found:?}");
}

#[test]
fn a_chain_stays_open_a_collider_is_told_and_a_hidden_cause_needs_fci() {
    let table = circuits(2000, 1).unwrap();
    for method in ["boss", "pc"] {
        let told = [
            "Ligand --- Receptor",
            "Kinase --- Receptor",
            "Activator --> Transcript",
            "Repressor --> Transcript",
            "Transcript --> Protein",
        ];
        assert_has(&causal(&table, &format!("--method {method}")), &told);
    }
    assert_has(
        &causal(&table, "--method fci"),
        &["Ligand o-o Receptor", "Activator o-> Transcript", "Transcript --> Protein", "Gene A <-> Gene B"],
    );
    let dagitty = causal(&table, "--method fci --format dagitty").stdout;
    assert!(
        dagitty.starts_with("pag {")
            && dagitty.contains("\"Activator\" @-> \"Transcript\"")
            && dagitty.contains("\"Transcript\" -> \"Protein\"")
    );
    assert!(causal(&table, "--format sif").stdout.contains("Transcript\t-->\tProtein"));
    assert!(causal(&table, "--format graphml").stdout.contains("--&gt;"));
}

#[test]
fn knowledge_orients_and_contradictions_are_refused() {
    let table = circuits(2000, 1).unwrap();
    for method in ["boss", "pc"] {
        let with = |options: &str| causal(&table, &format!("--method {method} --halves 4 {options}"));
        assert_has(&with("--tier Ligand"), &["Ligand --> Receptor", "Receptor --> Kinase"]);
        assert_has(&with("--tier * --tier Ligand,Kinase"), &["Receptor --> Ligand", "Receptor --> Kinase"]);
        assert_has(&with("--forbid Receptor,Kinase"), &["Kinase --> Receptor", "Receptor --> Ligand"]);
        assert_has(&with("--require Protein,Ligand"), &["Protein --> Ligand"]);
    }
    assert_has(&causal(&table, "--method fci --tier Ligand"), &["Ligand o-> Receptor", "Receptor --> Kinase"]);
    for (options, cause) in [
        ("--tier Nothing", "not among the variables"),
        ("--tier Ligand --tier Ligand", "in two tiers"),
        ("--tier Ligand --require Kinase,Ligand", "goes against the tiers"),
        ("--require Ligand,Kinase --require Kinase,Ligand", "back to itself"),
    ] {
        let printed = causal(&table, options);
        assert!(printed.code == 2 && printed.stderr.contains(cause), "{}", printed.stderr);
    }
}

#[test]
fn threads_and_column_order_change_nothing() {
    let mut table =
        GeneSimulation { n_genes: 40, n_samples: 200, ..Default::default() }.run(2, &Control::silent()).unwrap().table;
    let commands =
        ["boss", "pc", "fci", "pc --from-network"].map(|method| format!("--halves 4 --method {method} --threads"));
    let first = commands.each_ref().map(|command| causal(&table, &format!("{command} 1")).stdout);
    table.variables.reverse();
    assert!(first.iter().all(|text| text.lines().count() > 30));
    assert_eq!(commands.map(|command| causal(&table, &format!("{command} 3")).stdout), first);
}

#[test]
fn stable_arrows_seldom_point_backwards_and_survival_comes_last() {
    let simulation =
        GeneSimulation { n_genes: 120, n_samples: 500, n_prognostic: 3, n_batches: 3, ..Default::default() };
    let simulated = simulation.run(3, &Control::silent()).unwrap();
    let rows = records(&causal(&simulated.table, "").stdout);
    let place = |name: &String| simulated.table.position(name).unwrap();
    let stable: Vec<_> = rows
        .iter()
        .filter(|row| row["stable"] == "true")
        .map(|row| (place(&row["source"]), place(&row["target"])))
        .collect();
    let n_backwards = stable.iter().filter(|&&(a, b)| simulated.arcs.contains(&(b, a))).count();
    assert!(stable.len() > 100 && n_backwards * 50 <= stable.len(), "{n_backwards} of {}", stable.len());
    assert!(
        rows.iter().any(|row| row["target"] == "OS" && row["mark"] == "-->")
            && rows.iter().all(|row| row["source"] != "OS")
    );
}

#[test]
fn batches_patients_and_zeros_make_no_links() {
    let noise = GeneSimulation { n_genes: 100, n_samples: 240, parents: 0.0, ..Default::default() };
    for scene in [
        GeneSimulation { n_batches: 3, ..noise },
        GeneSimulation { samples_per_subject: 4, ..noise },
        GeneSimulation { marginal: Marginal::Zeros, ..noise },
    ] {
        assert!(links(&causal(&scene.run(1, &Control::silent()).unwrap().table, "--halves 0")).len() <= 2, "{scene:?}");
    }
}

#[test]
fn only_what_is_inborn_is_suggested_first() {
    use edgewise::data::{Node, NodeRole};
    let clinical = |name: &str, levels: &[&str]| Node {
        role: NodeRole::Clinical,
        levels: levels.iter().map(|level| level.to_string()).collect(),
        ..Node::gene(name)
    };
    let nodes = [
        clinical("Age at diagnosis", &[]),
        clinical("age_at_relapse", &[]),
        clinical("sex_hormone_binding_globulin", &[]),
        clinical("Sex", &["F", "M"]),
    ];
    assert_eq!(edgewise::analysis::causal::suggested_tiers(&nodes)[0], ["Age at diagnosis", "Sex"]);
}

/// A treatment, 100 genes that follow it closely, and 200 that do not.
fn treated(n_samples: usize, seed: u32) -> Table {
    let noise = GeneSimulation { n_genes: 301, n_samples, parents: 0.0, ..Default::default() };
    let mut table = noise.run(seed, &Control::silent()).unwrap().table;
    let dose = |sample: usize| (sample % 2) as f64;
    for (index, variable) in table.variables.iter_mut().enumerate().take(101) {
        let Values::Continuous(values) = &mut variable.values else { unreachable!() };
        standardise(values);
        let own = if index == 0 { 0.0 } else { 1.0 };
        values.iter_mut().enumerate().for_each(|(sample, value)| *value = own * *value + 4.0 * dose(sample));
    }
    (table.variables[0].name, table.variables[0].is_gene) = ("Treatment".into(), false);
    table
}

#[test]
fn a_hubs_children_do_not_stand_in_for_it_or_hide_its_effect() {
    let rows: Vec<_> = (1..=4).flat_map(|seed| records(&causal(&treated(40, seed), "--halves 0").stdout)).collect();
    let (true_links, false_links): (Vec<_>, Vec<_>) =
        rows.iter().partition(|row| row["source"] == "Treatment" || row["target"] == "Treatment");
    assert!(true_links.len() > 360 && false_links.len() * 20 < rows.len(), "{} of {}", false_links.len(), rows.len());
    // Four deviations between equal groups are a correlation of 2 / sqrt(5).
    let weights = true_links.iter().map(|row| row["weight"].parse::<f64>().unwrap().abs());
    let mean = weights.sum::<f64>() / true_links.len() as f64;
    assert!((mean - 2.0 / 5.0_f64.sqrt()).abs() < 0.1, "{mean}");
}

#[test]
fn the_default_method_measures_a_targets_many_edges_apart_from_each_other() {
    let mut table = treated(120, 1);
    let Values::Continuous(doses) = &table.variables[0].values else { unreachable!() };
    let codes = doses.iter().map(|&dose| u16::from(dose > 0.0)).collect();
    table.variables[0].values = Values::Categorical { levels: vec!["control".into(), "treated".into()], codes };
    let rows = records(&edgewise_on(&[("t.tsv", data_table(&table))], "mixed t.tsv --target Treatment").stdout);
    let own: Vec<_> = rows.iter().filter(|row| row["source"] == "Treatment" || row["target"] == "Treatment").collect();
    let is_clear = |row: &BTreeMap<String, String>| {
        row["p_value"].parse::<f64>().unwrap() < 1e-3 && row["weight"].parse::<f64>().unwrap().abs() > 0.5
    };
    let n_clear = own.iter().filter(|row| is_clear(row)).count();
    assert!(own.len() >= 95 && n_clear * 10 >= own.len() * 9, "{n_clear} of {}", own.len());
}

#[test]
fn more_required_causes_than_a_regression_has_room_for_are_all_kept() {
    let table =
        GeneSimulation { n_genes: 16, n_samples: 20, ..Default::default() }.run(1, &Control::silent()).unwrap().table;
    let required: String = (2..=14).map(|cause| format!(" --require G{cause},G1")).collect();
    let found = links(&causal(&table, &format!("--halves 0{required}")));
    assert!((2..=14).all(|cause| found.contains(&format!("G{cause} --> G1"))), "{found:?}");
}
