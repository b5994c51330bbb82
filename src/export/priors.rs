//! Sources and pathways as tab-separated tables.

use super::tables::{Tsv, numbers};
use crate::outcome::{Deviance, PriorReport};
use crate::study::pathways::PathwayStudy;

fn scores(deviance: Option<Deviance>) -> [String; 3] {
    numbers(deviance.map(|deviance| [deviance.tau, deviance.p_value, deviance.fdr]))
}

pub fn source_table(report: &PriorReport) -> String {
    let mut table = Tsv::new([
        "source", "file", "edges", "found", "trusted", "tau", "p_value", "fdr", "raw_tau", "weight", "worth",
    ]);
    for source in &report.sources {
        let (name, file) = (source.name.clone(), source.file.clone());
        let facts = [name, file, source.n_edges.to_string(), source.n_found.to_string(), source.is_trusted.to_string()];
        let optional = [source.deviance.map(|deviance| deviance.raw_tau), source.weight, source.worth];
        let optional = optional.into_iter().flat_map(|value| numbers(value.map(|value| [value])));
        table.row(facts.into_iter().chain(scores(source.deviance)).chain(optional));
    }
    table.finish()
}

/// The last columns of a comparison, and their cells: which groups the numbers 1 and 2 stand for.
fn group_columns(study: &PathwayStudy) -> (Vec<&'static str>, Vec<String>) {
    ["group_1", "group_2"].into_iter().zip(study.groups.iter().flatten().map(|group| group.label.clone())).unzip()
}

pub fn pathway_table(study: &PathwayStudy) -> String {
    let compared = [
        "difference_p_value",
        "difference_fdr",
        "tau_1",
        "p_value_1",
        "fdr_1",
        "tau_2",
        "p_value_2",
        "fdr_2",
        "level_difference",
        "level_p_value",
        "level_fdr",
    ];
    let header =
        [&["pathway", "edges", "tau", "p_value", "fdr"][..], if study.groups.is_some() { &compared } else { &[] }]
            .concat();
    let (group_header, labels) = group_columns(study);
    let mut table = Tsv::new(header.iter().chain(&group_header));
    for pathway in &study.pathways {
        let difference = numbers(pathway.comparison.map(|comparison| [comparison.p_value, comparison.fdr]));
        let groups = [0, 1].map(|group| scores(pathway.comparison.map(|comparison| comparison.deviances[group])));
        let level = numbers(
            pathway
                .comparison
                .map(|comparison| comparison.level)
                .map(|level| [level.difference, level.p_value, level.fdr]),
        );
        let whole =
            [pathway.name.clone(), pathway.n_edges.to_string()].into_iter().chain(scores(Some(pathway.deviance)));
        table.row(
            whole
                .chain(difference)
                .chain(groups.into_iter().flatten())
                .chain(level)
                .take(header.len())
                .chain(labels.clone()),
        );
    }
    table.finish()
}

/// A row for each edge of each pathway.
pub fn pathway_edge_table(study: &PathwayStudy) -> String {
    let compared = ["stability_1", "stability_2", "correlation_1", "correlation_2", "difference_p_value"];
    let header =
        [&["pathway", "source", "target", "stability"][..], if study.groups.is_some() { &compared } else { &[] }]
            .concat();
    let (group_header, labels) = group_columns(study);
    let mut table = Tsv::new(header.iter().chain(&group_header));
    for pathway in &study.pathways {
        for pair in pathway.pairs.iter().map(|&pair| &study.pairs[pair]) {
            let names =
                [&pathway.name, &study.nodes[pair.source].name, &study.nodes[pair.target].name].map(String::clone);
            let compared = pair
                .comparison
                .map(|c| [c.stabilities[0], c.stabilities[1], c.correlations[0], c.correlations[1], c.p_value]);
            table.row(
                names
                    .into_iter()
                    .chain(numbers(Some([pair.stability])))
                    .chain(numbers(compared))
                    .take(header.len())
                    .chain(labels.clone()),
            );
        }
    }
    table.finish()
}
