//! Rows of cells, whatever dialect or workbook they came from.

use csv::StringRecord;
use rustc_hash::FxHashSet;

use super::Decimal;

/// The decimal mark is judged from at most this many cells.
const JUDGED_NUMBERS: usize = 50_000;

/// A row with at least one cell that is not empty.
#[derive(Debug, Clone, Default)]
pub struct Row {
    /// The line of the text or the row of the sheet, from 1, for messages.
    pub line: usize,
    /// Whether one or more empty rows come just before this one.
    pub after_blank: bool,
    pub(super) record: StringRecord,
}

impl Row {
    /// The trimmed cell, which is empty past the row's end.
    pub fn cell(&self, column: usize) -> &str {
        self.record.get(column).map_or("", trim)
    }

    /// The trimmed cells, empty ones too.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator {
        (0..self.record.len()).map(|column| self.cell(column))
    }

    /// The number of cells, empty ones too.
    pub fn n_cells(&self) -> usize {
        self.record.len()
    }

    /// The number of cells up to the last that is not empty.
    pub fn width(&self) -> usize {
        self.cells().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    pub fn n_filled(&self) -> usize {
        self.cells().filter(|cell| !cell.is_empty()).count()
    }

    fn n_distinct(&self) -> usize {
        self.cells().filter(|cell| !cell.is_empty()).collect::<FxHashSet<_>>().len()
    }

    /// Whether it sorts most of a header's columns into a few groups, as `Group,KO,KO,WT,WT` does.
    pub(super) fn labels_columns_of(&self, header: &Row) -> bool {
        let labels: Vec<&str> = self.cells().skip(1).filter(|cell| !cell.is_empty()).collect();
        let n_groups = labels.iter().collect::<FxHashSet<_>>().len();
        !self.is_comment() && 2 * labels.len() > header.width() && (2..=labels.len() / 3).contains(&n_groups)
    }

    /// Whether it starts with `#`, `!`, `^`, `//` or Markdown's code fence. Some formats mark their header in this way.
    pub fn is_comment(&self) -> bool {
        let first = self.cell(0);
        (first.starts_with(['#', '!', '^']) && !super::is_missing(first))
            || first.starts_with("//")
            || first.starts_with("```")
    }
}

#[inline]
fn trim(cell: &str) -> &str {
    match cell.as_bytes() {
        // An apostrophe keeps a spreadsheet from running what follows as a formula.
        [b'\'', b'=' | b'+' | b'-' | b'@', ..] if !cell[1..].ends_with('\'') => cell[1..].trim_end(),
        [first, .., last] if first.is_ascii_graphic() && last.is_ascii_graphic() => cell,
        _ => cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')),
    }
}

/// The rows of a file that are not empty, titles and comments included.
#[derive(Debug, Clone, Default)]
pub struct Rows {
    pub rows: Vec<Row>,
    /// Parses this file's numbers.
    pub decimal: Decimal,
    /// A space stands for any run of blanks. Sheets, and text with one column, give a tab.
    pub delimiter: u8,
}

impl Rows {
    /// Judges the decimal mark from the rows themselves. A sheet has no delimiter.
    pub(super) fn judged(rows: Vec<Row>, delimiter: Option<u8>) -> Rows {
        // The first row may name its columns by numbers.
        let data = rows.iter().filter(|row| !row.is_comment()).skip(usize::from(rows.len() > 2));
        let is_numeric =
            |cell: &str| cell.ends_with(|c: char| c.is_ascii_digit()) && !cell.starts_with(char::is_alphabetic);
        let cells = data.flat_map(|row| row.cells().enumerate()).filter(|(_, cell)| is_numeric(cell));
        Rows {
            decimal: Decimal::guess(cells.take(JUDGED_NUMBERS), delimiter),
            rows,
            delimiter: delimiter.unwrap_or(b'\t'),
        }
    }

    /// The index of the table's first row, usually its header: titles and comments lie above it. A comment
    /// counts as the header if it is as wide as the table and the row below it holds numbers that it does not.
    pub fn table_start(&self) -> usize {
        let mut filled: Vec<usize> =
            self.rows.iter().filter(|row| !row.is_comment()).take(200).map(Row::n_filled).collect();
        filled.sort_unstable();
        let usual = filled.get(filled.len() / 2).copied().unwrap_or(0);
        let is_title = |index: usize| {
            let row = &self.rows[index];
            let below = self.rows.get(index + 1);
            // R leaves the cell above the row names empty, or out.
            let is_corner = usual == 2 && row.cell(0).is_empty();
            let is_sparse = row.n_filled() * 2 <= usual && row.n_filled() + 1 < usual.max(3) && !is_corner;
            let stands_apart = below.is_some_and(|below| below.after_blank && below.n_filled() > row.n_filled() + 1);
            let is_outdone = below.filter(|_| self.is_header(index + 1)).is_some_and(|below| {
                let spared = usize::from(usual > 3 || row.cell(0).is_empty());
                // Group labels, or a title with commas in it, name fewer columns. "Samples,40" stands above a gap.
                below.n_filled() > row.n_distinct() + spared || (below.after_blank && self.n_numbers(row) > 0)
            });
            let is_labelled = row.cell(0).ends_with(':') && row.n_filled() < usual;
            is_sparse || stands_apart || is_outdone || is_labelled
        };
        let start = (0..self.rows.len()).find(|&index| !self.rows[index].is_comment() && !is_title(index)).unwrap_or(0);
        match (start.checked_sub(1).map(|above| &self.rows[above]), self.rows.get(start)) {
            (Some(above), Some(first))
                if above.cell(0).starts_with('#')
                    && above.n_filled() == first.n_cells()
                    && above.n_filled() > 1
                    && self.n_numbers(above) == 0
                    && self.n_numbers(first) > 0 =>
            {
                start - 1
            }
            _ => start,
        }
    }

    /// Whether a row holds distinct words, above numbers or above categories that it is none of.
    fn is_header(&self, index: usize) -> bool {
        let [row, next, ..] = &self.rows[index..] else { return false };
        let later = &self.rows[index + 2..];
        let n_recurring = |row: &Row| {
            let recurs =
                |&(column, cell): &(usize, &str)| later.iter().take(50).any(|other| other.cell(column) == cell);
            row.cells().enumerate().filter(|(_, cell)| !cell.is_empty()).filter(recurs).count()
        };
        self.n_numbers(row) == 0
            && row.n_distinct() == row.n_filled()
            && (self.n_numbers(next) > 0 || (n_recurring(row) == 0 && n_recurring(next) == next.n_filled()))
    }

    /// The table alone: its first row, and every later row that is not a comment.
    pub fn table(&self) -> impl Iterator<Item = &Row> {
        let mut rows = self.rows.iter().skip(self.table_start());
        rows.next().into_iter().chain(rows.filter(|row| !row.is_comment()))
    }

    pub fn n_numbers(&self, row: &Row) -> usize {
        row.cells().filter(|cell| self.decimal.number(cell).is_some()).count()
    }
}
