//! One edge to a row: plain edge lists, SIF, and the exports of STRING, TRRUST, BioGRID and OmniPath.

use super::builder::Builder;
use super::columns::{Columns, Scale, is_symmetric};
use super::share;
use crate::data::Code;
use crate::data::prior::{PriorFile, Statement};
use crate::read::{File, Row, Rows, is_missing, listed};
use crate::{Result, refuse};

/// Heads the table of nodes that follows the edges in Pathway Commons' extended SIF.
const NODE_TABLE: &str = "PARTICIPANT";

const PROTEIN_ADVICE: &str = "It names proteins by Ensembl identifier, as STRING's bulk downloads do. Only about a third \
    of the human ones can be matched to genes, and none of another species, so most of its edges are lost. Search for \
    your genes on STRING's site instead, and export that network as TSV, which has their names.";

pub fn read(file: &File, sheet: Option<&str>, first: &Rows, columns: &Columns) -> Result<PriorFile> {
    let header = columns.has_header.then(|| &first.rows[columns.body - 1]);
    let scale = columns.probability.map(|(_, scale)| scale);
    let mut builder = Builder::new(file);
    if let Some(header) = header.filter(|_| !columns.has_known_header) {
        let [from, to] = columns.ends.map(|end| listed([header.cell(end)], 1));
        builder.notes.push(
            Code::PriorLayout
                .note(format!("Line {} was read as a header, with edges from \"{from}\" to \"{to}\".", header.line)),
        );
    }
    let is_string = scale == Some(Scale::String);
    let variable =
        |builder: &mut Builder, name: &str| builder.variable(if is_string { without_species(name) } else { name });
    let (mut n_rows, mut n_unknown, mut has_ended) = (0, 0, false);
    let (mut lowest, mut highest) = (f64::INFINITY, f64::NEG_INFINITY);
    let (mut n_fractions, mut n_above_one, mut line_above_one) = (0_usize, 0_usize, 0);
    file.each_row(sheet, |row| {
        n_rows += 1;
        has_ended |= row.cell(0) == NODE_TABLE;
        let repeats_header = header.is_some_and(|header| header.cells().take(3).eq(row.cells().take(3)));
        let lacks_an_end = columns.ends.iter().any(|&end| is_missing(row.cell(end)));
        let denies = |column: Option<usize>| {
            column.is_some_and(|at| ["0", "false"].contains(&row.cell(at).to_lowercase().as_str()))
        };
        if n_rows <= columns.body
            || has_ended
            || denies(columns.is_chosen)
            || repeats_header
            || lacks_an_end
            || row.is_comment()
        {
            return Ok(());
        }
        let Some(probability) = probability(file, first, columns, row)? else {
            n_unknown += 1;
            return Ok(());
        };
        (lowest, highest) = (lowest.min(probability), highest.max(probability));
        n_fractions += usize::from(probability > 0.0 && probability < 1.0);
        if probability > 1.0 {
            (n_above_one, line_above_one) = (n_above_one + 1, row.line);
        }
        let is_symmetric = columns.relation.is_some_and(|column| is_symmetric(row.cell(column)));
        let is_directed = !(is_symmetric || columns.is_biogrid || denies(columns.is_directed));
        // A row of plain SIF may list several targets.
        let last = if columns.relation.is_some() && !columns.has_header { row.width() } else { columns.ends[1] + 1 };
        let from = row.cell(columns.ends[0]);
        for to in (columns.ends[1]..last).map(|column| row.cell(column)) {
            if !is_missing(to) {
                let source = builder.source(columns.source_name.map_or("", |column| row.cell(column)));
                let statement = Statement::new(variable(&mut builder, from), variable(&mut builder, to), probability);
                builder.state(source, statement, is_directed)?;
            }
        }
        Ok(())
    })?;

    if n_above_one == 1 && n_fractions >= 5 && lowest >= 0.0 {
        refuse!(
            "{}, line {line_above_one}: the probability is {highest}, and all the others are from 0 to 1.",
            file.name
        );
    }
    if n_unknown > 0 {
        builder.notes.push(
            Code::PriorScores
                .note(format!("Rows with a missing probability say nothing, and were skipped: {n_unknown}.")),
        );
    }
    if let Some((column, scale)) = columns.probability.filter(|_| lowest < 0.0 || highest > 1.0) {
        if scale == Scale::String && lowest >= 0.0 && highest <= 1000.0 {
            builder.change_probabilities(|score| score / 1000.0);
            builder.notes.push(Code::PriorScores.note("Scores were read as out of 1,000."));
        } else {
            builder.change_probabilities(|score| if score == 0.0 { 0.0 } else { 1.0 });
            let column = column + 1;
            builder.notes.push(Code::PriorScores.note(format!(
                "Column {column} runs from {lowest} to {highest}, so it is no probability. Every row counts as an edge, \
                 unless its value is 0."
            )));
        }
    }
    if is_string {
        // Even a low score is evidence for a link, whereas a probability under one half counts against it.
        builder.change_probabilities(|score| if score == 0.0 { 0.0 } else { (1.0 + score) / 2.0 });
        let text = "Every listed pair counts as evidence for an edge: a score of 0.4 is a probability of 0.7, and 0.9 is 0.95.";
        builder.notes.push(Code::PriorScores.note(text));
    }
    if is_string && first.rows.get(columns.body).is_some_and(|row| names_a_protein(row.cell(columns.ends[0]))) {
        builder.notes.push(Code::PriorLayout.note(PROTEIN_ADVICE));
    }
    let is_sif = columns.relation == Some(1);
    Ok(builder.finish(if is_string {
        "string"
    } else if columns.is_biogrid {
        "BioGRID"
    } else if columns.is_directed.is_some() && columns.is_chosen.is_none() {
        "OmniPath"
    } else if is_sif {
        "sif"
    } else {
        "edge_list"
    }))
}

/// STRING puts the taxon in front: `4932.YAL001C` is yeast's YAL001C.
fn without_species(name: &str) -> &str {
    let is_taxon = |(taxon, rest): &(&str, &str)| taxon.parse::<u32>().is_ok() && rest.starts_with(char::is_alphabetic);
    name.split_once('.').filter(is_taxon).map_or(name, |(_, rest)| rest)
}

/// `ENSP00000206249`, or the mouse's `ENSMUSP00000070070`.
fn names_a_protein(name: &str) -> bool {
    let stem = without_species(name).trim_end_matches(|c: char| c.is_ascii_digit());
    stem.starts_with("ENS") && stem.ends_with('P') && stem.len() + 11 == without_species(name).len()
}

/// `NA` is unknown, and so is an empty cell under a heading, which is how spreadsheets and pandas write it.
/// Without a header, `source target [probability]` leaves the number off a hard prior.
fn probability(file: &File, first: &Rows, columns: &Columns, row: &Row) -> Result<Option<f64>> {
    let Some((column, scale)) = columns.probability else { return Ok(Some(1.0)) };
    let cell = row.cell(column);
    match share(first, cell) {
        Some(number) if scale != Scale::Probability || (0.0..=1.0).contains(&number) => Ok(Some(number)),
        None if is_missing(cell) => Ok((cell.is_empty() && !columns.has_header).then_some(1.0)),
        _ => {
            refuse!("{}, line {}: the probability is \"{cell}\". It must be a number from 0 to 1.", file.name, row.line)
        }
    }
}
