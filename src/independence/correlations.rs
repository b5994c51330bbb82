//! The correlation of any two columns, from which any test can be worked out.

use std::ops::Range;

use ndarray::ArrayViewMut2;

use super::columns::{Columns, MOST_STORED};
use crate::control::Spread;
use crate::data::Order;
use crate::numeric::packed::Packed;
use crate::numeric::product::mirror;
use crate::numeric::vector::ROW_MULTIPLE;

/// Added to the diagonal, so that copies of a column and empty columns leave every system solvable.
pub(super) const RIDGE: f64 = 1e-5;
const ROWS_AT_ONCE: usize = 32;

pub struct Correlations {
    /// As in the [`Columns`].
    pub ranges: Vec<Range<usize>>,
    pub freedom: usize,
    pub by_name: Vec<usize>,
    /// Each variable's place in `by_name`.
    pub ranks: Vec<usize>,
    pub(super) store: Store,
    /// The columns, rounded up for the vector kernels.
    pub(super) stride: usize,
}

pub(super) enum Store {
    /// In rows padded with zeros to `stride`.
    Matrix(Vec<f32>),
    /// The columns themselves, from which each correlation is taken when it is needed.
    Samples(Packed),
}

impl Correlations {
    pub fn new(columns: &Columns, spread: Spread) -> Correlations {
        let mut data = Correlations::unstored(columns);
        let (Store::Samples(packed), stride) = (&data.store, data.stride) else { return data };
        let n_columns = packed.count();
        if n_columns > MOST_STORED {
            return data;
        }
        let mut matrix = vec![0.0; n_columns * stride];
        let spread = spread.if_worthwhile(n_columns.saturating_mul(columns.values.len() / 16));
        // The longest rows first, and from both ends in turn, so that the threads finish together.
        let mut blocks: Vec<(usize, &mut [f32])> =
            (0..).step_by(ROWS_AT_ONCE).zip(matrix.chunks_mut(ROWS_AT_ONCE * stride)).collect();
        blocks.order_by_key(|(first, _)| (first / ROWS_AT_ONCE % 2, usize::MAX - first));
        spread.each(blocks.into_iter(), |(first, rows)| {
            packed.cosines_into(first, packed, first + rows.len() / stride, rows, stride)
        });
        mirror(ArrayViewMut2::from_shape((n_columns, stride), &mut matrix).expect("the shape fits"));
        (0..n_columns).for_each(|column| matrix[column * stride + column] = (1.0 + RIDGE) as f32);
        data.store = Store::Matrix(matrix);
        data
    }

    /// As [`Self::new`] makes them for very many columns.
    pub fn unstored(columns: &Columns) -> Correlations {
        let mut packed = Packed::new(columns.values.ncols());
        columns
            .values
            .rows()
            .into_iter()
            .for_each(|column| packed.push(column.as_slice().expect("a row is contiguous")));
        let stride = packed.count().max(1).next_multiple_of(ROW_MULTIPLE);
        let (by_name, mut ranks) = (columns.by_name.clone(), vec![0; columns.by_name.len()]);
        by_name.iter().enumerate().for_each(|(rank, &variable)| ranks[variable] = rank);
        Correlations {
            ranges: columns.ranges.clone(),
            freedom: columns.freedom,
            by_name,
            ranks,
            store: Store::Samples(packed),
            stride,
        }
    }

    pub fn n_variables(&self) -> usize {
        self.ranges.len()
    }

    #[inline]
    pub fn width(&self, variable: usize) -> usize {
        self.ranges[variable].len()
    }

    /// The strongest correlation between a column of one variable and a column of the other, with its sign.
    #[inline]
    pub fn closest(&self, a: usize, b: usize) -> f32 {
        let all = self.ranges[a].clone().flat_map(|i| self.ranges[b].clone().map(move |j| self.at(i, j)));
        all.fold(0.0, |most, correlation| if correlation.abs() > most.abs() { correlation } else { most })
    }

    /// Appends a column's correlation with each of `others`.
    #[inline(always)]
    pub(super) fn gather(&self, column: usize, others: &[u32], output: &mut Vec<f64>) {
        match &self.store {
            Store::Matrix(matrix) => {
                let row = &matrix[column * self.stride..];
                output.extend(others.iter().map(|&other| f64::from(row[other as usize])));
            }
            Store::Samples(_) => output.extend(others.iter().map(|&other| f64::from(self.at(column, other as usize)))),
        }
    }

    /// Of two columns.
    #[inline(always)]
    pub(super) fn at(&self, i: usize, j: usize) -> f32 {
        match &self.store {
            Store::Matrix(matrix) => matrix[i * self.stride + j],
            Store::Samples(_) if i == j => (1.0 + RIDGE) as f32,
            Store::Samples(packed) => packed.cosine(i, j),
        }
    }
}
