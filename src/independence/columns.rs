//! A table as columns with mean 0 and mean square 1, for methods that work by least squares.

use std::ops::Range;

use ndarray::Array2;

use super::encoding::{append_columns, into_matrix};
use crate::data::{Table, Variable};
use crate::numeric::standardise::standardise;

/// Up to this many columns every correlation is stored, in 270 MB at most. Past it, memory grows only with the columns.
pub(super) const MOST_STORED: usize = 8192;

pub struct Columns {
    /// A row for each column.
    pub values: Array2<f64>,
    /// Each variable's columns: one fewer than its levels if it is categorical, and none if it is constant.
    pub ranges: Vec<Range<usize>>,
    /// The samples, less the means and slopes that were taken out of the columns.
    pub freedom: usize,
    /// The variables in the order of their names. Work that follows it does not depend on the table's.
    pub by_name: Vec<usize>,
}

impl Columns {
    pub fn new(table: &Table) -> Columns {
        Columns::within_groups(table, &[table.n_samples()])
    }

    /// Standardises each run of samples on its own. A column is zero in a group where it is constant.
    pub fn within_groups(table: &Table, group_sizes: &[usize]) -> Columns {
        let (mut values, n_samples) = (Vec::new(), table.n_samples());
        let append = |variable: &Variable| {
            let start = values.len() / n_samples;
            append_columns(&mut values, &variable.values);
            start..values.len() / n_samples
        };
        let ranges = table.variables.iter().map(append).collect();
        for mut column in values.chunks_mut(n_samples) {
            for &size in group_sizes {
                standardise(column.split_off_mut(..size).expect("the groups cover the samples"));
            }
        }
        Columns { values: into_matrix(values, n_samples), ranges, freedom: n_samples - 1, by_name: table.by_name() }
    }

    /// The memory that the columns and their correlations take.
    pub fn bytes(table: &Table) -> u64 {
        let n_columns = table.variables.iter().map(Variable::width).sum::<usize>() as u64;
        let stored = if n_columns > MOST_STORED as u64 { 0 } else { 4 * n_columns };
        n_columns * (stored + 20 * table.n_samples() as u64)
    }
}
