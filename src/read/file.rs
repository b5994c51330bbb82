//! One of the user's files, as text or as rows.

use std::io::Read;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::text::{self, Stream};
use super::{Decimal, Row, Rows, delimited, limits, workbook};
use crate::{Result, refuse};

/// The cells of a sheet that [`File::first_rows`] gives.
const FIRST_CELLS: usize = 50_000;

pub struct File {
    pub name: String,
    /// Differs between any two files, so it can key a cache.
    pub id: u64,
    bytes: Vec<u8>,
}

impl File {
    pub fn new(name: &str, bytes: Vec<u8>) -> File {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        File { name: name.into(), id: NEXT_ID.fetch_add(1, Relaxed), bytes }
    }

    /// The file as it is stored.
    pub fn bytes(&self) -> Result<std::borrow::Cow<'_, [u8]>> {
        Ok(self.bytes.as_slice().into())
    }

    fn workbook(&self) -> Option<&[u8]> {
        Some(&self.bytes[..]).filter(|bytes| workbook::is_workbook(bytes))
    }

    fn decoded(&self) -> Result<Stream<'_>> {
        text::decode(&self.name, Box::new(&self.bytes[..]))
    }

    /// The names of a workbook's sheets. Empty for text.
    pub fn sheets(&self) -> Result<Vec<String>> {
        self.workbook().map_or(Ok(Vec::new()), |bytes| workbook::sheets(&self.name, bytes))
    }

    /// The whole text, with `\n` line ends. For formats that are not rows of cells.
    pub fn text(&self) -> Result<String> {
        let mut text = String::new();
        let mut stream = self.decoded()?.take(limits::DOCUMENT_BYTES + 1);
        stream.read_to_string(&mut text).map_err(|error| text::unreadable(&self.name, error))?;
        if stream.limit() == 0 {
            return Err(limits::too_large(&self.name, limits::DOCUMENT_BYTES, " of text"));
        }
        Ok(text)
    }

    /// The first half megabyte of the text, for recognising a format. Empty for a workbook.
    pub fn first_text(&self) -> Result<String> {
        if self.workbook().is_some() {
            return Ok(String::new());
        }
        Ok(String::from_utf8_lossy(&text::peek(&self.name, self.decoded()?)?.0).into_owned())
    }

    /// The rows at the start of the file, for recognising a format. `sheet` defaults to the fullest.
    pub fn first_rows(&self, sheet: Option<&str>) -> Result<Rows> {
        let Some(bytes) = self.workbook() else { return Ok(delimited::first_rows(&self.name, self.decoded()?)?.0) };
        let (mut rows, mut n_cells) = (Vec::new(), 0);
        workbook::each_row(&self.name, bytes, &self.sheet_or_default(sheet)?, &mut |row| {
            rows.push(row.clone());
            n_cells += row.n_cells();
            Ok(n_cells < FIRST_CELLS || rows.len() < 20)
        })?;
        Ok(Rows { rows, decimal: Decimal::Point, delimiter: b'\t' })
    }

    /// Every row, in memory. [`File::each_row`] suits files that may be large.
    pub fn rows(&self, sheet: Option<&str>) -> Result<Rows> {
        let (mut rows, mut bytes) = (Vec::new(), 0);
        self.each_row(sheet, |row| {
            bytes += (row.record.as_slice().len() + 8 * row.n_cells() + 128) as u64;
            if bytes > limits::DOCUMENT_BYTES {
                return Err(limits::too_large(&self.name, limits::DOCUMENT_BYTES, " of cells"));
            }
            rows.push(Row { record: row.cells().collect(), ..*row });
            Ok(())
        })?;
        Ok(Rows { rows, ..self.first_rows(sheet)? })
    }

    /// Streams every row that is not empty, titles and comments included.
    pub fn each_row(&self, sheet: Option<&str>, mut visit: impl FnMut(&Row) -> Result<()>) -> Result<()> {
        if let Some(bytes) = self.workbook() {
            let sheet = self.sheet_or_default(sheet)?;
            return workbook::each_row(&self.name, bytes, &sheet, &mut |row| visit(row).map(|()| true));
        }
        let (first, stream) = delimited::first_rows(&self.name, self.decoded()?)?;
        delimited::each_row(&self.name, stream, first.delimiter, &mut visit)
    }

    /// Without a choice, the first sheet that is about as full as any: a legend often comes before the data.
    pub fn sheet_or_default(&self, sheet: Option<&str>) -> Result<String> {
        if let Some(sheet) = sheet {
            return Ok(sheet.into());
        }
        let mut sheets = self.sheets()?;
        let mut sizes = vec![0; sheets.len()];
        if sheets.len() > 1 {
            for (size, sheet) in sizes.iter_mut().zip(&sheets) {
                *size = self.first_rows(Some(sheet))?.rows.iter().map(Row::n_filled).sum();
            }
        }
        let fullest = sizes.iter().copied().max().unwrap_or(0);
        match sizes.iter().position(|size| size * 2 >= fullest) {
            Some(index) => Ok(sheets.swap_remove(index)),
            None => refuse!("{} has no sheet with cells.", self.name),
        }
    }
}
