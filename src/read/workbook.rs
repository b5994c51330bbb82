//! The sheets of an xlsx workbook as rows.

use std::fmt::Display;
use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::{Row, limits};
use crate::{Error, Result, refuse};

/// The last column that Excel has.
const COLUMNS: u32 = 16_384;

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
        && zip::ZipArchive::new(Cursor::new(bytes)).is_ok_and(|zip| zip.index_for_name("xl/workbook.xml").is_some())
}

fn damaged(name: &str, error: impl Display) -> Error {
    Error::Input(format!("{name} cannot be read as a workbook ({error}). Save it again as xlsx or CSV."))
}

fn open<'a>(name: &str, bytes: &'a [u8]) -> Result<Xlsx<Cursor<&'a [u8]>>> {
    let archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(name, error))?;
    if archive.decompressed_size().is_some_and(|size| size > u128::from(limits::DOCUMENT_BYTES)) {
        return Err(limits::too_large(name, limits::DOCUMENT_BYTES, " of sheets once unpacked"));
    }
    Xlsx::new(Cursor::new(bytes)).map_err(|error| damaged(name, error))
}

/// The visible worksheets, in order.
pub fn sheets(name: &str, bytes: &[u8]) -> Result<Vec<String>> {
    let workbook = open(name, bytes)?;
    let sheets = workbook.sheets_metadata().iter();
    let shown = sheets.filter(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible);
    Ok(shown.map(|sheet| sheet.name.clone()).collect())
}

/// Visits rows until `visit` returns false.
pub fn each_row(name: &str, bytes: &[u8], sheet: &str, visit: &mut dyn FnMut(&Row) -> Result<bool>) -> Result<()> {
    let mut workbook = open(name, bytes)?;
    if !workbook.sheet_names().iter().any(|known| known == sheet) {
        refuse!("{name} has no sheet named \"{sheet}\". Its sheets are: {}.", workbook.sheet_names().join(", "));
    }
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(|error| damaged(name, error))?;
    let mut row = Row::default();
    while let Some(cell) = cells.next_cell().map_err(|error| damaged(name, error))? {
        let (index, column) = cell.get_position();
        let (line, text) = ((index as usize).saturating_add(1), spell(cell.get_value()));
        if text.trim().is_empty() || column >= COLUMNS {
            continue;
        }
        if line != row.line {
            if row.width() > 0 && !visit(&row)? {
                return Ok(());
            }
            row.record.clear();
            (row.after_blank, row.line) = (line - 1 > row.line, line);
        }
        (row.n_cells()..column as usize).for_each(|_| row.record.push_field(""));
        row.record.push_field(&text);
    }
    if row.width() > 0 {
        visit(&row)?;
    }
    Ok(())
}

fn spell(value: &DataRef) -> String {
    match value {
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.clone(),
        DataRef::SharedString(text) => text.to_string(),
        DataRef::Bool(truth) => truth.to_string().to_uppercase(),
        // Excel's calendar ends with the year 9999.
        DataRef::DateTime(time) if time.is_datetime() && (1.0..2_958_466.0).contains(&time.as_f64()) => {
            let (year, month, day, ..) = time.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02}")
        }
        DataRef::DateTime(time) => time.as_f64().to_string(),
        DataRef::Error(_) => "#N/A".into(),
        DataRef::Empty => String::new(),
    }
}
