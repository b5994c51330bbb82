//! A network's communities as modules: named by enrichment, scored in each sample, and set against the clinical variables.

mod stability;

use std::collections::BTreeMap;

use ndarray::{Array1, Array2};
pub use stability::{USUAL_SUBSAMPLES, module_stability};

use super::scores::{Scores, sum_of};
use crate::analysis::hazards::lone_hazard;
use crate::control::{Control, Spread};
use crate::data::{Edge, Kind, Network, Order, Table, pair};
use crate::explore::{FEWEST_IN_MODULE, members, module_material};
use crate::independence::adjust::plain_columns;
use crate::independence::{adjusted, rounded};
use crate::library::Matched;
use crate::numeric::components::power_iteration;
use crate::numeric::distributions::benjamini_hochberg;
use crate::outcome::{Module, Modules, TraitLink};
use crate::{Result, refuse};

const POWER_STEPS: usize = 40;

/// The measurements in each community that is large enough.
fn genes_of(network: &Network, communities: &[u32]) -> Vec<Vec<usize>> {
    let (mut modules, is_material) = (members(communities), module_material(&network.nodes));
    modules.iter_mut().for_each(|genes| genes.retain(|&gene| is_material[gene]));
    modules.into_iter().take_while(|genes| genes.len() >= FEWEST_IN_MODULE).collect()
}

/// A module's first principal component, once the design is taken out.
struct Component {
    /// Most genes rise with it.
    loadings: Vec<f64>,
    explained: f64,
}

impl Component {
    fn new(adjusted: &Table, genes: &[usize]) -> Component {
        let values = genes.iter().flat_map(|&gene| plain_columns(&adjusted.variables[gene]).swap_remove(0)).collect();
        let values =
            Array2::from_shape_vec((genes.len(), adjusted.n_samples()), values).expect("each gene has every sample");
        // Unequal, so that a module of opposites does not start at nothing.
        let start = Array1::from_shape_fn(genes.len(), |gene| 1.0 + gene as f64 / genes.len() as f64);
        let (loadings, variance) = power_iteration(&values, values.ncols() as f64, start, POWER_STEPS);
        Component { loadings: (&loadings * loadings.sum().signum()).to_vec(), explained: variance / genes.len() as f64 }
    }
}

fn scored(table: &Table, modules: &[Vec<usize>]) -> (Vec<Component>, Scores) {
    let adjusted = adjusted(table);
    let components = Spread::AllThreads.map(modules.iter(), |genes| Component::new(&adjusted, genes));
    let score = |(genes, component): (&Vec<usize>, &Component)| {
        sum_of(table, genes.iter().copied().zip(component.loadings.iter().copied()))
    };
    let others = traits_of(table, modules).into_iter().map(|node| table.variables[node].clone());
    let scores = Scores::new(table, "Module", modules.iter().zip(&components).map(score), others);
    (components, scores)
}

/// The clinical variables that are in no module.
fn traits_of(table: &Table, modules: &[Vec<usize>]) -> Vec<usize> {
    let is_trait = |&node: &usize| !table.variables[node].is_gene && !modules.iter().any(|genes| genes.contains(&node));
    (0..table.n_variables()).filter(is_trait).collect()
}

/// Each sample's score for each module, and its clinical variables. These are sample-level data.
pub fn module_scores(table: &Table, network: &Network, communities: &[u32]) -> Result<Table> {
    network.require_variables_of(table)?;
    Ok(scored(table, &genes_of(network, communities)).1.table)
}

/// A table of one module's score and one clinical variable.
pub fn score_beside(table: &Table, genes: Vec<usize>, variable: usize) -> Result<Table> {
    let is_measured = |&gene: &usize| table.variables.get(gene).is_some_and(|gene| gene.kind() == Kind::Continuous);
    let Some(other) = table.variables.get(variable).filter(|_| genes.iter().all(is_measured)) else {
        refuse!("The table no longer has the variables of this network. Learn it again.")
    };
    let mut scores = scored(table, &[genes]).1.table;
    scores.variables.truncate(1);
    scores.variables[0].name = "Module score".into();
    scores.variables.push(other.clone());
    Ok(scores)
}

pub fn find_modules(
    table: &Table,
    network: &Network,
    communities: &[u32],
    library: &Matched,
    control: &Control,
) -> Result<Modules> {
    network.require_variables_of(table)?;
    control.stage("Naming and scoring the modules", 1);
    let genes = genes_of(network, communities);
    let (components, scores) = scored(table, &genes);
    let traits = trait_links(&scores, &traits_of(table, &genes), control)?;
    let parts = genes.iter().zip(components).zip(library.enrichment(&genes)).zip(traits).zip(1..);
    let modules = parts.map(|((((genes, component), terms), traits), number)| {
        let mut order: Vec<(f64, usize)> =
            component.loadings.into_iter().map(rounded).zip(genes.iter().copied()).collect();
        order.order_by(|a, b| b.0.abs().total_cmp(&a.0.abs()));
        Module {
            number,
            genes: order.into_iter().map(|(_, gene)| gene).collect(),
            explained: rounded(component.explained),
            terms,
            traits,
        }
    });
    Ok(Modules { modules: modules.collect(), links: links(network, communities, &genes), n_listed: library.n_listed() })
}

fn trait_links(scores: &Scores, nodes: &[usize], control: &Control) -> Result<Vec<Vec<TraitLink>>> {
    if nodes.is_empty() || scores.n_scores == 0 {
        return Ok(vec![Vec::new(); scores.n_scores]);
    }
    let link = |edge: &Edge| -> Result<TraitLink> {
        let hazard = lone_hazard(&scores.table, edge.target, edge.source, control)?;
        let highest = (0..edge.effects.len()).max_by(|&a, &b| edge.effects[a].total_cmp(&edge.effects[b]));
        let p_value = hazard.as_ref().map(|hazard| hazard.p_value).or(edge.p_value).unwrap_or(1.0);
        Ok(TraitLink {
            node: nodes[edge.target - scores.n_scores],
            weight: edge.weight,
            sign: edge.sign,
            highest,
            hazard,
            p_value,
            fdr: 1.0,
        })
    };
    let mut links: Vec<TraitLink> = scores.associations(control)?.iter().flatten().map(link).collect::<Result<_>>()?;
    let fdrs = benjamini_hochberg(&links.iter().map(|link| link.p_value).collect::<Vec<_>>());
    links.iter_mut().zip(fdrs).for_each(|(link, fdr)| link.fdr = rounded(fdr));
    let ranked = |links: &mut [TraitLink]| {
        links.order_by(|a, b| a.p_value.total_cmp(&b.p_value));
        links.to_vec()
    };
    Ok(links.chunks_mut(nodes.len()).map(ranked).collect())
}

fn links(network: &Network, communities: &[u32], modules: &[Vec<usize>]) -> Vec<[usize; 3]> {
    let mut counts = BTreeMap::new();
    for (a, b) in
        network.edges.iter().map(|edge| pair(communities[edge.source] as usize, communities[edge.target] as usize))
    {
        if a > 0 && a != b && b <= modules.len() {
            *counts.entry((a, b)).or_default() += 1;
        }
    }
    let mut links: Vec<[usize; 3]> = counts.into_iter().map(|((a, b), count)| [a, b, count]).collect();
    let closeness =
        |&[a, b, count]: &[usize; 3]| count as f64 / ((modules[a - 1].len() * modules[b - 1].len()) as f64).sqrt();
    links.order_by(|a, b| closeness(b).total_cmp(&closeness(a)));
    links
}
