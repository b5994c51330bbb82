//! The network that plain correlation would give: each pair on its own, with no other variable held fixed.
//!
//! A continuous variable is a unit vector, and a categorical one has the vector
//! `(indicator - f) / sqrt(n f)` for each level of frequency `f`. The norm of two variables' dot products
//! is then Pearson's |r|, the correlation ratio, or, over `sqrt(fewer levels - 1)`, Cramér's V.

use std::ops::Range;

use ndarray::{Array2, s};
use serde::Serialize;

use crate::Result;
use crate::control::Control;
use crate::data::{Kind, Order, Table, Variable};
use crate::numeric::product::multiply;
use crate::numeric::standardise::Moments;

const VARIABLES_PER_BLOCK: usize = 64;

/// Strength, source, target and sign.
type Scored = (f32, usize, usize, i8);

/// Pairs, strongest first, in columns.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct StrongestPairs {
    pub sources: Vec<usize>,
    pub targets: Vec<usize>,
    /// From 0 to 1.
    pub strengths: Vec<f64>,
    /// 0 where an end is categorical.
    pub signs: Vec<i8>,
}

fn vectors(variable: &Variable) -> Vec<Vec<f64>> {
    if let Some(values) = variable.values.amounts() {
        let (moments, length) = (Moments::of(values.iter().copied()), (values.len() as f64).sqrt());
        return vec![values.iter().map(|&value| moments.z_score(value) / length).collect()];
    }
    let (levels, codes) = (variable.levels(), variable.codes());
    let of_level = |level: u16| {
        let count = codes.iter().filter(|&&code| code == level).count() as f64;
        let centred = codes.iter().map(|&code| f64::from(code == level) - count / codes.len() as f64);
        (count > 0.0).then(|| centred.map(|value| value / count.sqrt()).collect())
    };
    (0..levels.len() as u16).filter_map(of_level).collect()
}

pub fn strongest_correlations(table: &Table, count: usize, control: &Control) -> Result<StrongestPairs> {
    let mut spans: Vec<Range<usize>> = Vec::new();
    let (mut values, mut n_vectors) = (Vec::new(), 0);
    for vectors in table.variables.iter().map(vectors) {
        spans.push(n_vectors..n_vectors + vectors.len());
        n_vectors += vectors.len();
        values.extend(vectors.into_iter().flatten().map(|value| value as f32));
    }
    let all = Array2::from_shape_vec((n_vectors, table.n_samples()), values).expect("each vector has every sample");

    let stage = control.stage("Correlating every pair", spans.len());
    let mut pairs: Vec<Scored> = Vec::new();
    let mut weakest_kept = 0.0;
    for (block, sources) in spans.chunks(VARIABLES_PER_BLOCK).enumerate() {
        let (first, last) = (sources[0].start, sources[sources.len() - 1].end);
        let products = multiply(all.slice(s![first..last, ..]), all.slice(s![first.., ..]).t());
        for (source, rows) in (block * VARIABLES_PER_BLOCK..).zip(sources) {
            for (target, columns) in spans.iter().enumerate().skip(source + 1) {
                let cell = |row: usize, column: usize| products[[row - first, column - first]];
                let squares = rows.clone().flat_map(|row| columns.clone().map(move |column| cell(row, column).powi(2)));
                let freedom = rows.len().min(columns.len()).max(2) - 1;
                let strength = (squares.sum::<f32>() / freedom as f32).sqrt();
                if strength > weakest_kept {
                    let has_sign = [source, target].iter().all(|&end| table.variables[end].kind() == Kind::Continuous);
                    let sign = if has_sign { cell(rows.start, columns.start).signum() as i8 } else { 0 };
                    pairs.push((strength, source, target, sign));
                }
            }
        }
        if pairs.len() > count {
            pairs.order_by(|a, b| b.0.total_cmp(&a.0));
            weakest_kept = pairs[count].0;
            pairs.truncate(count);
        }
        stage.advance(sources.len())?;
    }
    pairs.order_by(|a, b| b.0.total_cmp(&a.0));
    let (strengths, sources, targets, signs) =
        pairs.into_iter().map(|(strength, a, b, sign)| (f64::from(strength.min(1.0)), a, b, sign)).collect();
    Ok(StrongestPairs { sources, targets, strengths, signs })
}
