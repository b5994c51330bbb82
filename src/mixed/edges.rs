//! A fit in the table's terms: variables and levels in place of nodes and rotated columns.

use ndarray::{Array2, ArrayView2};

use super::design::{ColumnGroup, ModelMatrix, residual_variance};
use super::neighbours::{Neighbours, scatter};
use super::point::{Block, norm};
use super::solver::Fit;
use crate::data::{Edge, EdgeType, Order, Table};
use crate::numeric::product::multiply;

/// The unpenalised parameters, by variable.
pub struct Parameters {
    /// `d` of each continuous variable, and zero for the others.
    pub precisions: Vec<f64>,
    /// Each categorical variable's logits where every other column is at its mean.
    pub intercepts: Vec<Vec<f64>>,
}

impl Fit {
    /// The edges, strongest first, each from its earlier variable to its later one.
    pub fn edges(&self, design: &ModelMatrix, table: &Table) -> Vec<Edge> {
        let precisions = self.precisions(design);
        let mut blocks: Vec<(f32, &Block)> =
            self.point.blocks.iter().map(|block| (norm(&self.point.values[block.range(design)]), block)).collect();
        blocks.order_by(|a, b| b.0.total_cmp(&a.0));
        let edge = |(size, block): (f32, &Block)| {
            let (a, b) = (&design.nodes[block.a as usize], &design.nodes[block.b as usize]);
            let values = &self.point.values[block.range(design)];
            let (source, target) = design.pair_of(block);
            let edge = Edge::between(table, (source, target));
            if edge.edge_type == EdgeType::Cc {
                let weight = f64::from(values[0]);
                let partial_correlation = Some(weight / (precisions[source] * precisions[target]).sqrt());
                return Edge { weight, sign: weight.signum() as i8, partial_correlation, ..edge };
            }
            let values = ArrayView2::from_shape((a.width, b.width), values).expect("the block fits").mapv(f64::from);
            let effects = multiply(multiply(basis(a, table).view(), values.view()).view(), basis(b, table).t());
            let effects = if a.variable == source { effects } else { effects.reversed_axes() };
            let has_sign = effects.nrows() <= 2 && effects.ncols() <= 2;
            // Single precision is all that the fit has, and hides which kernel multiplied.
            let effects: Vec<f64> = effects.iter().map(|&effect| f64::from(effect as f32)).collect();
            let sign = if has_sign { effects[effects.len() - 1].signum() as i8 } else { 0 };
            Edge { weight: if sign < 0 { -size } else { size }.into(), sign, effects, ..edge }
        };
        blocks.into_iter().map(edge).collect()
    }

    pub fn parameters(&self, design: &ModelMatrix, table: &Table) -> Parameters {
        let mut intercepts: Vec<_> = table.variables.iter().map(|v| vec![f64::MIN; v.levels().len()]).collect();
        for node in &design.nodes {
            let Some(levels) = &node.levels else { continue };
            for ((&code, frequency), basis) in levels.codes.iter().zip(&levels.frequencies).zip(levels.basis.rows()) {
                let terms = basis.iter().zip(&self.point.intercepts[node.columns()]);
                intercepts[node.variable][code] = frequency.ln() + terms.map(|(u, &g)| u * f64::from(g)).sum::<f64>();
            }
        }
        Parameters { precisions: self.precisions(design), intercepts }
    }

    fn precisions(&self, design: &ModelMatrix) -> Vec<f64> {
        let neighbours = Neighbours::new(design, &self.point.blocks);
        let mut weights = vec![0.0; neighbours.local_len()];
        scatter(&mut weights, &neighbours.places(design, &self.point.blocks), &self.point.values);
        let mut precisions = vec![0.0; design.node_of_variable.len()];
        for (index, node) in design.nodes[..design.n_continuous].iter().enumerate() {
            let terms = || neighbours.columns(index).iter().zip(&weights[neighbours.local(index)]);
            let product = |gram: &[f32]| terms().map(|(&column, weight)| weight * gram[column as usize]).sum::<f32>();
            let q = terms().map(|(&column, weight)| weight * product(design.gram_row(column as usize))).sum();
            precisions[node.variable] = 1.0 / f64::from(residual_variance(q, design.variances[index]));
        }
        precisions
    }
}

/// What turns a node's columns into all its variable's levels. A level that does not occur has no effect.
fn basis(node: &ColumnGroup, table: &Table) -> Array2<f64> {
    let Some(levels) = &node.levels else { return Array2::ones((1, 1)) };
    let mut basis = Array2::zeros((table.variables[node.variable].levels().len(), node.width));
    for (&code, row) in levels.codes.iter().zip(levels.basis.rows()) {
        basis.row_mut(code).assign(&row);
    }
    basis
}
