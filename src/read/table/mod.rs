//! A file as samples by variables, whichever way round it is written. Nothing is typed or dropped here.

mod body;
mod by_column;
mod by_row;
mod date_names;
mod exports;
mod footer;
mod gct;
mod levels;
mod long;
mod orientation;
pub mod probe_map;
pub mod samples;

use std::borrow::Cow;
use std::sync::Arc;

use super::grid::Grid;
use super::{Decimal, File, Format, Quantity, Rows, Value, counted, foreign, geo, listed, names};
use crate::control::Control;
use crate::data::{Code, Guess, Note};
use crate::{Result, refuse};
use body::Body;

/// The user's corrections to how a table is laid out. What is absent is guessed.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct TableLayout {
    pub sheet: Option<String>,
    pub has_header: Option<bool>,
    pub variables_in_rows: Option<bool>,
    pub name_column: Option<usize>,
    pub annotation_columns: Option<Vec<usize>>,
}

/// A variable as the file has it. Names may repeat.
#[derive(Debug, Clone)]
pub struct Field {
    pub name: String,
    /// Its row or column in the grid.
    at: usize,
    /// Whether the format marks it as a description of the samples, and so no gene.
    pub is_annotation: bool,
}

/// Where the samples and the variables lie in the grid.
pub struct Axes {
    samples: Vec<usize>,
    /// Absent if the file does not name its samples. An empty name is a missing one.
    pub sample_names: Option<Vec<String>>,
    pub fields: Vec<Field>,
    /// The column that names the rows.
    pub name_column: Option<usize>,
    /// With variables in rows, the columns that are no samples.
    pub annotation_columns: Vec<usize>,
}

pub struct RawTable {
    pub file: String,
    pub format: Format,
    pub has_header: bool,
    pub variables_in_rows: bool,
    /// How `variables_in_rows` was arrived at.
    pub orientation: Guess<bool>,
    /// What the values are, where the format says.
    pub quantity: Option<Quantity>,
    pub axes: Axes,
    /// Each column of the file, by position, with its heading.
    pub headings: Vec<(usize, String)>,
    /// Why the file holds descriptions of samples and nothing measured, as a GEO series may.
    pub lacks_values: Option<String>,
    pub notes: Vec<Note>,
    grid: Arc<Grid>,
    rows: Vec<usize>,
}

impl RawTable {
    pub fn read(source: &File, layout: &TableLayout, control: &Control) -> Result<RawTable> {
        let (file, grid) = (source.name.as_str(), source.grid(layout.sheet.as_deref(), control)?);
        let format = grid.declared.unwrap_or_else(|| Format::headed_by(&grid.first, grid.delimiter));
        if format == Format::Maf {
            return Err(foreign::mutation_list(file));
        }
        let mut notes = dialect_notes(file, &grid);
        let body = Body::find(file, &grid, layout.has_header, &mut notes)?;
        let format = if long::belies(&body, format) { Format::plain(grid.delimiter) } else { format };
        let may_be_long = format.is_long() || layout.variables_in_rows.or(format.variables_in_rows()).is_none();
        match may_be_long.then(|| long::reshape(file, &body, format, &mut notes)).transpose()?.flatten() {
            Some(reshaped) => {
                notes.extend(skipped_titles(file, &grid, false));
                RawTable::of_reshaped(file, reshaped, layout, notes)
            }
            None => RawTable::of_body(file, grid.clone(), body, format, layout, notes),
        }
    }

    /// One table from a file for each sample.
    pub fn of_samples(files: &[Arc<File>], layout: &TableLayout, control: &Control) -> Result<RawTable> {
        let mut notes = Vec::new();
        let grid = samples::merge(files, &mut notes, control)?;
        let name = match files {
            [only] => only.name.clone(),
            _ => format!("the table of {} files", files.len()),
        };
        RawTable::of_reshaped(&name, grid, layout, notes)
    }

    fn of_reshaped(file: &str, grid: Grid, layout: &TableLayout, notes: Vec<Note>) -> Result<RawTable> {
        let (format, grid) = (grid.declared.expect("a reshaped grid has its format"), Arc::new(grid));
        let layout = TableLayout { variables_in_rows: None, ..layout.clone() };
        RawTable::of_body(file, grid.clone(), Body::whole(&grid), format, &layout, notes)
    }

    fn of_body(
        file: &str,
        grid: Arc<Grid>,
        mut body: Body,
        mut format: Format,
        layout: &TableLayout,
        mut notes: Vec<Note>,
    ) -> Result<RawTable> {
        let lacks_values =
            (format == Format::GeoSeriesMatrix && body.rows.is_empty()).then(|| geo::why_empty(file, &grid.preamble));
        if (body.rows.is_empty() && lacks_values.is_none()) || body.columns.is_empty() {
            refuse!("{file} has a header but no rows of data. Add a file with a row per sample or gene.");
        }
        if layout.name_column.is_some_and(|column| column >= body.header.len()) {
            refuse!("{file} has only {}. Choose another column of names.", counted(body.header.len(), "column"));
        }
        let orientation = match (layout.variables_in_rows, format.variables_in_rows()) {
            (Some(chosen), _) => Guess::chosen(chosen),
            (_, Some(fixed)) => Guess::sure(fixed, "Its format says so."),
            _ => orientation::has_variables_in_rows(&body),
        };
        let variables_in_rows = orientation.value;
        notes.extend(skipped_titles(file, &grid, variables_in_rows));
        if !orientation.is_sure() {
            let (axis, reason) = (if variables_in_rows { "columns" } else { "rows" }, &orientation.reason);
            notes.push(Code::UnsureGuess.warning(format!("Took the {axis} of {file} for samples. {reason}")));
        }
        let axes = if variables_in_rows {
            by_row::axes(file, &mut body, format, layout, &mut notes)?
        } else {
            by_column::axes(file, &mut body, format, layout, &mut notes)
        };
        if format == Format::Tsv && variables_in_rows && ["sample", "xena_sample"].contains(&body.header[0].as_str()) {
            format = Format::XenaMatrix;
        }
        let headings = body.columns.iter().map(|&column| (column, body.heading(column))).collect();
        let (has_header, rows) = (body.has_header, body.rows);
        Ok(RawTable {
            file: file.into(),
            format,
            has_header,
            variables_in_rows,
            orientation,
            quantity: format.quantity(),
            axes,
            headings,
            lacks_values,
            notes,
            grid,
            rows,
        })
    }

    /// Whether it was put together from a long table or several files, so that it cannot be turned.
    pub fn is_reshaped(&self) -> bool {
        self.grid.is_reshaped
    }

    pub fn n_samples(&self) -> usize {
        self.axes.samples.len()
    }

    /// The row and the column of a cell in the grid.
    #[inline]
    fn locate(&self, field: usize, sample: usize) -> (usize, usize) {
        let (field, sample) = (self.axes.fields[field].at, self.axes.samples[sample]);
        if self.variables_in_rows { (field, sample) } else { (sample, field) }
    }

    #[inline(always)]
    pub fn value(&self, field: usize, sample: usize) -> Value<'_> {
        let (row, column) = self.locate(field, sample);
        let value = self.grid.value_at(row, column);
        if self.format == Format::Plink && self.is_plink_gap(column, value) { Value::Missing } else { value }
    }

    /// PLINK writes 0 for an unknown sex, and -9 for an unknown phenotype, or 0 where 1 and 2 are control and case.
    #[cold]
    fn is_plink_gap(&self, column: usize, value: Value) -> bool {
        let is_code = |&row: &usize| !matches!(self.grid.value_at(row, column), Value::Number(code) if ![-9.0, 0.0, 1.0, 2.0].contains(&code));
        let has_cases = || self.rows.iter().any(|&row| self.grid.value_at(row, column) == Value::Number(2.0));
        match (self.grid.first.cell(column), value) {
            ("PHENOTYPE", Value::Number(-9.0)) | ("SEX", Value::Number(0.0)) => true,
            ("PHENOTYPE", Value::Number(0.0)) => self.rows.iter().all(is_code) && has_cases(),
            _ => false,
        }
    }

    pub fn spelling(&self, field: usize, sample: usize) -> Cow<'_, str> {
        let (row, column) = self.locate(field, sample);
        self.grid.spelling_at(row, column)
    }

    /// Where a cell is, for a message: `line 7, column "Age"`.
    pub fn place(&self, field: usize, sample: usize) -> String {
        let (row, column) = self.locate(field, sample);
        let heading = self.headings.binary_search_by_key(&column, |(at, _)| *at).map_or("", |at| &self.headings[at].1);
        format!("line {}, column \"{heading}\"", self.grid.row(row).line)
    }

    /// The sample's name, or its place if it has none.
    pub fn sample_label(&self, sample: usize) -> String {
        match self.axes.sample_names.as_ref().map(|names| &names[sample]) {
            Some(name) if !name.is_empty() => name.clone(),
            _ => format!("Sample {}", sample + 1),
        }
    }

    /// The first few names along the header, by which the user can tell the columns.
    pub fn across(&self) -> String {
        listed(self.headings.iter().filter(|(at, _)| Some(*at) != self.axes.name_column).map(|(_, name)| name), 2)
    }

    /// The same for the rows.
    pub fn down(&self) -> String {
        listed(self.first_cells(self.axes.name_column.unwrap_or(0), 3), 2)
    }

    /// The top of one of the file's columns.
    pub fn first_cells(&self, column: usize, n_rows: usize) -> Vec<String> {
        self.rows.iter().take(n_rows).map(|&row| self.grid.spelling(self.grid.rows[row].cell(column)).into()).collect()
    }

    /// The variable in one of the file's columns, if variables are in columns.
    pub fn field_in(&self, column: usize) -> Option<usize> {
        self.axes.fields.binary_search_by_key(&column, |field| field.at).ok().filter(|_| !self.variables_in_rows)
    }
}

/// Labels above the header are used only if the columns are samples.
fn skipped_titles(file: &str, grid: &Grid, uses_labels: bool) -> Option<Note> {
    let is_used = |line: usize| uses_labels && grid.annotations.iter().any(|labels| labels.line == line);
    let lines: Vec<String> = grid
        .preamble
        .iter()
        .filter(|row| grid.declared.is_none() && !is_used(row.line))
        .map(|row| format!("line {}", row.line))
        .collect();
    let text = format!("Skipped {} of titles or comments above the table in {file}.", counted(lines.len(), "line"));
    (!lines.is_empty()).then(|| Code::SkippedCells.note(text).about(lines))
}

fn dialect_notes(file: &str, grid: &Grid) -> Vec<Note> {
    let mut notes = Vec::new();
    if grid.decimal == Decimal::Comma {
        notes.push(Code::NumberFormat.note(format!(
            "In the numbers of {file}, read commas as decimal marks, and points as grouping thousands."
        )));
    } else if grid.decimal == Decimal::CommaInText {
        notes.push(
            Code::NumberFormat.note(format!("In the numbers that {file} holds as text, read commas as decimal marks.")),
        );
    } else if grid.delimiter == Some(b';') {
        notes.push(Code::NumberFormat.note(format!("In the numbers of {file}, read points as decimal marks.")));
    }
    if !grid.departing_columns.is_empty() {
        let marks = if grid.decimal == Decimal::Comma { "points" } else { "commas" };
        let text = format!(
            "In {} of {file}, read {marks} as decimal marks too.",
            counted(grid.departing_columns.len(), "column")
        );
        notes.push(
            Code::NumberFormat
                .note(text)
                .about(grid.departing_columns.iter().map(|column| format!("column {}", column + 1))),
        );
    }
    notes
}

/// Whether the rows are plainly about samples. A few such columns could otherwise pass for edges or a gene list.
pub fn lists_samples(rows: &Rows) -> bool {
    let mut table = rows.table();
    let Some(header) = table.next() else { return false };
    let names: Vec<String> = table.take(200).map(|row| row.cell(0).into()).collect();
    // A list of relations may be headed subject, predicate, object.
    let is_headed =
        names::is_sample_heading(header.cell(0)) && !header.cells().any(|cell| names::has_word(cell, "object"));
    header.width() > 1 && (is_headed || names::variable_likeness(&names) <= -3.0)
}

/// Whether the rows are named by TCGA barcodes, whose last digits could pass for times.
pub fn lists_barcodes(rows: &Rows) -> bool {
    rows.table().nth(1).is_some_and(|row| row.cell(0).starts_with("TCGA") && row.width() > 1)
}
