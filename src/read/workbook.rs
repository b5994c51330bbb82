//! A workbook's sheets as one buffer, which can pass between WebAssembly modules, and as rows.
//!
//! Each sheet is a CSV record of its size in bytes, whether it is shown and its name, and then its rows. A row is a
//! record of its cells and then its line.

use csv::StringRecord;

use super::Row;
use crate::{Result, refuse};

const IN_MEMORY: &str = "memory can be written";

pub fn is_zip(first_bytes: &[u8]) -> bool {
    first_bytes.starts_with(b"PK\x03\x04")
}

pub(super) struct SheetWriter {
    rows: csv::Writer<Vec<u8>>,
    line: usize,
    n_cells: usize,
}

impl SheetWriter {
    pub fn new() -> SheetWriter {
        SheetWriter { rows: writer(Vec::new()), line: 0, n_cells: 0 }
    }

    /// Takes the cells in reading order.
    pub fn push(&mut self, line: usize, column: usize, text: &str) {
        if line != self.line {
            self.end_row();
            self.line = line;
        }
        for cell in (self.n_cells..column).map(|_| "").chain([text]) {
            self.rows.write_field(cell).expect(IN_MEMORY);
            self.n_cells += 1;
        }
    }

    fn end_row(&mut self) {
        if std::mem::take(&mut self.n_cells) > 0 {
            self.rows.write_record([self.line.to_string()]).expect(IN_MEMORY);
        }
    }

    pub fn n_bytes(&self) -> usize {
        self.rows.get_ref().len()
    }

    pub fn finish(mut self, name: &str, is_shown: bool, workbook: &mut Vec<u8>) {
        self.end_row();
        let rows = self.rows.into_inner().expect(IN_MEMORY);
        let mut heading = writer(std::mem::take(workbook));
        heading.write_record([&rows.len().to_string(), &is_shown.to_string(), name]).expect(IN_MEMORY);
        *workbook = heading.into_inner().expect(IN_MEMORY);
        workbook.extend(rows);
    }
}

fn writer(buffer: Vec<u8>) -> csv::Writer<Vec<u8>> {
    csv::WriterBuilder::new().flexible(true).from_writer(buffer)
}

fn reader(bytes: &[u8]) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(bytes)
}

struct Sheet<'a> {
    name: String,
    is_shown: bool,
    rows: &'a [u8],
}

fn all_sheets(mut workbook: &[u8]) -> impl Iterator<Item = Sheet<'_>> {
    std::iter::from_fn(move || {
        let (mut reader, mut heading) = (reader(workbook), StringRecord::new());
        reader.read_record(&mut heading).ok()?;
        let rows;
        (rows, workbook) = workbook[reader.position().byte() as usize..].split_at(heading.get(0)?.parse().ok()?);
        Some(Sheet { name: heading[2].into(), is_shown: &heading[1] == "true", rows })
    })
}

/// The visible sheets, in order.
pub(super) fn sheets(workbook: &[u8]) -> Vec<String> {
    all_sheets(workbook).filter(|sheet| sheet.is_shown).map(|sheet| sheet.name).collect()
}

/// Visits rows until `visit` returns false.
pub(super) fn each_row(
    name: &str,
    workbook: &[u8],
    sheet: &str,
    visit: &mut dyn FnMut(&Row) -> Result<bool>,
) -> Result<()> {
    let Some(found) = all_sheets(workbook).find(|known| known.name == sheet) else {
        refuse!("{name} has no sheet named \"{sheet}\". Its sheets are: {}.", sheets(workbook).join(", "));
    };
    let (mut reader, mut row) = (reader(found.rows), Row::default());
    while reader.read_record(&mut row.record).expect("the cells were text") {
        let n_cells = row.record.len() - 1;
        let line: usize = row.record[n_cells].parse().expect("a row ends in its line");
        row.record.truncate(n_cells);
        (row.after_blank, row.line) = (line - 1 > row.line, line);
        if row.width() > 0 && !visit(&row)? {
            break;
        }
    }
    Ok(())
}
