//! A pair's p-value and its unshrunk effect, given its neighbours in a network.

use ndarray::{Array2, ArrayView2, s};

use super::{Association, Neighbourhood, Scratch, Stratum};
use crate::data::{Edge, Pair, Table};
use crate::numeric::cholesky::Cholesky;

/// The normal quantile of a 95% interval.
const MARGIN: f64 = 1.959964;
/// Neighbours may take this share of the degrees of freedom, and this many columns.
const MOST_GIVEN: (f64, usize) = (0.5, 150);

/// Five significant digits, past which platforms may differ.
pub fn rounded(value: f64) -> f64 {
    let scale = libm::exp10(4.0 - libm::floor(libm::log10(value.abs())));
    // Powers of ten are exact up to here, so the quotient is the nearest number to the decimal.
    if (1.0..1e22).contains(&scale) {
        libm::round(value * scale) / scale
    } else {
        format!("{value:.4e}").parse().unwrap_or(value)
    }
}

impl Stratum {
    /// Whether a regression can take one more variable.
    pub fn has_room(&self, neighbourhood: &Neighbourhood, other: usize) -> bool {
        neighbourhood.n_given() + self.data.width(other) <= self.room()
    }

    /// The most columns that a regression can be given.
    pub fn room(&self) -> usize {
        MOST_GIVEN.1.min((MOST_GIVEN.0 * self.data.freedom as f64) as usize)
    }

    /// A variable's regression on the held variables, and on as many of `neighbours` as there is room for.
    pub fn neighbourhood(&self, variable: usize, neighbours: &[usize]) -> Neighbourhood {
        let held = self.held.iter().copied().filter(|&held| held != variable);
        self.extended(Neighbourhood::new(&self.data, variable, held), neighbours.iter().copied())
    }

    fn extended(&self, mut neighbourhood: Neighbourhood, others: impl Iterator<Item = usize>) -> Neighbourhood {
        let scratch = &mut Scratch::default();
        for other in others {
            if self.has_room(&neighbourhood, other) {
                neighbourhood.add(&self.data, other, scratch);
            }
        }
        neighbourhood
    }

    /// The pair is tested given each end's neighbourhood and given both, and its p-value is the largest of the three.
    pub fn measure(&self, table: &Table, (a, b): Pair, ends: [&Neighbourhood; 2]) -> Edge {
        let (edge, scratch) = (self.measure_given_both(table, (a, b), ends), &mut Scratch::default());
        let p_values = [(ends[0], b), (ends[1], a)]
            .map(|(given, other)| self.cautious((a, b), given.association(&self.data, other, scratch)).p_value());
        Edge { p_value: edge.p_value.map(|both| both.max(rounded(p_values[0].max(p_values[1])))), ..edge }
    }

    /// Given both, its partial correlation is the one given all other variables, if the network is right.
    pub fn measure_given_both(&self, table: &Table, (a, b): Pair, ends: [&Neighbourhood; 2]) -> Edge {
        let (data, scratch) = (&self.data, &mut Scratch::default());
        // Starting from the larger saves time, and from the earlier name makes the order of columns immaterial.
        let rank = |end: usize, variable: usize| (ends[end].n_given(), &table.variables[variable].name);
        let (own, variable, other) = if rank(0, a) > rank(1, b) { (0, a, b) } else { (1, b, a) };
        let further = ends[1 - own].members().iter().copied().filter(|&member| member != variable);
        let both = self.extended(ends[own].clone(), further);
        let association = both.association(data, other, scratch);
        let p_value = self.cautious((a, b), association).p_value();
        let [weight, low, high] = correlation(association, self.certainty((a, b))).map(rounded);
        let mut edge = Edge {
            weight,
            sign: association.sign as i8,
            partial_correlation: (association.sign != 0.0).then_some(weight),
            correlation: Some(rounded(data.closest(a, b).into())),
            weight_low: Some(low),
            weight_high: Some(high),
            p_value: Some(rounded(p_value)),
            ..Edge::between(table, (a, b))
        };
        if association.df() > 0 && !(self.at_levels[a].is_empty() && self.at_levels[b].is_empty()) {
            let (covariance, width) = (both.covariance(data, other), data.width(variable));
            let mut blocks = [covariance.slice(s![..width, ..width]), covariance.slice(s![width.., width..])];
            let mut shared = covariance.slice(s![..width, width..]);
            if own == 1 {
                (blocks, shared) = ([blocks[1], blocks[0]], shared.reversed_axes());
            }
            self.add_effects(&mut edge, blocks, shared, association);
        }
        edge
    }

    /// With a continuous end, a level's effect is how far it moves that end, in standard deviations. Between two
    /// levels, it is the share by which they occur together more often than chance.
    fn add_effects(
        &self,
        edge: &mut Edge,
        blocks: [ArrayView2<f64>; 2],
        shared: ArrayView2<f64>,
        association: Association,
    ) {
        let of_end = |variable: usize, block: ArrayView2<f64>| -> Option<Vec<(Vec<f64>, f64)>> {
            let Some(first) = self.at_levels[variable].first() else { return Some(vec![(vec![1.0], block[[0, 0]])]) };
            let factor = Cholesky::new((&block + Array2::<f64>::eye(block.nrows()) * 1e-6).view())?;
            let of_level = |level: usize| {
                let scores: Vec<f64> = self.at_levels[variable].iter().map(|column| column[level]).collect();
                let mut weights = scores.clone();
                factor.solve(&mut weights);
                let variance = weights.iter().zip(scores).map(|(weight, score)| weight * score).sum();
                (weights, variance)
            };
            Some((0..first.len()).map(of_level).collect())
        };
        let Some((rows, columns)) = of_end(edge.source, blocks[0]).zip(of_end(edge.target, blocks[1])) else { return };
        let noise = association.unexplained / (association.multiplier().max(1.0) * self.certainty(edge.ends()));
        for ((left, left_variance), (right, right_variance)) in
            rows.iter().flat_map(|row| columns.iter().map(move |column| (row, column)))
        {
            edge.effects.push(rounded(shared.indexed_iter().map(|((i, j), value)| left[i] * value * right[j]).sum()));
            edge.effect_margins.push(rounded(MARGIN * (left_variance * right_variance * noise).sqrt()));
        }
    }
}

/// The partial correlation and its limits, by Fisher's transformation. With several columns at an end it has no sign,
/// and chance alone raises it, so its lower limit leaves that part out.
fn correlation(association: Association, certainty: f64) -> [f64; 3] {
    let size = (1.0 - association.unexplained).max(0.0).sqrt();
    let error = 1.0 / (certainty * (association.freedom as f64 - 2.0).max(1.0)).sqrt();
    let [low, high] = [-MARGIN, MARGIN].map(|margin| libm::tanh(libm::atanh(size) + margin * error));
    match association.sign {
        1.0 => [size, low, high],
        -1.0 => [-size, -high, -low],
        _ => [
            size,
            (low.max(0.0).powi(2) - (association.df() as f64 - 1.0).max(0.0) * error * error).max(0.0).sqrt(),
            high,
        ],
    }
}
