//! Builds a grid as the rows stream past.

use rustc_hash::FxHashMap;

use super::{Cell, Grid, GridRow, Text};
use crate::Result;
use crate::read::{Format, Row, Rows, geo, is_missing, limits};

/// The start of the table and its decimal mark are judged from this many rows, or cells.
const JUDGED_ROWS: usize = 300;
const JUDGED_CELLS: usize = 200_000;
/// A column that repeats so few values holds codes, such as `3,4` for two grades or two boxes ticked on a form.
const MOST_CODES: usize = 10;

pub struct GridBuilder<'a> {
    name: &'a str,
    grid: Grid,
    /// The first rows, until there are enough to say where the table starts.
    pending: Option<Vec<Row>>,
    pending_rows: usize,
    pending_cells: usize,
    interned: FxHashMap<Box<str>, Cell>,
    n_rows: usize,
    n_cells: u64,
    text_bytes: u64,
}

impl<'a> GridBuilder<'a> {
    pub fn new(name: &'a str, delimiter: Option<u8>) -> Self {
        let texts = vec![Text::missing()];
        GridBuilder {
            name,
            grid: Grid { delimiter, texts, ..Grid::default() },
            pending: Some(Vec::new()),
            pending_rows: 0,
            pending_cells: 0,
            interned: FxHashMap::default(),
            n_rows: 0,
            n_cells: 0,
            text_bytes: 0,
        }
    }

    pub fn push(&mut self, row: &Row) -> Result<()> {
        self.check_limits(row)?;
        let Some(pending) = &mut self.pending else {
            self.append(row);
            return Ok(());
        };
        pending.push(row.clone());
        self.text_bytes += (row.record.as_slice().len() + 8 * row.n_cells()) as u64;
        if !row.is_comment() {
            self.pending_rows += 1;
            self.pending_cells += row.n_cells();
        }
        if self.pending_rows >= JUDGED_ROWS || (self.pending_cells >= JUDGED_CELLS && self.pending_rows >= 12) {
            self.start_table();
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Grid> {
        self.start_table();
        for (spelling, cell) in self.interned {
            self.grid.texts[cell.text_index().expect("only texts are interned")].spelling = spelling;
        }
        read_departing_columns(&mut self.grid);
        read_not_profiled(&mut self.grid);
        Ok(self.grid)
    }

    fn check_limits(&mut self, row: &Row) -> Result<()> {
        self.n_rows += 1;
        self.n_cells += row.n_cells() as u64;
        if self.text_bytes > limits::DOCUMENT_BYTES {
            return Err(limits::too_large(self.name, limits::DOCUMENT_BYTES, " of text that is not numbers"));
        }
        let sizes = [
            (self.n_rows as u64, limits::ROWS_OR_COLUMNS as u64, "rows"),
            (row.n_cells() as u64, limits::ROWS_OR_COLUMNS as u64, "columns"),
            (self.n_cells, limits::CELLS, "cells"),
            (self.interned.len() as u64, limits::DISTINCT_TEXTS as u64, "different cells of text"),
        ];
        match sizes.into_iter().find(|(size, limit, _)| size > limit) {
            Some((_, limit, what)) => Err(limits::exceeded(self.name, limit, what)),
            None => Ok(()),
        }
    }

    fn start_table(&mut self) {
        let Some(rows) = self.pending.take() else { return };
        let top = Rows::judged(rows, self.grid.delimiter);
        self.grid.decimal = top.decimal;
        self.grid.declared = Format::declared_by(&top.rows);
        let start = self.grid.declared.and_then(|format| format.table_start(&top.rows));
        let start = start.unwrap_or_else(|| top.table_start()).min(top.rows.len());
        let mut preamble = top.rows;
        let table = preamble.split_off(start);
        self.grid.first = table.first().cloned().unwrap_or_default();
        table.iter().for_each(|row| self.append(row));
        for (line, texts) in geo::characteristics(&preamble) {
            let cells = texts.iter().map(|text| self.cell(text)).collect();
            self.grid.annotations.push(GridRow { line, after_blank: false, cells });
        }
        for row in preamble
            .iter()
            .filter(|row| self.grid.declared.is_none() && row.labels_columns_of(&self.grid.first))
            .collect::<Vec<_>>()
        {
            let name = Some(row.cell(0)).filter(|&name| !name.is_empty() && name != self.grid.first.cell(0));
            let cells =
                [name.unwrap_or("Group")].into_iter().chain(row.cells().skip(1)).map(|text| self.cell(text)).collect();
            self.grid.annotations.push(GridRow { line: row.line, after_blank: false, cells });
        }
        self.grid.preamble = preamble;
    }

    fn append(&mut self, row: &Row) {
        // A sample may be called "#12": only a row that leaves the table's shape is a comment.
        let is_shaped =
            || row.n_filled() > 1 && (self.grid.delimiter.is_none() || row.n_cells() >= self.grid.first.width());
        if !self.grid.rows.is_empty() && row.is_comment() && !is_shaped() {
            return;
        }
        let mut cells = Vec::with_capacity(row.n_cells());
        cells.push(self.text(row.cell(0)));
        cells.extend(row.cells().skip(1).map(|text| self.cell(text)));
        self.grid.rows.push(GridRow { line: row.line, after_blank: row.after_blank, cells: cells.into() });
    }

    #[inline]
    fn cell(&mut self, text: &str) -> Cell {
        let keeps_spelling = match text.as_bytes() {
            [b'0', second, ..] => second.is_ascii_digit(),
            [.., b',' | b'.', _, _, _] if text.len() <= 8 && self.grid.decimal.has_other_mark(text) => true,
            digits => digits.len() > 15 && digits.iter().all(u8::is_ascii_digit),
        };
        match self.grid.decimal.number(text) {
            Some(number) if !keeps_spelling => Cell(number.to_bits()),
            _ => self.text(text),
        }
    }

    fn text(&mut self, text: &str) -> Cell {
        if text.is_empty() {
            return Cell::EMPTY;
        }
        if let Some(&cell) = self.interned.get(text) {
            return cell;
        }
        let cell = Cell::text(self.grid.texts.len());
        let number = self.grid.decimal.number(text);
        self.grid.texts.push(Text { number, is_missing: number.is_none() && is_missing(text), ..Text::default() });
        self.interned.insert(text.into(), cell);
        self.text_bytes += text.len() as u64;
        cell
    }
}

/// Reads the columns that have the other decimal mark again. Texts are shared between columns, so these get copies.
fn read_departing_columns(Grid { rows, texts, decimal, departing_columns, .. }: &mut Grid) {
    let text_votes: Vec<i32> = texts.iter().map(|text| decimal.vote_for_other_mark(&text.spelling)).collect();
    if !text_votes.contains(&1) {
        return;
    }
    // Each column's votes, and its first few distinct cells.
    let mut columns: Vec<(i32, Vec<u64>)> = Vec::new();
    for row in rows.iter().skip(1) {
        columns.resize(columns.len().max(row.cells.len()), (0, Vec::new()));
        for (cell, (votes, distinct)) in row.cells.iter().zip(&mut columns) {
            *votes += cell.text_index().map_or(0, |index| text_votes[index]);
            if distinct.len() <= MOST_CODES && !distinct.contains(&cell.0) {
                distinct.push(cell.0);
            }
        }
    }
    let are_codes = |distinct: &[u64]| distinct.len() <= MOST_CODES && 2 * distinct.len() < rows.len();
    let departs: Vec<bool> = columns.iter().map(|(votes, distinct)| *votes > 0 && !are_codes(distinct)).collect();
    let mut copies = FxHashMap::default();
    for (cell, _) in rows.iter_mut().flat_map(|row| row.cells.iter_mut().zip(&departs)).filter(|(_, departs)| **departs)
    {
        let Some(index) = cell.text_index().filter(|&index| decimal.has_other_mark(&texts[index].spelling)) else {
            continue;
        };
        *cell = *copies.entry(index).or_insert_with(|| {
            let Text { spelling, is_missing, .. } = &texts[index];
            texts.push(Text {
                number: decimal.number_with_either_mark(spelling),
                spelling: spelling.clone(),
                is_missing: *is_missing,
            });
            Cell::text(texts.len() - 1)
        });
    }
    *departing_columns = (0..departs.len()).filter(|&column| departs[column]).collect();
}

/// cBioPortal's downloads write NP for "not profiled". Anywhere else it may be a level, or a gene.
fn read_not_profiled(grid: &mut Grid) {
    if ["STUDY_ID", "SAMPLE_ID"].contains(&grid.first.cell(0)) {
        grid.texts.iter_mut().filter(|text| &*text.spelling == "NP").for_each(|text| text.is_missing = true);
    }
}
