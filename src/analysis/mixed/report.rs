//! A final fit and the choice behind it, as an outcome.

use rustc_hash::FxHashSet;

use super::choose::Selection;
use crate::Result;
use crate::control::{Control, Spread};
use crate::data::{Code, Edge, EdgeType, Measure, MeasureColumn, Network, NetworkKind, Node, Note, Order, Pair, Table};
use crate::mixed::{Factors, Fit, ModelMatrix, Penalty, Solver};
use crate::outcome::{Convergence, Decider, Outcome, PenalisedReport, Report};

/// Above this ratio of edges in shuffled data to edges in the real data, a result gets a warning.
const WORRYING_NOISE: f64 = 0.5;

/// A penalised method's outcome, while priors may still add to its report.
pub struct Fitted {
    pub network: Network,
    pub unchosen: Vec<Edge>,
    pub n_samples: usize,
    pub notes: Vec<Note>,
    pub report: PenalisedReport,
}

impl From<Fitted> for Outcome {
    fn from(Fitted { network, unchosen, n_samples, notes, report }: Fitted) -> Outcome {
        Outcome {
            network,
            unchosen,
            n_samples,
            account: Vec::new(),
            survival: Vec::new(),
            notes,
            report: Report::Penalised(report),
        }
    }
}

pub fn weight_columns() -> Vec<MeasureColumn> {
    vec![
        Measure::Weight.column(
            "strength of the direct association, given all other variables (the model's coefficient on standardised \
             data; with a categorical variable, the norm of its coefficients, which has a sign if it has two levels)",
        ),
        Measure::PartialCorrelation
            .column("the correlation given all other variables, shrunk towards zero by the penalty"),
    ]
}

impl Selection {
    /// Fits the whole table at the chosen lambdas.
    pub fn fit(&self, table: &Table, design: &ModelMatrix, factors: &Factors, control: &Control) -> Result<Fitted> {
        let penalty = Penalty { lambda: self.lambda, factors };
        Ok(self.describe(table, design, &Solver::new(Spread::AllThreads).fit_reporting(design, &penalty, control)?))
    }

    pub fn describe(&self, table: &Table, design: &ModelMatrix, fit: &Fit) -> Fitted {
        let mut edges = fit.edges(design, table);
        edges.iter_mut().for_each(|edge| edge.selection_frequency = self.frequency(edge.ends(), edge.edge_type));
        let along_path = |edge: &Edge| {
            self.counts[..self.path.len()].iter().map(|counts| counts.count(edge.ends()) as u16).collect()
        };
        let report = PenalisedReport {
            lambda: self.lambda,
            deciders: self.deciders,
            convergence: fit.convergence,
            n_subsamples: self.counts.first().map_or(0, |counts| counts.n_replicates),
            subsample_size: self.subsample_size,
            false_edges: self.false_edges,
            path: self.path.clone(),
            selections: edges.iter().map(along_path).collect(),
            priors: None,
            pimgm: None,
        };
        let confidence = (report.n_subsamples > 0).then_some(Measure::SelectionFrequency);
        let meaning =
            format!("selection frequency: the share of {} subsamples in which the edge was found", report.n_subsamples);
        let columns = weight_columns().into_iter().chain(confidence.map(|measure| measure.column(meaning))).collect();
        Fitted {
            unchosen: self.unchosen(table, &edges),
            n_samples: table.n_samples(),
            notes: [self.notes(edges.len()), self.warnings(fit.convergence, edges.len())].concat(),
            network: Network { kind: NetworkKind::Undirected, nodes: Node::all_of(table), edges, columns, confidence },
            report,
        }
    }

    /// The pairs that some subsample selected and the final fit did not.
    fn unchosen(&self, table: &Table, chosen: &[Edge]) -> Vec<Edge> {
        let chosen: FxHashSet<Pair> = chosen.iter().map(Edge::ends).collect();
        let mut unchosen = Vec::new();
        for edge_type in EdgeType::all() {
            let Some(counts) = self.counts.get(self.steps[edge_type]) else { continue };
            let others =
                counts.iter().filter(|(pair, _)| table.edge_type(*pair) == edge_type && !chosen.contains(pair));
            unchosen.extend(others.map(|(pair, count)| (pair, count as f64 / counts.n_replicates as f64)));
        }
        unchosen.order_by(|a, b| b.1.total_cmp(&a.1));
        let edge = |(pair, frequency)| Edge { selection_frequency: Some(frequency), ..Edge::between(table, pair) };
        unchosen.into_iter().map(edge).collect()
    }

    fn notes(&self, n_edges: usize) -> Vec<Note> {
        if n_edges == 0 && self.deciders.values().any(|decider| decider == Decider::NoiseFloor) {
            return vec![
                Code::NoEdges
                    .note("No edge stands out from the noise floor: shuffled data gives associations as strong."),
            ];
        }
        let mut notes = Vec::new();
        for edge_type in EdgeType::all() {
            let reason = match self.deciders[edge_type] {
                Decider::NoPairs | Decider::User => continue,
                Decider::Stability => "the lowest at which subsamples still agree".into(),
                Decider::NoiseFloor => format!(
                    "set by the noise floor: any lower, and shuffled data gives over {:.0}% as many edges",
                    100.0 * self.noise_floor.unwrap_or_default()
                ),
                Decider::GridEnd => "the lowest that is tried, since nothing stopped the search before it".into(),
            };
            let (name, lambda) = (edge_type.name(), self.lambda[edge_type]);
            notes.push(Code::LambdaChosen.note(format!("Lambda for {name} edges is {lambda:.3}, {reason}.")));
        }
        if let Some(by_chance) = self.false_edges {
            let digits = usize::from(by_chance < 10.0);
            notes.push(Code::Shuffled.note(format!(
                "With its columns shuffled, the same table gives about {by_chance:.digits$} edges at these lambdas, \
                 against {n_edges} here. That counts chance alone: the penalty also leaves edges between variables \
                 that only share a neighbour."
            )));
        }
        notes
    }

    fn warnings(&self, convergence: Convergence, n_edges: usize) -> Vec<Note> {
        let mut warnings = Vec::new();
        if !convergence.converged {
            warnings.push(Code::NotConverged.warning(format!(
                "The fit did not converge in {} iterations (optimality residual {:.1e}), so edges and weights may be \
                 wrong. Raise lambda, or leave out variables that nearly repeat others.",
                convergence.iterations, convergence.residual
            )));
        }
        let n_unconverged: usize = self.counts.iter().map(|counts| counts.n_unconverged).sum();
        if n_unconverged > 0 {
            let text = format!("{n_unconverged} subsample fits did not converge, so frequencies may be a little off.");
            warnings.push(Code::NotConverged.warning(text));
        }
        if n_edges > 0 && self.false_edges.is_some_and(|by_chance| by_chance > WORRYING_NOISE * n_edges as f64) {
            let text = "Shuffled data gives over half as many edges as this table, so many of them may be noise.";
            warnings.push(Code::Shuffled.warning(text));
        }
        warnings
    }
}
