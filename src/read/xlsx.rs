//! An xlsx file to [a workbook](super::workbook). Nothing else in reading needs calamine or zip, which are large, so
//! the page fetches this part only when it meets a workbook.

use std::fmt::Display;
use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::workbook::SheetWriter;
use super::{limits, text};
use crate::{Error, Result};

/// The last column that Excel has.
const COLUMNS: u32 = 16_384;

fn damaged(name: &str, error: impl Display) -> Error {
    Error::Input(format!("{name} cannot be read as a workbook ({error}). Save it again as xlsx or CSV."))
}

fn too_large(name: &str) -> Error {
    limits::too_large(name, limits::DOCUMENT_BYTES, " of sheets once unpacked")
}

/// Every worksheet, in the form that [`File::of_workbook`](super::File::of_workbook) takes.
pub fn unpack(name: &str, bytes: &[u8]) -> Result<Vec<u8>> {
    let archive = zip::ZipArchive::new(Cursor::new(bytes)).ok();
    let Some(archive) = archive.filter(|archive| archive.index_for_name("xl/workbook.xml").is_some()) else {
        return Err(text::foreign(name, "a zip archive"));
    };
    if archive.decompressed_size().is_some_and(|size| size > u128::from(limits::DOCUMENT_BYTES)) {
        return Err(too_large(name));
    }
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(|error| damaged(name, error))?;
    let mut unpacked = Vec::new();
    for sheet in workbook.sheets_metadata().to_vec().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
        let is_shown = sheet.visible == SheetVisible::Visible;
        match read_sheet(name, &mut workbook, &sheet.name, unpacked.len()) {
            Ok(writer) => writer.finish(&sheet.name, is_shown, &mut unpacked),
            // A hidden sheet that is damaged must not cost the user the others.
            Err(Error::Input(_)) if !is_shown => {}
            Err(error) => return Err(error),
        }
    }
    Ok(unpacked)
}

fn read_sheet(name: &str, workbook: &mut Xlsx<Cursor<&[u8]>>, sheet: &str, bytes_before: usize) -> Result<SheetWriter> {
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(|error| damaged(name, error))?;
    let mut writer = SheetWriter::new();
    while let Some(cell) = cells.next_cell().map_err(|error| damaged(name, error))? {
        let ((row, column), text) = (cell.get_position(), spell(cell.get_value()));
        if !text.trim().is_empty() && column < COLUMNS {
            writer.push((row as usize).saturating_add(1), column as usize, &text);
        }
        // Shared strings and empty cells take no room in the archive.
        if (bytes_before + writer.n_bytes()) as u64 > limits::DOCUMENT_BYTES {
            return Err(too_large(name));
        }
    }
    Ok(writer)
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
