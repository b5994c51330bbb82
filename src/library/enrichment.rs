//! The gene sets that a module has more than its share of, by the hypergeometric test against the analysed genes.

use statrs::distribution::{DiscreteCDF, Hypergeometric};

use super::Matched;
use crate::data::Order;
use crate::independence::rounded;
use crate::numeric::distributions::benjamini_hochberg_among;
use crate::outcome::EnrichedTerm;

pub const MAX_FDR: f64 = 0.01;
/// A set is tested if it has this many of the analysed genes, and reported if a module has as many of them.
const FEWEST_GENES: usize = 3;
const MOST_TERMS: usize = 25;
/// Every atlas has its own dividing cells, which would fill the list.
const MOST_CELL_TYPES: usize = 2;
const CELL_TYPES: &str = "Cell type";
/// The collections whose terms make the plainest names come first.
const NAMING_ORDER: [&str; 5] = ["Hallmark", "GO process", "Reactome", "WikiPathways", CELL_TYPES];
/// A plainer term names a module if its log p-value is at least this share of the best one's.
const NEARLY_AS_GOOD: f64 = 0.6;

impl Matched {
    /// Each module's terms, with an FDR over all modules and terms. The one that names it comes first, then the surest.
    pub fn enrichment(&self, modules: &[Vec<usize>]) -> Vec<Vec<EnrichedTerm>> {
        let mut module_of = vec![None; self.is_listed.len()];
        let mut sizes = vec![0; modules.len()];
        for (module, genes) in modules.iter().enumerate() {
            for &gene in genes.iter().filter(|&&gene| self.is_listed[gene]) {
                (module_of[gene], sizes[module]) = (Some(module), sizes[module] + 1);
            }
        }
        let (n_analysed, mut n_tests, mut found) = (self.n_listed() as u64, 0, Vec::new());
        for set in &self.library.sets {
            let mut members: Vec<(Option<usize>, usize)> =
                self.nodes(&set.genes).map(|gene| (module_of[gene], gene)).collect();
            members.sort_unstable();
            members.dedup();
            n_tests += if members.len() >= FEWEST_GENES { modules.len() } else { 0 };
            for shared in members.chunk_by(|a, b| a.0 == b.0).filter(|shared| shared.len() >= FEWEST_GENES) {
                let Some(module) = shared[0].0 else { continue };
                let (n_shared, n_members) = (shared.len() as u64, members.len() as u64);
                if n_shared * n_analysed > n_members * sizes[module] {
                    let chance =
                        Hypergeometric::new(n_analysed, n_members, sizes[module]).expect("both are among the genes");
                    let genes: Vec<usize> = shared.iter().map(|&(_, gene)| gene).collect();
                    found.push((module, set, genes, members.len(), chance.sf(n_shared - 1)));
                }
            }
        }
        let fdrs = benjamini_hochberg_among(&found.iter().map(|found| found.4).collect::<Vec<_>>(), n_tests);
        let mut terms = vec![Vec::new(); modules.len()];
        for ((module, set, genes, n_analysed, p_value), fdr) in
            found.into_iter().zip(fdrs).filter(|(_, fdr)| *fdr < MAX_FDR)
        {
            let (name, collection) = (set.name.clone(), set.collection.clone());
            terms[module].push(EnrichedTerm {
                name,
                collection,
                genes,
                n_analysed,
                p_value: rounded(p_value),
                fdr: rounded(fdr),
            });
        }
        terms.into_iter().zip(sizes).map(|(terms, size)| ranked(terms, size)).collect()
    }
}

fn ranked(mut terms: Vec<EnrichedTerm>, n_genes: u64) -> Vec<EnrichedTerm> {
    terms.order_by(|a, b| a.p_value.total_cmp(&b.p_value));
    // Of hundreds of cell types from every organ, some overlap almost any module a little.
    if terms.iter().all(|term| term.collection == CELL_TYPES) {
        terms.retain(|term| 2 * term.genes.len() as u64 >= n_genes);
    }
    // Cell types are named after an atlas's tissue, so they set no standard for the others.
    let best = terms.iter().find(|term| term.collection != CELL_TYPES).or(terms.first());
    let enough = best.map_or(0.0, |best| libm::pow(best.p_value, NEARLY_AS_GOOD));
    let naming =
        |collection: &&str| terms.iter().position(|term| term.collection == *collection && term.p_value <= enough);
    if let Some(at) = NAMING_ORDER.iter().find_map(naming) {
        terms[..=at].rotate_right(1);
    }
    let mut n_cell_types = 0;
    terms.retain(|term| {
        n_cell_types += usize::from(term.collection == CELL_TYPES);
        term.collection != CELL_TYPES || n_cell_types <= MOST_CELL_TYPES
    });
    terms.truncate(MOST_TERMS);
    terms
}
