//! A search for directions from start to end: the search, its repeats on halves of the samples, and the edges' numbers.

mod settings;

use std::collections::BTreeMap;

pub use settings::*;

use super::halves::on_halves;
use super::mixed::check_table;
use super::priors::Priors;
use super::{Analysis, Method, Workspace, learn_table};
use crate::Result;
use crate::causal::{Graph, Knowledge, Search, Significance, boss, cpdag, fci, pc};
use crate::control::{Control, Spread};
use crate::data::{Code, Design, Edge, EndMark, Measure, Network, NetworkKind, Node, Note, Order, Pair, Table, pair};
use crate::independence::{Strata, Tester, rounded};
use crate::outcome::{CausalReport, Outcome, Report};
use crate::prepare::genes::NameIndex;
use crate::read::counted;

/// An arrow is drawn if this share of the subsamples give it.
pub const STABLE: f64 = 0.7;

/// Each link's marks, at its earlier variable and at its later one.
type Links = BTreeMap<Pair, [EndMark; 2]>;

struct Searcher<'a> {
    settings: &'a CausalSettings,
    knowledge: Knowledge,
    start: Option<Vec<Pair>>,
    seed: u32,
}

impl Searcher<'_> {
    /// Each link comes from the stratum in which its pair is tested.
    fn search(&self, strata: &Strata, control: &Control) -> Result<Links> {
        let (mut links, knowledge) = (Links::new(), &self.knowledge);
        for (index, stratum) in strata.all.iter().enumerate() {
            let search = Search {
                test: &Significance::new(stratum, self.settings.alpha),
                knowledge,
                start: self.start.as_deref(),
                control,
            };
            let graph = match self.settings.method {
                CausalMethod::Boss => {
                    cpdag(stratum.data.n_variables(), &boss::search(stratum, knowledge, self.seed, control)?, knowledge)
                }
                CausalMethod::Pc => pc(&search)?,
                CausalMethod::Fci => fci(&search)?,
            };
            let marks = |(a, b): Pair| Some(((a, b), [graph.mark(b, a)?, graph.mark(a, b)?]));
            links.extend(graph.links().filter(|&pair| strata.of(pair) == index).filter_map(marks));
        }
        Ok(links)
    }
}

fn heads(marks: [EndMark; 2]) -> [bool; 2] {
    marks.map(|mark| mark == EndMark::Arrow)
}

pub(super) fn learn(
    whole: &Table,
    analysis: &Analysis,
    settings: &CausalSettings,
    workspace: &mut Workspace,
    control: &Control,
) -> Result<Outcome> {
    check_table(whole)?;
    settings.check()?;
    // In the order of the names, so that the file's does not matter. No variable is given in every test here.
    let (by_name, seed) = (whole.by_name(), analysis.seed);
    let variables = by_name.iter().map(|&variable| whole.variables[variable].clone()).collect();
    let table = &Table {
        samples: whole.samples.clone(),
        variables,
        design: Design { held: Vec::new(), ..whole.design.clone() },
    };
    let mut knowledge = settings.knowledge(&Node::all_of(table), &NameIndex::of_table(table, &analysis.preparation))?;
    let mut start = None;
    if settings.starts_from_network && settings.method != CausalMethod::Boss {
        let (priors, method) = (Priors::of(workspace, analysis, table)?, Method::of(analysis)?);
        let table = &Table { design: whole.design.clone(), ..table.clone() };
        start = Some(
            learn_table(table, &priors, &method, seed, &mut workspace.walks, control)?
                .network
                .edges
                .iter()
                .map(Edge::ends)
                .collect(),
        );
    }
    let ruled_out = Priors::constraints(analysis, table)?.into_iter().filter(|&(_, factor)| factor > 0.0);
    knowledge.forbidden.extend(
        ruled_out
            .flat_map(|((a, b), _)| [(a, b), (b, a)])
            .filter(|arc| !knowledge.required.contains(arc))
            .collect::<Vec<_>>(),
    );
    let searcher = Searcher { settings, knowledge, start, seed };

    let strata = Strata::new(table, control)?;
    control.stage("Searching for directions", 1);
    let links = searcher.search(&strata, control)?;
    let splits = on_halves(table, settings.n_subsamples.div_ceil(2), seed, control, |_, strata, control| {
        searcher.search(strata, control)
    })?;
    let mut edges = measured(table, &strata, &links, splits.as_flattened(), control)?;
    for edge in &mut edges {
        edge.is_required = searcher.knowledge.required.contains(&edge.ends());
        // Without samples enough to halve, nothing shows that an arrow is stable.
        let is_unproven = settings.n_subsamples > 0 && edge.stability.is_none_or(|stability| stability < STABLE);
        let is_known = !searcher.knowledge.allows(edge.target, edge.source) && edge.marks[0] != EndMark::Arrow;
        edge.is_unstable = edge.marks[1] == EndMark::Arrow && is_unproven && !is_known;
        (edge.source, edge.target) = (by_name[edge.source], by_name[edge.target]);
    }
    let report = agreement(&splits, &searcher.knowledge);
    let kind = if settings.method == CausalMethod::Fci { NetworkKind::PartialAncestral } else { NetworkKind::Cpdag };
    let network = Network { kind, nodes: Node::all_of(whole), edges, ..columns(report.n_subsamples > 0) };
    let notes = statements(&network, &report, settings);
    let (n_samples, report) = (whole.n_samples(), Report::Causal(report));
    Ok(Outcome { network, unchosen: Vec::new(), n_samples, account: Vec::new(), survival: Vec::new(), notes, report })
}

/// The arcs from each variable that could confound one of another's links. A link without a direction can do that only
/// in a triangle, since two causes that are not linked would have been given arrows.
fn common_causes(n_variables: usize, links: &Links) -> impl Iterator<Item = Pair> {
    let graph = Graph::new(n_variables, links.keys().copied(), EndMark::Tail);
    links.iter().flat_map(move |(&(a, b), &marks)| {
        let [at_a, at_b] = heads(marks);
        let is_in_triangle = || graph.neighbours(a).any(|third| graph.are_linked(third, b));
        let counts = at_a || at_b || is_in_triangle();
        [(counts && !at_a).then_some((a, b)), (counts && !at_b).then_some((b, a))].into_iter().flatten()
    })
}

/// The strongest first. An arrowhead or, failing that, a circle is at the target.
fn measured(
    table: &Table,
    strata: &Strata,
    links: &Links,
    subsamples: &[Links],
    control: &Control,
) -> Result<Vec<Edge>> {
    let tester = Tester::of_arcs(table, strata, common_causes(table.n_variables(), links));
    let measure = |(&(a, b), &marks): (&Pair, &[EndMark; 2])| {
        control.check()?;
        let share = |agrees: &dyn Fn([EndMark; 2]) -> bool| {
            let count =
                subsamples.iter().filter(|links| links.get(&pair(a, b)).is_some_and(|&marks| agrees(marks))).count();
            (!subsamples.is_empty()).then(|| rounded(count as f64 / subsamples.len() as f64))
        };
        let stability = share(&|other| heads(other) == heads(marks)).filter(|_| heads(marks).contains(&true));
        let (ends, marks) =
            if heads(marks) == [true, false] { ((b, a), [marks[1], marks[0]]) } else { ((a, b), marks) };
        Ok(Edge { marks, stability, selection_frequency: share(&|_| true), p_value: None, ..tester.retest(ends) })
    };
    let mut edges = Spread::AllThreads.if_worthwhile(2000 * links.len()).try_map(links.iter(), measure)?;
    edges.order_by(|a, b| b.weight.abs().total_cmp(&a.weight.abs()));
    Ok(edges)
}

/// Arrows that the knowledge decides would agree whatever the data said, so they do not count.
fn agreement(splits: &[[Links; 2]], knowledge: &Knowledge) -> CausalReport {
    let mut report = CausalReport { n_subsamples: 2 * splits.len(), ..CausalReport::default() };
    let way = |marks: &[EndMark; 2]| Some(heads(*marks)).filter(|[first, second]| first != second);
    for [first, second] in splits {
        let free = first.iter().filter(|&(&(a, b), _)| knowledge.allows(a, b) && knowledge.allows(b, a));
        for (one, other) in free.filter_map(|(pair, marks)| way(marks).zip(way(second.get(pair)?))) {
            report.n_shared_arrows += 1;
            report.n_agreeing += usize::from(one == other);
        }
    }
    report
}

fn columns(has_subsamples: bool) -> Network {
    let mut columns = vec![
        Measure::Weight.column("partial correlation given the direct causes of both ends, and any neighbours that may be causes of both; without a sign if an end has three or more unordered levels"),
        Measure::WeightLow.column("lower limit of the weight's 95% confidence interval"),
        Measure::WeightHigh.column("upper limit of the weight's 95% confidence interval"),
        Measure::PartialCorrelation.column("the weight, where it has a sign"),
    ];
    if has_subsamples {
        columns.push(
            Measure::SelectionFrequency
                .column("share of random halves of the samples that give the link, whatever its direction"),
        );
        columns.push(Measure::Stability.column("share of random halves of the samples that give the same arrow"));
    }
    Network { columns, confidence: has_subsamples.then_some(Measure::SelectionFrequency), ..Network::default() }
}

fn statements(network: &Network, report: &CausalReport, settings: &CausalSettings) -> Vec<Note> {
    let headed = || network.edges.iter().filter(|edge| edge.marks[1] == EndMark::Arrow);
    let (n_arrows, n_stable) = (headed().count(), headed().filter(|edge| !edge.is_unstable).count());
    let mut notes = vec![match (report.n_subsamples, settings.n_subsamples) {
        (0, 0) => Code::Directions.warning("The arrows' stability was not measured, so each is shown as the search gave it."),
        (0, _) => Code::Directions.warning("There are too few samples to halve, so no arrow could be shown to be stable."),
        (count, _) => Code::Directions.note(format!(
            "Of {}, {n_stable} followed from what was known or came up in at least {:.0}% of {count} random halves of the samples.",
            counted(n_arrows, "arrow"),
            100.0 * STABLE
        )),
    }];
    if report.n_shared_arrows > 0 {
        notes.push(Code::Directions.note(format!(
            "Where two separate halves both gave a link an arrow, they pointed the same way {:.0}% of the time ({} of {}); chance would give 50%.",
            100.0 * report.n_agreeing as f64 / report.n_shared_arrows as f64,
            report.n_agreeing,
            report.n_shared_arrows
        )));
    }
    let n_rare = network.edges.iter().filter(|edge| edge.selection_frequency.is_some_and(|share| share < 0.5)).count();
    if 4 * n_rare > network.edges.len() {
        notes.push(Code::Directions.warning(format!(
            "Of {}, {n_rare} came up in fewer than half of the random halves. Those are weak or due to chance.",
            counted(network.edges.len(), "link")
        )));
    }
    notes
}
