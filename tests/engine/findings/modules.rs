use std::collections::BTreeSet;

use edgewise::control::stream;
use edgewise::data::{Edge, Node, Table};
use edgewise::explore::{communities_of, members};
use edgewise::export::data_table;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::{gene, labels, noise};
use crate::common::{edgewise, edgewise_on, records, shared};

const PROGRAMMES: [&str; 3] = [
    "CDK1 CCNB1 CCNA2 PLK1 BUB1 AURKA AURKB CDC20 TOP2A MKI67 KIF11 CENPE TTK NDC80 MAD2L1",
    "IFIT1 IFIT2 IFIT3 ISG15 MX1 OAS2 OAS3 IRF7 STAT1 STAT2 RSAD2 IFI44 IFI35 USP18 IFIH1",
    "COL1A1 COL1A2 COL3A1 COL5A1 COL5A2 FN1 LUM DCN POSTN SPARC MMP2 FBN1 LOX VCAN THBS2",
];
const N: usize = 300;

/// Each programme follows a factor of its own, and the first is higher in tumours.
fn programmes(rename: impl Fn(&str) -> String) -> Table {
    let mut variables = vec![labels("Tissue", ["normal", "tumour"], (0..N).map(|row| row % 2 == 1))];
    for (index, names) in PROGRAMMES.iter().enumerate() {
        let factor: Vec<f64> = noise(N, names)
            .iter()
            .enumerate()
            .map(|(row, value)| value + f64::from(index == 0 && row % 2 == 1))
            .collect();
        variables.extend(names.split(' ').map(|name| {
            gene(&rename(name), noise(N, name).iter().zip(&factor).map(|(own, factor)| 8.0 + own + factor).collect())
        }));
    }
    Table::new((0..N).map(|row| format!("S{row}")).collect(), variables)
}

fn run(table: &Table, command: &str) -> String {
    let printed = edgewise_on(&[("t.tsv", data_table(table))], command);
    assert_eq!(printed.code, 0, "{}", printed.stderr);
    printed.stdout
}

#[test]
fn planted_programmes_are_stable_modules_with_their_names_in_human_and_mouse() {
    for rename in [|name: &str| name.to_string(), |name: &str| name[..1].to_string() + &name[1..].to_lowercase()] {
        let rows = records(&run(&programmes(rename), "modules t.tsv"));
        assert_eq!(rows.len(), 3);
        for (names, words) in
            PROGRAMMES.iter().zip([["G2M", "ell cycle"], ["nterferon", "virus"], ["mesenchymal", "matrix"]])
        {
            let expected: BTreeSet<String> = names.split(' ').map(rename).collect();
            let row = rows
                .iter()
                .find(|row| row["genes"].split(',').map(String::from).collect::<BTreeSet<_>>() == expected)
                .unwrap();
            assert!(
                words.iter().any(|word| row["term"].contains(word)) && row["stability"].parse::<f64>().unwrap() > 0.4,
                "{row:?}"
            );
        }
    }
}

#[test]
fn shuffled_names_give_no_term() {
    for seed in 0..3 {
        let mut table = programmes(str::to_string);
        let mut names: Vec<&str> = PROGRAMMES.iter().flat_map(|names| names.split(' ')).collect();
        names.shuffle(&mut stream(seed, "names", 0));
        table.variables[1..].iter_mut().zip(names).for_each(|(gene, name)| gene.name = name.into());
        let rows = records(&run(&table, "modules t.tsv --halves 0"));
        assert!(rows.len() == 3 && rows.iter().all(|row| row["term"].is_empty()));
    }
}

#[cfg(unix)]
#[test]
fn a_term_has_the_hypergeometric_p_value_and_only_the_shifted_score_follows_the_tissue() {
    let written = |option: &str| {
        records(
            run(&programmes(str::to_string), &format!("modules t.tsv --halves 0 --{option} /dev/stdout"))
                .split("module\tsize")
                .next()
                .unwrap(),
        )
    };
    let ways = |n: u32, k: u32| (0..k).map(|i| f64::from(n.saturating_sub(i)) / f64::from(i + 1)).product::<f64>();
    let terms = written("terms");
    for term in &terms {
        let [shared, all] = ["in_module", "in_analysed_genes"].map(|column| term[column].parse::<u32>().unwrap());
        let exact: f64 = (shared..=15).map(|k| ways(all, k) * ways(45 - all, 15 - k) / ways(45, 15)).sum();
        assert!((term["p_value"].parse::<f64>().unwrap() / exact - 1.0).abs() < 1e-3, "{term:?}");
    }
    let mut traits = written("traits");
    traits.retain(|link| link["fdr"].parse::<f64>().unwrap() < 0.01);
    let cycle = terms.iter().find(|term| term["genes"].contains("PLK1")).unwrap();
    assert!(matches!(&traits[..], [only] if only["module"] == cycle["module"] && only["highest_level"] == "tumour"));
}

#[test]
fn looking_edges_up_changes_none_and_the_library_serves_as_priors() {
    let table = programmes(str::to_string);
    let [plain, known] = ["mixed t.tsv", "mixed t.tsv --known"].map(|command| records(&run(&table, command)));
    assert!(plain.iter().map(|row| &row["weight"]).eq(known.iter().map(|row| &row["weight"])));
    assert!(known.iter().filter(|row| row["known_in"].contains("STRING")).count() * 3 > known.len());
    assert!(records(&run(&table, "mixed t.tsv --library")).iter().any(|row| row["prior_backed"] == "true"));
    assert!(run(&table, "pathways t.tsv --library").contains("Interferon"));
}

#[test]
fn every_community_is_connected() {
    for seed in 0..30 {
        let (rng, nodes) =
            (&mut stream(seed, "graph", 0), (0..200).map(|node| Node::gene(&format!("G{node}"))).collect::<Vec<_>>());
        let edge = |_| Edge {
            source: rng.random_range(0..100),
            target: rng.random_range(100..200),
            weight: rng.random::<f64>().powi(4),
            ..Edge::default()
        };
        let edges: Vec<Edge> = (0..400).map(edge).collect();
        for community in members(&communities_of(&nodes, &edges)) {
            let inside =
                || edges.iter().filter(|edge| community.contains(&edge.source) && community.contains(&edge.target));
            let mut reached = BTreeSet::from([community[0]]);
            for _ in &community {
                reached.extend(
                    inside()
                        .filter(|edge| reached.contains(&edge.source) || reached.contains(&edge.target))
                        .flat_map(|edge| [edge.source, edge.target])
                        .collect::<Vec<_>>(),
                );
            }
            assert_eq!(reached.len(), community.len());
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn raw_tumour_files_give_proliferation_oestrogen_and_immune_modules() {
    let [rna, clinical] =
        ["rna_6000.csv.gz", "BRCA_clinicalMatrix.txt"].map(|name| shared("breast").join(name).display().to_string());
    let printed = edgewise(&["modules", &rna, "--join", &clinical, "--halves", "0"]);
    assert!(
        !printed.stderr.contains("subjects") && !printed.stderr.contains("Adjusted for the samples' names"),
        "{}",
        printed.stderr
    );
    let rows = records(&printed.stdout);
    for (marker, words) in [("MKI67_", "cycle E2F G2M"), ("GZMB_", "mmune nterferon llograft")] {
        let term = &rows.iter().find(|row| row["genes"].contains(marker)).unwrap()["term"];
        assert!(words.split(' ').any(|word| term.contains(word)), "{marker}: {term}");
    }
    let names: Vec<&String> = rows.iter().map(|row| &row["term"]).collect();
    assert!(
        !names.iter().any(|name| ["Gastric", "kidney", "Midbrain", "Fetal"].iter().any(|far| name.contains(far))),
        "{names:?}"
    );
    // The luminal genes fall into two or three modules, and which of those takes the name varies with the seed.
    let mut oestrogen = rows.iter().filter(|row| row["term"].contains("Estrogen"));
    assert!(oestrogen.any(|row| ["ESR1_", "GATA3_", "PGR_", "TFF1_"].iter().any(|gene| row["genes"].contains(gene))));
}

#[test]
fn among_few_genes_a_clinical_measurement_is_a_trait_and_no_member() {
    let mut table = programmes(str::to_string);
    table.variables.truncate(22);
    let age = super::values(&mut table.variables[20])
        .iter()
        .zip(noise(N, "age"))
        .map(|(gene, own)| 50.0 + 5.0 * (gene + own));
    let age = gene("age", age.collect());
    table.variables.push(age);
    let rows = records(&run(&table, "modules t.tsv --halves 0"));
    assert_eq!(rows.iter().map(|row| row["size"].as_str()).collect::<Vec<_>>(), ["15", "6"]);
}

#[test]
#[ignore = "needs ../shared"]
fn blood_cells_give_modules_that_are_named_for_their_types() {
    let counts = shared("designs/pbmc_counts.csv.gz").display().to_string();
    let rows = records(&edgewise(&["modules", &counts, "--halves", "0"]).stdout);
    for cell in ["monocyte", "natural killer"] {
        assert!(rows.iter().any(|row| row["term"].contains(cell)), "{cell}");
    }
}
