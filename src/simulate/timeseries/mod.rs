//! Time series from a kinetic model of gene regulation, in the manner of GeneNetWeaver.

mod kinetics;
mod topology;

use ndarray::Array2;
use rand::RngExt;
use rand_distr::StandardNormal;
use serde::{Deserialize, Serialize};

use crate::control::{Control, Spread, stream};
use crate::data::Order;
use crate::data::series::{Series, TimeSeries};
use crate::error::within;
use crate::{Result, refuse};
use kinetics::{Gene, STEP, State};
pub use topology::Topology;

/// Minutes between time points.
const INTERVAL: f64 = 50.0;
const SETTLING_STEPS: usize = 400;
const PERTURBED_SHARE: f64 = 1.0 / 3.0;
/// At noise 1: the Langevin coefficient, and the relative and absolute errors of a measurement.
const LANGEVIN_NOISE: f64 = 0.05;
const RELATIVE_ERROR: f64 = 0.1;
const ABSOLUTE_ERROR: f64 = 0.01;
const MOST_VALUES: usize = 5_000_000;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct SeriesSimulation {
    pub n_genes: usize,
    pub n_series: usize,
    /// Time points in each series.
    pub n_points: usize,
    /// A multiple of the noise in the DREAM4 challenge.
    pub noise: f64,
}

impl Default for SeriesSimulation {
    fn default() -> Self {
        SeriesSimulation { n_genes: 20, n_series: 10, n_points: 21, noise: 1.0 }
    }
}

pub struct SimulatedSeries {
    pub data: TimeSeries,
    /// Regulator, target and sign.
    pub arcs: Vec<(usize, usize, i8)>,
    /// Each series is perturbed from its start until this time.
    pub perturbed_until: f64,
}

impl SeriesSimulation {
    /// Simulates a random network, or a part of `source` if there is one.
    pub fn run(&self, source: Option<&Topology>, seed: u32, control: &Control) -> Result<SimulatedSeries> {
        self.check(source)?;
        let &SeriesSimulation { n_genes, n_series, n_points, noise } = self;
        let rng = &mut stream(seed, "regulatory network", 0);
        let topology = match source {
            Some(source) => source.subnetwork(n_genes, rng),
            None => Topology::random(n_genes, rng),
        };
        let genes: Vec<Gene> = topology.parents.iter().map(|parents| Gene::random(parents, rng)).collect();
        let (mut steady, unperturbed) = (State::half_on(n_genes), vec![0.0; n_genes]);
        steady.advance(&genes, &unperturbed, 0.0, SETTLING_STEPS, rng);

        let (steps, n_perturbed) = ((INTERVAL / STEP) as usize, n_points / 2);
        let stage = control.stage("Simulating", n_series * n_points);
        let run_series = |series| {
            let rng = &mut stream(seed, "simulated series", series);
            let shift =
                |gene: &Gene| if rng.random_bool(PERTURBED_SHARE) { rng.random::<f64>() - gene.basal } else { 0.0 };
            let shifts: Vec<f64> = genes.iter().map(shift).collect();
            let (mut state, mut values) = (steady.clone(), Vec::new());
            state.advance(&genes, &unperturbed, noise * LANGEVIN_NOISE, 3 * steps, rng);
            for point in 0..n_points {
                values.extend(state.mrna.iter().map(|level| {
                    let [relative, absolute] = [(); 2].map(|()| noise * rng.sample::<f64, _>(StandardNormal));
                    (level * libm::exp(RELATIVE_ERROR * relative) + ABSOLUTE_ERROR * absolute).abs()
                }));
                let shifts = if point < n_perturbed { &shifts } else { &unperturbed };
                state.advance(&genes, shifts, noise * LANGEVIN_NOISE, steps, rng);
                stage.advance(1)?;
            }
            Ok(values)
        };
        let values = Spread::AllThreads.try_map(0..n_series, run_series)?.concat();

        let series =
            (0..n_series).map(|s| Series { name: (s + 1).to_string(), points: s * n_points..(s + 1) * n_points });
        let data = TimeSeries {
            genes: topology.genes,
            series: series.collect(),
            times: (0..n_series * n_points).map(|point| (point % n_points) as f64 * INTERVAL).collect(),
            values: Array2::from_shape_fn((n_genes, n_series * n_points), |(gene, at)| values[at * n_genes + gene]),
        };
        let arcs_into = |target: usize| genes[target].regulators().map(move |(source, sign)| (source, target, sign));
        let mut arcs: Vec<_> = (0..n_genes).flat_map(arcs_into).collect();
        arcs.order();
        Ok(SimulatedSeries { data, arcs, perturbed_until: n_perturbed as f64 * INTERVAL })
    }

    fn check(&self, source: Option<&Topology>) -> Result<()> {
        within("The number of genes", self.n_genes, 3..=5000)?;
        within("The number of series", self.n_series, 1..=1000)?;
        within("The number of time points", self.n_points, 2..=1000)?;
        within("The noise", self.noise, 0.0..=10.0)?;
        if self.n_genes.saturating_mul(self.n_series * self.n_points) > MOST_VALUES {
            refuse!("A simulation may hold {MOST_VALUES} values. Ask for fewer genes, series or time points.");
        }
        if let Some(available) = source.map(|source| source.genes.len()).filter(|&n| n < self.n_genes) {
            refuse!("The network to draw from has {available} genes, fewer than the {} asked for.", self.n_genes);
        }
        Ok(())
    }
}

impl SimulatedSeries {
    /// Tab-separated, with `Series` and `Time` columns.
    pub fn data_text(&self) -> String {
        let data = &self.data;
        let mut text = format!("Series\tTime\t{}\n", data.genes.join("\t"));
        for series in &data.series {
            for point in series.points.clone() {
                text += &format!("{}\t{}", series.name, data.times[point]);
                text.extend(data.values.column(point).iter().map(|value| format!("\t{value:.5}")));
                text.push('\n');
            }
        }
        text
    }

    /// The true network, as a tab-separated edge list.
    pub fn truth_text(&self) -> String {
        let line = |&(source, target, sign): &(usize, usize, i8)| {
            let effect = if sign > 0 { "activation" } else { "repression" };
            format!("{}\t{}\t{effect}\n", self.data.genes[source], self.data.genes[target])
        };
        format!("regulator\ttarget\teffect\n{}", self.arcs.iter().map(line).collect::<String>())
    }
}
