//! One of the user's files, as text or as rows.

use std::borrow::Cow;
use std::cell::Cell;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use flate2::CrcReader;

use super::grid::{Grid, GridBuilder};
use super::text::{self, Stream};
use super::{Row, Rows, delimited, limits, workbook};
use crate::control::{Control, Stage};
use crate::{Error, Result, refuse};

/// The cells of a sheet that [`File::first_rows`] gives.
const FIRST_CELLS: usize = 50_000;
/// The stored bytes from which the size of the whole table is forecast.
const FORECAST_BYTES: u64 = 8_000_000;

pub struct File {
    pub name: String,
    /// Differs between any two files, so it can key a cache.
    pub id: u64,
    contents: Contents,
    /// The cells of the sheet that was last read as a table.
    grid: Mutex<Option<(Option<String>, Arc<Grid>)>>,
    checksum: OnceLock<(u64, u32)>,
}

enum Contents {
    Held(Vec<u8>),
    /// The sheets, or why the archive has none that can be read.
    Workbook {
        stored: Vec<u8>,
        unpacked: Result<Vec<u8>>,
    },
    OnDisk {
        path: PathBuf,
        size: u64,
    },
    /// A large table that could be read only once. Its text is gone.
    Parsed(Arc<Grid>),
}

impl File {
    /// In the browser, a workbook must come through [`File::of_workbook`].
    pub fn new(name: &str, bytes: Vec<u8>) -> File {
        #[cfg(not(target_family = "wasm"))]
        if workbook::is_zip(&bytes) {
            return File::of(name, Contents::Workbook { unpacked: super::xlsx::unpack(name, &bytes), stored: bytes });
        }
        File::of(name, Contents::Held(bytes))
    }

    /// `unpacked` is what [`super::xlsx::unpack`] made of `stored`.
    pub fn of_workbook(name: &str, stored: Vec<u8>, unpacked: Vec<u8>) -> File {
        File::of(name, Contents::Workbook { stored, unpacked: Ok(unpacked) })
    }

    /// A large file is left on disk, and streamed when it is needed.
    pub fn open(name: &str, path: &Path) -> Result<File> {
        let size = path.metadata().map_err(|error| cannot_open(path, error))?.len();
        limits::check_file_size(name, size)?;
        if size > limits::HELD_BYTES && path.extension().is_none_or(|extension| !extension.eq_ignore_ascii_case("xlsx"))
        {
            return Ok(File::of(name, Contents::OnDisk { path: path.into(), size }));
        }
        Ok(File::new(name, std::fs::read(path).map_err(|error| cannot_open(path, error))?))
    }

    /// Takes `size` bytes that can be read only once. A large file becomes numbers as it arrives.
    pub fn from_stream(name: &str, size: u64, mut stream: impl Read) -> Result<File> {
        limits::check_file_size(name, size)?;
        if size > limits::HELD_BYTES {
            let mut summed = CrcReader::new(stream);
            let grid = grid_of_text(name, Box::new(&mut summed), size, &Control::silent())?;
            let checksum = OnceLock::from((size, drain(name, summed)?));
            return Ok(File { checksum, ..File::of(name, Contents::Parsed(Arc::new(grid))) });
        }
        let mut bytes = vec![0; size as usize];
        stream.read_exact(&mut bytes).map_err(|error| text::unreadable(name, error))?;
        Ok(File::new(name, bytes))
    }

    fn of(name: &str, contents: Contents) -> File {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        File {
            name: name.into(),
            id: NEXT_ID.fetch_add(1, Relaxed),
            contents,
            grid: Mutex::default(),
            checksum: OnceLock::new(),
        }
    }

    /// The file as it is stored.
    pub fn bytes(&self) -> Result<Cow<'_, [u8]>> {
        match &self.contents {
            Contents::Held(bytes) | Contents::Workbook { stored: bytes, .. } => Ok(bytes.into()),
            Contents::OnDisk { path, .. } => Ok(std::fs::read(path).map_err(|error| cannot_open(path, error))?.into()),
            Contents::Parsed(_) => Err(self.only_a_table()),
        }
    }

    /// The number of stored bytes, and their CRC-32.
    pub fn checksum(&self) -> Result<(u64, u32)> {
        if let Some(&known) = self.checksum.get() {
            return Ok(known);
        }
        let (stream, size) = self.stored()?;
        let crc32 = drain(&self.name, CrcReader::new(stream))?;
        Ok(*self.checksum.get_or_init(|| (size, crc32)))
    }

    /// Whether it was too large to keep as anything but a table.
    pub fn is_only_a_table(&self) -> bool {
        matches!(self.contents, Contents::Parsed(_))
    }

    fn only_a_table(&self) -> Error {
        limits::too_large(&self.name, limits::HELD_BYTES, " and is not used as a table")
    }

    fn workbook(&self) -> Result<Option<&[u8]>> {
        match &self.contents {
            Contents::Workbook { unpacked, .. } => unpacked.as_deref().map(Some).map_err(Error::clone),
            _ => Ok(None),
        }
    }

    fn stored(&self) -> Result<(Stream<'_>, u64)> {
        match &self.contents {
            Contents::Held(bytes) | Contents::Workbook { stored: bytes, .. } => {
                Ok((Box::new(&bytes[..]), bytes.len() as u64))
            }
            Contents::OnDisk { path, size } => {
                Ok((Box::new(std::fs::File::open(path).map_err(|error| cannot_open(path, error))?), *size))
            }
            Contents::Parsed(_) => Err(self.only_a_table()),
        }
    }

    fn decoded(&self) -> Result<Stream<'_>> {
        text::decode(&self.name, self.stored()?.0)
    }

    /// Every cell, in compact form.
    pub(super) fn grid(&self, sheet: Option<&str>, control: &Control) -> Result<Arc<Grid>> {
        if let Contents::Parsed(grid) = &self.contents {
            return Ok(grid.clone());
        }
        let mut cached = self.grid.lock().expect("no reader panics");
        if let Some((_, grid)) = cached.as_ref().filter(|(read, _)| read.as_deref() == sheet) {
            return Ok(grid.clone());
        }
        let (stream, size) = self.stored()?;
        let grid = Arc::new(if self.workbook()?.is_some() {
            let mut builder = GridBuilder::new(&self.name, None);
            self.each_row(sheet, |row| control.check().and_then(|()| builder.push(row)))?;
            builder.finish()?
        } else {
            grid_of_text(&self.name, stream, size, control)?
        });
        *cached = Some((sheet.map(Into::into), grid.clone()));
        Ok(grid)
    }

    /// The names of a workbook's sheets. Empty for text.
    pub fn sheets(&self) -> Result<Vec<String>> {
        Ok(self.workbook()?.map(workbook::sheets).unwrap_or_default())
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
        if self.workbook()?.is_some() {
            return Ok(String::new());
        }
        Ok(String::from_utf8_lossy(&text::peek(&self.name, self.decoded()?, text::HEAD_BYTES)?.0).into_owned())
    }

    /// The rows at the start of the file, for recognising a format. `sheet` defaults to the fullest.
    pub fn first_rows(&self, sheet: Option<&str>) -> Result<Rows> {
        let Some(bytes) = self.workbook()? else { return Ok(delimited::first_rows(&self.name, self.decoded()?)?.0) };
        let (mut rows, mut n_cells) = (Vec::new(), 0);
        workbook::each_row(&self.name, bytes, &self.sheet_or_default(sheet)?, &mut |row| {
            rows.push(row.clone());
            n_cells += row.n_cells();
            Ok(n_cells < FIRST_CELLS || rows.len() < 20)
        })?;
        Ok(Rows::judged(rows, None))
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
        if let Some(bytes) = self.workbook()? {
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

fn cannot_open(path: &Path, error: std::io::Error) -> Error {
    Error::Input(format!("Cannot read {}: {error}.", path.display()))
}

/// Reads what is left, and gives the CRC-32 of all that has passed.
fn drain(name: &str, mut stream: CrcReader<impl Read>) -> Result<u32> {
    std::io::copy(&mut stream, &mut std::io::sink()).map_err(|error| text::unreadable(name, error))?;
    Ok(stream.crc().sum())
}

fn grid_of_text(name: &str, stored: Stream, size: u64, control: &Control) -> Result<Grid> {
    let passed = Cell::new(0);
    let stage = control.stage(&format!("Reading {name}"), (size / 1024) as usize);
    let text = text::decode(name, Box::new(Watched { stream: stored, stage, passed: &passed }))?;
    let (first, text) = delimited::first_rows(name, text)?;
    let mut builder = GridBuilder::new(name, Some(first.delimiter));
    let mut n_cells = 0.0;
    delimited::each_row(name, text, first.delimiter, &mut |row| {
        // A table that is well past the limit is refused from its start, and not after a gigabyte of reading.
        n_cells += row.n_cells() as f64;
        if passed.get() > FORECAST_BYTES && n_cells * size as f64 > 1.5 * passed.get() as f64 * limits::CELLS as f64 {
            return Err(limits::exceeded(name, limits::CELLS, "cells"));
        }
        builder.push(row)
    })?;
    builder.finish()
}

/// Counts and reports the bytes that pass, and ends the stream when the work is cancelled.
struct Watched<'a> {
    stream: Stream<'a>,
    stage: Stage<'a>,
    passed: &'a Cell<u64>,
}

impl Read for Watched<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let read = self.stream.read(buffer)?;
        self.passed.set(self.passed.get() + read as u64);
        self.stage.advance(read / 1024).map_err(std::io::Error::other)?;
        Ok(read)
    }
}
