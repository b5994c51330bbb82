//! Human gene symbols, identifiers and aliases, from Bioconductor's org.Hs.eg.db 3.16 (Artistic-2.0).
//!
//! `scripts/identifiers.js` writes `identifiers.bin`: four gzipped lines with one tab-separated cell per
//! gene. They hold the Entrez number (as a step from the one before), the Ensembl gene numbers, the Ensembl
//! protein numbers, and the symbol followed by the aliases that no other gene has.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::spelling::{Identifier, fold};
use crate::{Error, Result};

/// A gene's Entrez number.
pub type Gene = u32;

static LOADED: OnceLock<Identifiers> = OnceLock::new();

#[derive(Default)]
pub struct Identifiers {
    ensembl: FxHashMap<Identifier, Gene>,
    symbols: FxHashMap<String, Gene>,
    /// `None` for aliases of different genes that differ only in punctuation.
    aliases: FxHashMap<String, Option<Gene>>,
}

impl Identifiers {
    /// The command line has the table built in.
    #[cfg(not(target_family = "wasm"))]
    pub fn get() -> Result<&'static Identifiers> {
        Ok(LOADED.get_or_init(|| Self::parse(include_bytes!("identifiers.bin")).expect("the built-in table is whole")))
    }

    /// The page fetches the table when a call first fails for want of it.
    #[cfg(target_family = "wasm")]
    pub fn get() -> Result<&'static Identifiers> {
        LOADED.get().ok_or(Error::NeedsIdentifiers)
    }

    pub fn load(compressed: &[u8]) -> Result<()> {
        let damaged = || Error::Input("The table of gene identifiers arrived damaged. Reload the page.".into());
        let table = Self::parse(compressed).ok_or_else(damaged)?;
        LOADED.get_or_init(|| table);
        Ok(())
    }

    fn parse(compressed: &[u8]) -> Option<Identifiers> {
        let text = std::io::read_to_string(flate2::read::GzDecoder::new(compressed)).ok()?;
        let mut lines = text.lines().map(|line| line.split('\t'));
        let [steps, mut genes, mut proteins, mut names] = [lines.next()?, lines.next()?, lines.next()?, lines.next()?];
        let mut table = Identifiers::default();
        let mut gene = 0;
        for step in steps {
            gene += step.parse::<Gene>().ok()?;
            for number in genes.next()?.split_terminator(' ') {
                table.ensembl.insert(Identifier::EnsemblGene(number.parse().ok()?), gene);
            }
            for number in proteins.next()?.split_terminator(' ') {
                table.ensembl.insert(Identifier::EnsemblProtein(number.parse().ok()?), gene);
            }
            let mut names = names.next()?.split(' ');
            if let Some(symbol) = names.next().filter(|symbol| !symbol.is_empty()) {
                table.symbols.entry(fold(symbol)).or_insert(gene);
            }
            for alias in names {
                let owner = table.aliases.entry(fold(alias)).or_insert(Some(gene));
                *owner = owner.filter(|&other| other == gene);
            }
        }
        Some(table)
    }

    pub fn by_identifier(&self, identifier: Identifier) -> Option<Gene> {
        match identifier {
            Identifier::Entrez(gene) => Some(gene),
            _ => self.ensembl.get(&identifier).copied(),
        }
    }

    /// Takes a folded name, as does [`Self::by_alias`].
    pub fn by_symbol(&self, symbol: &str) -> Option<Gene> {
        self.symbols.get(symbol).copied().or_else(|| symbol.strip_prefix("LOC")?.parse().ok())
    }

    pub fn by_alias(&self, alias: &str) -> Option<Gene> {
        *self.aliases.get(alias)?
    }
}
