//! Delimited text to rows, in whichever dialect it is written.

use std::io::Read;

use rustc_hash::FxHashMap;

use super::text::{self, Stream};
use super::{Decimal, Row, Rows};
use crate::{Error, Result, refuse};

/// The rows from which the delimiter is judged.
const JUDGED_ROWS: usize = 100;
const FIRST_ROWS: usize = 5000;
const MOST_PREAMBLE_BYTES: usize = 1 << 24;

/// The rows at the start of the text with their dialect, and the text from its start again.
pub fn first_rows<'a>(name: &str, stream: Stream<'a>) -> Result<(Rows, Stream<'a>)> {
    let mut n_bytes = text::HEAD_BYTES;
    let (mut head, mut stream) = text::peek(name, stream, n_bytes)?;
    // GEO lists every sample that ever used a platform above its table.
    while head.len() == n_bytes && n_bytes < MOST_PREAMBLE_BYTES && ends_in_preamble(&head) {
        n_bytes *= 2;
        (head, stream) = text::peek(name, stream, n_bytes)?;
    }
    // A row that the cut falls in would look ragged.
    let end = memchr::memrchr(b'\n', &head).filter(|_| head.len() == n_bytes).unwrap_or(head.len());
    let head = String::from_utf8_lossy(&head[..end]);
    let delimiter = guess_delimiter(&head);
    Ok((Rows::judged(lenient_rows(&head, delimiter), Some(delimiter)), stream))
}

fn ends_in_preamble(head: &[u8]) -> bool {
    head.rsplit(|&byte| byte == b'\n').take(JUDGED_ROWS).any(|line| line.starts_with(b"!"))
}

/// The rows up to the first fault, which reading the whole text will report.
fn lenient_rows(text: &str, delimiter: u8) -> Vec<Row> {
    let (mut rows, mut n_plain) = (Vec::new(), 0);
    let _ = each_row("", Box::new(text.as_bytes()), delimiter, &mut |row| {
        rows.push(row.clone());
        n_plain += usize::from(!row.cell(0).starts_with('!'));
        if n_plain < FIRST_ROWS { Ok(()) } else { Err(Error::Cancelled) }
    });
    rows
}

fn guess_delimiter(head: &str) -> u8 {
    let has_content = |line: &&str| !line.trim().is_empty();
    let is_data = |line: &&str| has_content(line) && !line.trim_start_matches('"').starts_with(['#', '!', '^']);
    let mut lines: Vec<&str> = head.lines().filter(is_data).take(JUDGED_ROWS).collect();
    if lines.is_empty() {
        lines = head.lines().filter(has_content).take(JUDGED_ROWS).collect();
    }
    if lines.iter().filter(|line| line.contains('\t')).count() * 2 >= lines.len() {
        return b'\t';
    }
    let sample = lines.join("\n");
    let mut best = (0, b'\t');
    // Semicolons come before commas, which may be decimal marks.
    for delimiter in *b";,| " {
        if !sample.contains(char::from(delimiter)) {
            continue;
        }
        let rows = lenient_rows(&sample, delimiter);
        let mut widths = FxHashMap::<usize, usize>::default();
        let is_split_wrongly = |row: &Row| {
            delimiter == b' '
                && row.cells().any(|cell| cell.contains([',', ';']) && Decimal::Comma.number(cell).is_none())
        };
        for row in rows.iter().filter(|row| row.n_cells() > 1 && !is_split_wrongly(row)) {
            *widths.entry(row.n_cells()).or_default() += 1;
        }
        // A header that is one cell short agrees with its rows.
        let short_header = |width: usize| usize::from(width > 2 && rows[0].n_cells() + 1 == width && delimiter != b',');
        let agreeing = widths.iter().map(|(&width, &count)| count + short_header(width)).max().unwrap_or(0);
        if widths.values().sum::<usize>() * 2 >= rows.len() && agreeing > best.0 {
            best = (agreeing, delimiter);
        }
    }
    best.1
}

pub fn each_row(name: &str, text: Stream, delimiter: u8, visit: &mut dyn FnMut(&Row) -> Result<()>) -> Result<()> {
    // With a last line end, a cell that ends in one can only be an unclosed quotation.
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .buffer_capacity(1 << 16)
        .from_reader(text.chain(&b"\n"[..]));
    let mut row = Row::default();
    let mut last_line = 0;
    while reader.read_record(&mut row.record).map_err(|error| unreadable(name, error))? {
        let contents = row.record.as_slice();
        let inner_lines = memchr::memchr_iter(b'\n', contents.as_bytes()).count();
        let end_line = reader.position().line() as usize - 1;
        let is_unclosed = inner_lines > 0 && reader.get_ref().get_ref().1.is_empty() && contents.ends_with('\n');
        row.line = (end_line + usize::from(is_unclosed)).saturating_sub(inner_lines);
        if is_unclosed || (inner_lines > 0 && swallows_rows(&row, delimiter)) {
            refuse!("{name}, line {}: a quotation mark (\") opens a cell and is not closed. Remove it.", row.line);
        }
        if delimiter == b' ' {
            row.record = row.record.iter().flat_map(|cell| cell.split('\t')).filter(|cell| !cell.is_empty()).collect();
        }
        if row.width() > 0 {
            row.after_blank = row.line > last_line + 1;
            last_line = end_line;
            visit(&row)?;
        }
    }
    Ok(())
}

/// Two stray quotation marks make one cell of the rows between them.
fn swallows_rows(row: &Row, delimiter: u8) -> bool {
    let holds_a_row = |cell: &str| cell.matches(char::from(delimiter)).count() + 1 >= row.n_cells().max(3);
    delimiter != b' ' && row.record.iter().any(|cell| cell.contains('\n') && holds_a_row(cell))
}

fn unreadable(name: &str, error: csv::Error) -> Error {
    let message = error.to_string();
    match error.into_kind() {
        csv::ErrorKind::Io(error) => text::unreadable(name, error),
        _ => Error::Input(format!("{name} cannot be read as text: {message}.")),
    }
}
