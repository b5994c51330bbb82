//! Runs, and the data behind them.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{Reply, work};
use edgewise::analysis::verdict::verdict;
use edgewise::analysis::{Analysis, Fingerprint, Run, evidence, posterior};
use edgewise::data::{Edge, Network, Node};
use edgewise::explore::{PairPlot, StrongestPairs, strongest_correlations};
use edgewise::outcome::Verdict;
use edgewise::prepare::genes::NameIndex;
use edgewise::project::{Project, View};

#[wasm_bindgen]
pub fn empty_project() -> Reply<Project> {
    work(|_, _| Ok(Project::new(Analysis::default())))
}

#[derive(Serialize, Tsify)]
pub struct NewRun {
    run: Run,
    view: View,
}

/// Learns a network, and gives it with what the page needs to show and keep it.
#[wasm_bindgen]
pub fn learn_run(id: u32, analysis: Ts<Analysis>) -> Reply<NewRun> {
    let analysis = analysis.to_rust()?;
    work(|workspace, control| {
        let outcome = analysis.learn_unconfirmed(workspace, control)?;
        let run = Run::new(id, &analysis, outcome, workspace)?;
        Ok(NewRun { view: View::opening(&run), run })
    })
}

#[derive(Serialize, Tsify)]
pub struct Checked {
    confirmed: Option<posterior::Confirmed>,
}

/// What [`learn_run`] leaves for later, where it states no number of false edges.
#[wasm_bindgen]
pub fn confirm_run(analysis: Ts<Analysis>) -> Reply<Checked> {
    let analysis = analysis.to_rust()?;
    work(|workspace, control| {
        Ok(Checked { confirmed: posterior::confirm(&*workspace.table(&analysis, control)?, analysis.seed, control)? })
    })
}

#[wasm_bindgen]
pub fn fingerprint(name: &str) -> Reply<Fingerprint> {
    work(|workspace, _| Fingerprint::of_file(&*workspace.files.get(name)?))
}

#[derive(Serialize, Tsify)]
pub struct Judged {
    verdict: Option<Verdict>,
}

/// A network against the reference of `analysis`, which may have been added since the run.
#[wasm_bindgen]
pub fn judge(analysis: Ts<Analysis>, network: Ts<Network>) -> Reply<Judged> {
    let (analysis, network) = (analysis.to_rust()?, network.to_rust()?);
    work(|workspace, _| Ok(Judged { verdict: verdict(workspace, &analysis, &network)? }))
}

#[derive(Serialize, Tsify)]
pub struct Counterparts {
    names: Vec<String>,
}

/// The name that each of `second` goes by in `first`, or else its own. No two get the same name.
#[wasm_bindgen]
pub fn counterparts(first: Vec<Ts<Node>>, second: Vec<Ts<Node>>) -> Reply<Counterparts> {
    let read = |nodes: Vec<Ts<Node>>| nodes.iter().map(Ts::to_rust).collect::<Result<Vec<_>, _>>();
    let (first, second) = (read(first)?, read(second)?);
    work(|_, _| {
        let own: Vec<&String> = second.iter().map(|node| &node.name).collect();
        let mut taken: rustc_hash::FxHashSet<&String> = own.iter().copied().collect();
        let names = second.iter().zip(NameIndex::of_nodes(&first).find_all(&own)?).map(|(node, found)| {
            // A clinical column such as ER is not the gene that has this alias.
            let other = found.map(|found| &first[found.variable]).filter(|other| other.role == node.role);
            other.filter(|other| taken.insert(&other.name)).unwrap_or(node).name.clone()
        });
        Ok(Counterparts { names: names.collect() })
    })
}

#[derive(Serialize, Tsify)]
pub struct PairEvidence {
    plot: PairPlot,
    /// The samples that it leaves out.
    n_imputed: usize,
    /// Whether each dot is a subject.
    is_of_means: bool,
}

#[wasm_bindgen]
pub fn pair_plot(analysis: Ts<Analysis>, source: &str, target: &str) -> Reply<PairEvidence> {
    let analysis = analysis.to_rust()?;
    work(|workspace, control| {
        let (table, names) = (workspace.table(&analysis, control)?, [source, target]);
        let n_imputed = table.n_samples() - evidence::observed_rows(&table, names).len();
        Ok(PairEvidence {
            plot: evidence::pair_plot(&table, names)?,
            n_imputed,
            is_of_means: evidence::is_of_means(&table, names)?,
        })
    })
}

/// A pair's test given its neighbours in a network, whether or not it is an edge.
#[wasm_bindgen]
pub fn look_up_pair(analysis: Ts<Analysis>, network: Ts<Network>, source: usize, target: usize) -> Reply<Edge> {
    let (analysis, network) = (analysis.to_rust()?, network.to_rust()?);
    work(|workspace, control| {
        posterior::look_up(&*workspace.table(&analysis, control)?, &network, (source, target), control)
    })
}

#[wasm_bindgen]
pub fn correlations(analysis: Ts<Analysis>, count: usize) -> Reply<StrongestPairs> {
    let analysis = analysis.to_rust()?;
    work(|workspace, control| strongest_correlations(&*workspace.table(&analysis, control)?, count, control))
}
