//! The sizes that a GCT file declares on its second line.

use crate::read::grid::Grid;
use crate::{Result, refuse};

pub struct Sizes {
    /// The columns before the first sample.
    pub leading_columns: usize,
    /// The rows of sample annotations before the first gene.
    pub annotation_rows: usize,
}

/// Checks the sizes against the table, which catches a file that was cut short.
pub fn sizes(file: &str, grid: &Grid, n_rows: usize, n_columns: usize) -> Result<Sizes> {
    let line = grid.preamble.last().into_iter().flat_map(|row| row.cells().flat_map(str::split_whitespace));
    let numbers: Vec<u64> = line.map_while(|number| number.parse::<u32>().ok().map(u64::from)).collect();
    let (genes, samples, leading, annotations) = match numbers[..] {
        [genes, samples] => (genes, samples, 2, 0),
        [genes, samples, row_annotations, column_annotations] => {
            (genes, samples, 1 + row_annotations, column_annotations)
        }
        _ => refuse!("{file}: the second line of a GCT file must give its numbers of rows and columns."),
    };
    if (genes + annotations, samples + leading) != (n_rows as u64, n_columns as u64) {
        refuse!(
            "{file} declares {genes} genes and {samples} samples on its second line, but holds {} and {}. It may be \
             cut short: download it again, or correct that line.",
            (n_rows as u64).saturating_sub(annotations),
            (n_columns as u64).saturating_sub(leading)
        );
    }
    Ok(Sizes { leading_columns: leading as usize, annotation_rows: annotations as usize })
}
