//! Tables that give the gene of each probe, such as GEO's platform files.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::read::names::{
    has_p_values, is_annotation_heading, is_gene_accession, is_gene_heading, is_identifier_heading, is_symbol_heading,
    squash,
};
use crate::read::{File, Row, Rows, is_missing, listed};
use crate::{Result, refuse};

/// The probes are looked for in this many columns at the left.
const PROBE_COLUMNS: usize = 16;

/// A column of probes or accessions, a column of symbols, and nothing that was measured.
pub fn is_probe_map(rows: &Rows) -> bool {
    let mut table = rows.table();
    let Some(header) = table.next() else { return false };
    let body: Vec<&Row> = table.take(200).collect();
    let most = |test: &dyn Fn(&Row) -> bool| body.iter().filter(|row| test(row)).count() * 2 > body.len();
    let first = header.cell(0);
    let holds_accessions = |column: usize| most(&|row| is_gene_accession(&row.cell(column).to_lowercase()));
    // Beside a microRNA, a gene is its target.
    let has_targets = most(&|row| row.cell(0).starts_with("hsa-") && !row.cell(1).starts_with("MIR"));
    let lists_micrornas = squash(first).starts_with("mirna") || has_targets;
    if lists_micrornas || has_p_values(header.cells()) {
        return false;
    }
    if header.width() == 2 && is_symbol_heading(first) && holds_accessions(1) {
        return !holds_accessions(0);
    }
    if header.width() == 2 && holds_accessions(0) {
        return !holds_accessions(1) && !most(&|row| rows.decimal.number(row.cell(1)).is_some());
    }
    let is_measured = |&column: &usize| {
        !is_annotation_heading(header.cell(column))
            && !is_identifier_heading(header.cell(column))
            && most(&|row| rows.decimal.number(row.cell(column)).is_some())
    };
    let has_probes =
        !is_symbol_heading(first) && (is_gene_heading(first) || squash(first) == "id" || holds_accessions(0));
    let has_measurements = (1..header.width()).filter(is_measured).count() * 3 > header.width();
    has_probes && header.cells().skip(1).any(is_symbol_heading) && !has_measurements
}

/// The symbol of each of `probes` that stands for exactly one gene. `None` if the file holds none of them.
pub fn read(file: &File, sheet: Option<&str>, probes: &FxHashSet<&str>) -> Result<Option<FxHashMap<String, String>>> {
    let first = file.first_rows(sheet)?;
    let Some(header) = first.table().next() else { refuse!("{} is empty.", file.name) };
    let heading = |test: &dyn Fn(&str) -> bool| header.cells().skip(1).position(test).map(|column| column + 1);
    let symbols = heading(&|name| squash(name).contains("symbol")).or(heading(&is_symbol_heading));
    let symbols = match symbols {
        Some(column) => column,
        None if header.width() == 2 => usize::from(!is_symbol_heading(header.cell(0))),
        None => refuse!(
            "{} has no column of gene symbols. Head one of them \"Gene Symbol\"; its columns are {}.",
            file.name,
            listed(header.cells(), 8)
        ),
    };
    let is_assignment = squash(header.cell(symbols)) == "geneassignment";
    let mut maps = vec![FxHashMap::<String, Option<String>>::default(); PROBE_COLUMNS];
    file.each_row(sheet, |row| {
        let symbol = single_symbol(row.cell(symbols), is_assignment);
        for (column, map) in maps.iter_mut().enumerate().filter(|&(column, _)| column != symbols) {
            if let Some(probe) =
                [row.cell(column), unversioned(row.cell(column))].into_iter().find(|probe| probes.contains(probe))
            {
                let known = map.entry(probe.into()).or_insert_with(|| symbol.map(Into::into));
                if known.as_deref() != symbol {
                    *known = None;
                }
            }
        }
        Ok(())
    })?;
    let best = maps.into_iter().rev().max_by_key(FxHashMap::len).filter(|map| !map.is_empty());
    Ok(best.map(|map| map.into_iter().filter_map(|(probe, symbol)| Some((probe, symbol?))).collect()))
}

/// An Ensembl identifier without its version, which differs between releases.
pub fn unversioned(name: &str) -> &str {
    name.split_once('.').filter(|(stem, _)| stem.starts_with("ENS")).map_or(name, |(stem, _)| stem)
}

/// Affymetrix separates genes by `///`, and the parts of a gene's assignment by `//`.
fn single_symbol(cell: &str, is_assignment: bool) -> Option<&str> {
    let genes = cell.split("///").map(|gene| if is_assignment { gene.split("//").nth(1).unwrap_or("") } else { gene });
    let mut symbols = genes.flat_map(|gene| gene.split([',', ';'])).map(str::trim).filter(|symbol| !is_missing(symbol));
    let first = symbols.next()?;
    symbols.all(|other| other == first).then_some(first)
}
