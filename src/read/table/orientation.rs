//! Whether a table has its variables in rows or in columns.

use super::body::Body;
use crate::read::Value;
use crate::read::names::{is_annotation_heading, is_gene_heading, is_sample_heading, is_unnamed, variable_likeness};
use crate::{Result, refuse};

/// Names are judged from this many at the start of the header or of the first column.
const JUDGED_NAMES: usize = 3000;
/// Columns of names and descriptions come this early.
const LEADING_COLUMNS: usize = 12;

/// Weighs the names on both sides, the heading in the corner, the columns of text and the shape.
pub fn has_variables_in_rows(body: &Body) -> bool {
    let leading = || body.columns.iter().copied().take(LEADING_COLUMNS);
    let by_heading = leading().find(|&column| {
        is_gene_heading(&body.header[column]) && body.n_distinct(column) * 4 > body.rows.len() && body.is_whole(column)
    });
    let is_last_key = |&column: &usize| body.is_text(column) && body.n_distinct(column) * 10 >= body.rows.len() * 9;
    let first_or_last = leading().next().filter(|&column| body.is_text(column));
    let key = by_heading.or(first_or_last.or(body.columns.last().copied().filter(is_last_key)));
    let others = || body.columns.iter().copied().filter(|&column| Some(column) != key).take(JUDGED_NAMES);
    let headings: Vec<String> =
        others().map(|column| body.header[column].clone()).filter(|name| !is_annotation_heading(name)).collect();
    let across = variable_likeness(&headings);
    let is_tall = body.rows.len() >= 1000 && body.rows.len() > 5 * body.columns.len();
    let Some(key) = key else { return across <= -3.0 || (across < 0.0 && is_tall && starts_with_entrez_numbers(body)) };

    let names: Vec<String> = body.rows.iter().take(JUDGED_NAMES).map(|&row| body.spelling(row, key).into()).collect();
    let down = variable_likeness(&names);
    let mut evidence = down - across;
    if by_heading.is_some() && body.is_text(key) || by_heading == leading().next() {
        evidence += 2.0;
    } else if is_sample_heading(&body.header[key]) {
        // Weaker than the names, since Xena heads its column of genes "sample".
        evidence -= 1.0;
    }
    let is_category = |column: usize| !is_annotation_heading(&body.header[column]) && body.is_text(column);
    if others().any(is_category) || body.n_distinct(key) * 4 < body.rows.len() {
        evidence -= 2.0;
    }
    if down >= 0.0 && is_tall {
        evidence += 1.0;
    }
    evidence > 0.75
}

/// R writes them as row names, without a heading. Unlike row numbers, they run far past the number of rows.
fn starts_with_entrez_numbers(body: &Body) -> bool {
    let is_large =
        |row: usize| matches!(body.value(row, 0), Value::Number(number) if number > 2.0 * body.rows.len() as f64);
    is_unnamed(&body.header[0])
        && body.is_whole(0)
        && body.judged_rows().any(is_large)
        && !body.columns.iter().any(|&column| body.is_text(column))
}

/// One row per sample and gene would otherwise pass for a table of very many samples.
pub fn refuse_long_layout(file: &str, body: &Body) -> Result<()> {
    let repeating = |is_heading: fn(&str) -> bool| {
        let mut columns = body.columns.iter().copied().take(200);
        columns.find(|&column| {
            is_heading(&body.header[column]) && body.is_text(column) && body.n_distinct(column) * 2 <= body.rows.len()
        })
    };
    if let (Some(genes), Some(samples)) = (repeating(is_gene_heading), repeating(is_sample_heading)) {
        refuse!(
            "{file} is in long layout, with a row for each pair of \"{}\" and \"{}\". Reshape it to one row per sample \
             and one column per gene, or the other way round.",
            body.header[samples],
            body.header[genes]
        );
    }
    Ok(())
}
