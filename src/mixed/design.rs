//! A table as the solver sees it: centred columns and their Gram matrix.
//!
//! A categorical variable's indicators are rotated onto the eigenvectors of their covariance. The penalty does not
//! change under rotation, one column fewer is needed, and the columns of a variable become uncorrelated, so that a
//! rare level converges as fast as a common one.

use std::borrow::Cow;

use ndarray::{ArrayViewMut2, s};
use rand::seq::SliceRandom;

use crate::control::{Spread, stream};
use crate::data::{EdgeType, Kind, Order, Table, Values, Variable};
use crate::independence::encoding::{LevelBasis, append_columns, into_matrix};
use crate::numeric::product::gram_into;
use crate::numeric::vector::ROW_MULTIPLE;

/// Which of a table's values to use.
#[derive(Debug, Clone, Copy)]
pub enum RowChoice<'a> {
    All,
    Picked(&'a [usize]),
    /// Every row, with each column in a random order of its own within the design's blocks.
    Shuffled {
        seed: u32,
        replicate: usize,
    },
}

impl RowChoice<'_> {
    fn count(self, table: &Table) -> usize {
        if let RowChoice::Picked(rows) = self { rows.len() } else { table.n_samples() }
    }

    fn of<'v>(self, variable: &'v Variable, blocks: &[Vec<usize>]) -> Cow<'v, Values> {
        match self {
            RowChoice::All => Cow::Borrowed(&variable.values),
            RowChoice::Picked(rows) => Cow::Owned(variable.select_rows(rows).values),
            RowChoice::Shuffled { seed, replicate } => {
                let mut rows = vec![0; variable.n_samples()];
                let rng = &mut stream(seed, &format!("shuffle {}", variable.name), replicate);
                for block in blocks {
                    let mut drawn = block.clone();
                    drawn.shuffle(rng);
                    block.iter().zip(drawn).for_each(|(&row, drawn)| rows[row] = drawn);
                }
                Cow::Owned(variable.select_rows(&rows).values)
            }
        }
    }
}

pub(super) struct ColumnGroup {
    pub variable: usize,
    pub first_column: usize,
    pub width: usize,
    /// `w` in the objective; 1 for a continuous variable.
    pub weight: f32,
    pub levels: Option<LevelBasis>,
}

pub struct ModelMatrix {
    pub(super) n_samples: usize,
    /// Continuous first, then by name, so that the table's column order changes nothing. A variable that is
    /// constant in these rows has no node.
    pub(super) nodes: Vec<ColumnGroup>,
    pub(super) node_of_variable: Vec<Option<u32>>,
    pub(super) n_continuous: usize,
    pub(super) n_columns: usize,
    /// Each column, padded with zeros to `column_stride`, then a column of ones. Empty if no node is categorical.
    pub(super) columns: Vec<f32>,
    pub(super) column_stride: usize,
    /// Mean products of the columns, in rows padded with zeros to `gram_stride`.
    pub(super) gram: Vec<f32>,
    pub(super) gram_stride: usize,
    pub(super) variances: Vec<f32>,
}

impl ModelMatrix {
    /// `table` must have no missing value.
    pub fn new(table: &Table, rows: RowChoice, spread: Spread) -> ModelMatrix {
        let n_samples = rows.count(table);
        let mut order: Vec<usize> = (0..table.n_variables()).collect();
        order.order_by_key(|&index| (table.variables[index].kind(), &table.variables[index].name));

        let mut values = Vec::with_capacity(Self::count_columns(table) * n_samples);
        let (mut nodes, blocks) = (Vec::new(), table.design.blocks(table.n_samples()));
        let mut node_of_variable = vec![None; order.len()];
        for variable in order {
            let first_column = values.len() / n_samples;
            let levels = append_columns(&mut values, &rows.of(&table.variables[variable], &blocks));
            let width = values.len() / n_samples - first_column;
            if width > 0 {
                let spread_of = |levels: &LevelBasis| levels.frequencies.iter().map(|f| f * (1.0 - f)).sum::<f64>();
                let weight = levels.as_ref().map_or(1.0, |levels| spread_of(levels).sqrt() as f32);
                node_of_variable[variable] = Some(nodes.len() as u32);
                nodes.push(ColumnGroup { variable, first_column, width, weight, levels });
            }
        }
        let n_columns = values.len() / n_samples;
        let n_continuous = nodes.partition_point(|node| node.levels.is_none());
        let values = into_matrix(values, n_samples);

        // Products are summed in double precision, so that rounding hides which kernel summed them.
        let gram_stride = n_columns.next_multiple_of(ROW_MULTIPLE);
        let mut gram = vec![0.0; gram_stride * gram_stride];
        let output = ArrayViewMut2::from_shape((gram_stride, gram_stride), &mut gram).expect("the shape fits");
        let output = output.slice_move(s![..n_columns, ..n_columns]);
        gram_into(output, values.view(), 1.0 / n_samples as f64, |value| value as f32, spread);
        let variances = (0..n_columns).map(|column| gram[column * gram_stride + column]).collect();

        let column_stride = n_samples.next_multiple_of(ROW_MULTIPLE);
        let mut columns = Vec::new();
        if n_continuous < nodes.len() {
            columns = vec![0.0; (n_columns + 1) * column_stride];
            for (column, values) in columns.chunks_mut(column_stride).zip(values.rows()) {
                column.iter_mut().zip(values).for_each(|(single, &double)| *single = double as f32);
            }
            columns[n_columns * column_stride..][..n_samples].fill(1.0);
        }
        ModelMatrix {
            n_samples,
            nodes,
            node_of_variable,
            n_continuous,
            n_columns,
            columns,
            column_stride,
            gram,
            gram_stride,
            variances,
        }
    }

    fn count_columns(table: &Table) -> usize {
        table.variables.iter().map(Variable::width).sum()
    }

    /// About how many bytes a design of `n_samples` of the table's rows holds.
    pub fn bytes(table: &Table, n_samples: usize) -> u64 {
        let n_columns = Self::count_columns(table) as u64;
        4 * n_columns * (n_columns + n_samples as u64)
    }

    /// What a sparse fit needs: its design, and as much again while building it and for gradients.
    pub fn fit_bytes(table: &Table, n_samples: usize) -> u64 {
        3 * Self::bytes(table, n_samples)
    }

    /// The smallest lambda that leaves no edge.
    pub fn lambda_max(&self) -> f64 {
        // With no edge, a pair's gradient is twice its block of the Gram matrix.
        let mut largest = 0.0_f32;
        for (index, a) in self.nodes.iter().enumerate() {
            for b in &self.nodes[..index] {
                let rows = a.columns().map(|column| &self.gram_row(column)[b.columns()]);
                let squares: f32 = rows.flatten().map(|value| value * value).sum();
                largest = largest.max(squares / (a.weight * b.weight).powi(2));
            }
        }
        2.0 * f64::from(largest).sqrt()
    }

    pub(super) fn gram_row(&self, column: usize) -> &[f32] {
        &self.gram[column * self.gram_stride..][..self.gram_stride]
    }

    pub(super) fn edge_type(&self, a: u32, b: u32) -> EdgeType {
        let kind = |node: u32| if (node as usize) < self.n_continuous { Kind::Continuous } else { Kind::Categorical };
        EdgeType::between(kind(a), kind(b))
    }
}

/// `1 / d` for the best `d` of a continuous node whose linear predictor has mean square `explained`.
#[inline(always)]
pub(super) fn residual_variance(explained: f32, variance: f32) -> f32 {
    2.0 * variance / (1.0 + (1.0 + 4.0 * variance * explained.abs()).sqrt())
}

impl ColumnGroup {
    pub fn columns(&self) -> std::ops::Range<usize> {
        self.first_column..self.first_column + self.width
    }
}
