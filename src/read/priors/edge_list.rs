//! One edge to a row: plain edge lists, SIF, and the exports of STRING and TRRUST.

use super::builder::Builder;
use super::columns::{Columns, Scale, is_symmetric};
use crate::data::prior::{PriorFile, Statement};
use crate::read::{File, Row, Rows, is_missing};
use crate::{Result, refuse};

/// Heads the table of nodes that follows the edges in Pathway Commons' extended SIF.
const NODE_TABLE: &str = "PARTICIPANT";

pub fn read(file: &File, sheet: Option<&str>, first: &Rows, columns: &Columns) -> Result<PriorFile> {
    let header = columns.has_header.then(|| &first.rows[columns.body - 1]);
    let scale = columns.probability.map(|(_, scale)| scale);
    let mut builder = Builder::new(file);
    let (mut n_rows, mut n_unknown, mut has_ended) = (0, 0, false);
    let (mut lowest, mut highest) = (f64::INFINITY, f64::NEG_INFINITY);
    let (mut n_fractions, mut n_above_one, mut line_above_one) = (0_usize, 0_usize, 0);
    file.each_row(sheet, |row| {
        n_rows += 1;
        has_ended |= row.cell(0) == NODE_TABLE;
        let repeats_header = header.is_some_and(|header| header.cells().take(3).eq(row.cells().take(3)));
        let lacks_an_end = columns.ends.iter().any(|&end| is_missing(row.cell(end)));
        if n_rows <= columns.body || has_ended || repeats_header || lacks_an_end || row.is_comment() {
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
        let is_directed = !columns.relation.is_some_and(|column| is_symmetric(row.cell(column)));
        // A row of plain SIF may list several targets.
        let last = if columns.relation.is_some() && !columns.has_header { row.width() } else { columns.ends[1] + 1 };
        let from = row.cell(columns.ends[0]);
        for to in (columns.ends[1]..last).map(|column| row.cell(column)) {
            if !is_missing(to) {
                let source = builder.source(columns.source_name.map_or("", |column| row.cell(column)));
                let statement = Statement::new(builder.variable(from), builder.variable(to), probability);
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
        builder.notes.push(format!("Rows with a missing probability say nothing, and were skipped: {n_unknown}."));
    }
    if let Some((column, scale)) = columns.probability.filter(|_| lowest < 0.0 || highest > 1.0) {
        if scale == Scale::String && lowest >= 0.0 && highest <= 1000.0 {
            builder.change_probabilities(|score| score / 1000.0);
            builder.notes.push("Scores were read as out of 1,000.".into());
        } else {
            builder.change_probabilities(|score| if score == 0.0 { 0.0 } else { 1.0 });
            let column = column + 1;
            builder.notes.push(format!(
                "Column {column} runs from {lowest} to {highest}, so it is no probability. Every row counts as an edge, \
                 unless its value is 0."
            ));
        }
    }
    let is_sif = columns.relation == Some(1);
    Ok(builder.finish(if scale == Some(Scale::String) {
        "string"
    } else if is_sif {
        "sif"
    } else {
        "edge_list"
    }))
}

/// `NA` is unknown, and so is an empty cell under a heading, which is how spreadsheets and pandas write it.
/// Without a header, `source target [probability]` leaves the number off a hard prior.
fn probability(file: &File, first: &Rows, columns: &Columns, row: &Row) -> Result<Option<f64>> {
    let Some((column, scale)) = columns.probability else { return Ok(Some(1.0)) };
    let cell = row.cell(column);
    let number = first.decimal.number(cell).map(|number| if cell.ends_with('%') { number / 100.0 } else { number });
    match number {
        Some(number) if scale != Scale::Probability || (0.0..=1.0).contains(&number) => Ok(Some(number)),
        None if is_missing(cell) => Ok((cell.is_empty() && !columns.has_header).then_some(1.0)),
        _ => {
            refuse!("{}, line {}: the probability is \"{cell}\". It must be a number from 0 to 1.", file.name, row.line)
        }
    }
}
