//! The built-in gene sets and interactions. `docs/library.md` credits their sources.
//!
//! `scripts/library.js` writes `library.bin`: gzipped lines of tab-separated cells. The first holds the symbols, which
//! the others use by number. Each other line is `set`, a collection, a name and its genes; or `pairs`, a database, a
//! pathway (which may be empty) and stars, separated by commas, whose first gene is paired with each of the rest.
//! Numbers rise, and are written as steps.

mod enrichment;

use std::sync::OnceLock;

use crate::data::prior::{Source, Statement};
use crate::data::{Node, NodeRole, Pair, pair};
use crate::prepare::genes::NameIndex;
use crate::{Error, Result};

pub use enrichment::MAX_FDR;

const LEAST_KNOWN: f64 = 0.25;

static LOADED: OnceLock<Library> = OnceLock::new();

#[derive(Default)]
pub struct Library {
    symbols: Vec<String>,
    sets: Vec<GeneSet>,
    lists: Vec<PairList>,
}

struct GeneSet {
    collection: String,
    name: String,
    genes: Vec<u32>,
}

struct PairList {
    database: String,
    pathway: String,
    stars: Vec<Vec<u32>>,
}

/// The library, in terms of a network's nodes.
pub struct Matched {
    library: &'static Library,
    /// For each symbol.
    node_of: Vec<Option<usize>>,
    /// For each node, whether the library has it.
    pub is_listed: Vec<bool>,
}

impl Library {
    /// The command line has it built in.
    #[cfg(not(target_family = "wasm"))]
    fn get() -> Result<&'static Library> {
        Ok(LOADED.get_or_init(|| Self::parse(include_bytes!("library.bin")).expect("the built-in library is whole")))
    }

    /// The page fetches it when a call first fails for want of it.
    #[cfg(target_family = "wasm")]
    fn get() -> Result<&'static Library> {
        LOADED.get().ok_or(Error::NeedsLibrary)
    }

    pub fn load(compressed: &[u8]) -> Result<()> {
        let damaged = || Error::Input("The library of gene sets arrived damaged. Reload the page.".into());
        let library = Self::parse(compressed).ok_or_else(damaged)?;
        LOADED.get_or_init(|| library);
        Ok(())
    }

    fn parse(compressed: &[u8]) -> Option<Library> {
        let text = std::io::read_to_string(flate2::read::GzDecoder::new(compressed)).ok()?;
        let mut lines = text.lines().map(|line| line.split('\t'));
        let mut library = Library { symbols: lines.next()?.map(Into::into).collect(), ..Library::default() };
        for mut cells in lines {
            let (kind, origin, name, genes) =
                (cells.next()?, cells.next()?.into(), cells.next()?.into(), cells.next()?);
            if kind == "set" {
                library.sets.push(GeneSet { collection: origin, name, genes: numbers(genes)? });
            } else {
                let stars = genes.split(',').map(numbers).collect::<Option<_>>()?;
                library.lists.push(PairList { database: origin, pathway: name, stars });
            }
        }
        Some(library)
    }
}

fn numbers(steps: &str) -> Option<Vec<u32>> {
    let mut number = 0;
    let next = |step: &str| {
        number += step.parse::<u32>().ok()?;
        Some(number)
    };
    steps.split(' ').map(next).collect()
}

impl Matched {
    pub fn new(nodes: &[Node]) -> Result<Matched> {
        static EMPTY: Library = Library { symbols: Vec::new(), sets: Vec::new(), lists: Vec::new() };
        let index = NameIndex::of_nodes(nodes);
        // Other names, such as G1 and X2, match an alias now and then by chance.
        let library = if index.share_of_known_genes()? >= LEAST_KNOWN { Library::get()? } else { &EMPTY };
        let found = index.find_all(&library.symbols)?.into_iter();
        let gene = |node: &usize| nodes[*node].role == NodeRole::Gene;
        let node_of: Vec<Option<usize>> = found.map(|found| Some(found?.variable).filter(gene)).collect();
        let mut is_listed = vec![false; nodes.len()];
        node_of.iter().flatten().for_each(|&node| is_listed[node] = true);
        Ok(Matched { library, node_of, is_listed })
    }

    pub fn n_listed(&self) -> usize {
        self.is_listed.iter().filter(|&&is_listed| is_listed).count()
    }

    fn nodes<'a>(&'a self, genes: &'a [u32]) -> impl Iterator<Item = usize> + 'a {
        genes.iter().filter_map(|&gene| self.node_of[gene as usize])
    }

    fn pairs<'a>(&'a self, list: &'a PairList) -> impl Iterator<Item = Pair> + 'a {
        let stars = list.stars.iter().filter_map(|star| Some((self.node_of[star[0] as usize]?, &star[1..])));
        stars.flat_map(|(centre, rest)| {
            self.nodes(rest).filter(move |&other| other != centre).map(move |other| pair(centre, other))
        })
    }

    /// Each database's name, and its sorted pairs.
    pub fn databases(&self) -> Vec<(String, Vec<Pair>)> {
        let database = |lists: &[PairList]| {
            let mut pairs: Vec<Pair> = lists.iter().flat_map(|list| self.pairs(list)).collect();
            pairs.sort_unstable();
            pairs.dedup();
            (lists[0].database.clone(), pairs)
        };
        self.library.lists.chunk_by(|a, b| a.database == b.database).map(database).collect()
    }

    /// Each database of interactions and each pathway that covers a pair, as a prior.
    pub fn sources(&self) -> Vec<Source> {
        let source = |list: &PairList| {
            let name = if list.pathway.is_empty() { &list.database } else { &list.pathway };
            Source::new(name.clone(), self.pairs(list).map(|(a, b)| Statement::new(a, b, 1.0)).collect())
        };
        self.library.lists.iter().map(source).filter(|source| !source.statements.is_empty()).collect()
    }
}
