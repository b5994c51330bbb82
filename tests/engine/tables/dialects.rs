//! The same table, saved in different ways, is the same table.

use std::io::Write;

use edgewise::read::{Decimal, File};
use flate2::write::GzEncoder;
use proptest::prelude::*;

use super::*;
use crate::common::seeded;

fn clean() -> String {
    csv("sample,ESR1,TP53,Größe,Group", 24, |row| format!("P{row},~,~,~,{}", ["früh", "late stage"][row % 2]))
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn each_cell(text: &str, delimiter: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| line.split(',').map(&change).collect::<Vec<_>>().join(delimiter) + "\n").collect()
}

#[test]
fn every_dialect_gives_the_same_table() {
    let text = clean();
    let tabs = text.replace(',', "\t");
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| "\u{feff}".encode_utf16().chain(tabs.encode_utf16()).flat_map(bytes).collect();
    let (top, bottom) = text.split_at(text.find("P12").unwrap());
    let texts = [
        ("tabs", tabs.clone()),
        ("semicolons and decimal commas", text.replace(',', ";").replace('.', ",")),
        ("tabs and decimal commas", tabs.replace('.', ",")),
        ("quoted decimal commas", each_cell(&text, ",", |cell| format!("\"{}\"", cell.replace('.', ",")))),
        ("runs of spaces", each_cell(&text, "   ", |cell| format!("\"{cell}\""))),
        ("bars", text.replace(',', "|")),
        ("spaces after commas", text.replace(',', ", ")),
        ("CRLF", text.replace('\n', "\r\n")),
        ("CR", text.replace('\n', "\r")),
        ("no last line end", text.trim_end().into()),
        ("byte order mark", format!("\u{feff}{text}")),
        ("title", format!("Table S1: expression, by patient\n\n{text}")),
        ("padded title", format!("Table S1,,,,\n,,,,\n{text}")),
        ("group labels", format!(",genes,genes,clinical,clinical\n{text}")),
        ("units", text.replacen('\n', "\n,log2,log2,cm,\n", 1)),
        ("comments", format!("# made by a script\n{top}# second batch\n{bottom}")),
        ("commented header", format!("#{text}")),
        ("empty rows", format!("\n\n{top}\n,,,,\n{bottom}\n\n")),
        ("repeated header", format!("{top}{}\n{bottom}", text.lines().next().unwrap())),
        ("footer", format!("{text}\nValues are log2 ratios\n")),
        ("trailing delimiters", text.replace('\n', ",\n")),
        ("unnamed first column", text.replacen("sample", "", 1)),
        ("R's short header", tabs.replacen("sample\t", "", 1)),
        ("typographic minus", text.replace('-', "−")),
    ];
    let encoded = [
        ("UTF-16 LE", utf16(u16::to_le_bytes)),
        ("UTF-16 BE", utf16(u16::to_be_bytes)),
        ("Windows-1252", text.chars().map(|c| c as u8).collect()),
        ("gzip", gzip(text.as_bytes())),
        ("gzip in two members", [gzip(top.as_bytes()), gzip(bottom.as_bytes())].concat()),
    ];
    let expected = Study::of("t.csv", &text).table();
    assert_eq!((expected.n_samples(), names(&expected)), (24, vec!["ESR1", "TP53", "Größe", "Group"]));
    for (dialect, bytes) in texts.map(|(dialect, text)| (dialect, text.into_bytes())).into_iter().chain(encoded) {
        assert_eq!(Study::of("t.txt", bytes).table(), expected, "{dialect}");
    }
}

#[test]
fn a_table_without_a_header_keeps_its_first_row() {
    let text = csv("a,b,c", 20, |_| "~,~,~".into());
    let table = Study::of("t.data", text.split_once('\n').unwrap().1).table();
    assert_eq!(names(&table), ["Column 1", "Column 2", "Column 3"]);
    assert_eq!(numbers(&table, "Column 2"), numbers(&Study::of("t.csv", text).table(), "b"));
}

#[test]
fn numbers_may_name_the_columns() {
    let table = Study::of("t.csv", csv(",0,1,2", 20, |row| format!("{row},~,~,~"))).table();
    assert_eq!((table.n_samples(), names(&table)), (20, vec!["0", "1", "2"]));
}

#[test]
fn grouped_thousands_are_not_decimals() {
    let rows = File::new("t.tsv", "a\tb\n1,234\t987\n12,500\t450\n".into()).rows(None).unwrap();
    assert_eq!(rows.decimal.number("1,234"), Some(1234.0));
    assert_eq!(Decimal::Comma.number("1.234,5"), Some(1234.5));
    for text in ["1,23", "inf", "NaN", "1e999", "0x10", "1-2", ""] {
        assert_eq!(Decimal::Point.number(text), None, "{text}");
    }
}

#[test]
fn a_column_may_have_the_other_decimal_mark() {
    let table = |own: &str, other: &str| {
        let line = |row: usize| {
            let (weight, ticked) =
                (format!("{}{other}{}", 1 + row, [125, 25, 5][row % 3]), ["1", "1,2", "2,3"][row % 3]);
            let genes = ["A", "B", "C"].map(|gene| format!("{:.4}", noise(gene, row)).replace('.', own)).join("\t");
            format!("P{row}\t{genes}\t{weight}\t{}\n", if own == "." { ticked } else { "x" })
        };
        Study::of("t.tsv", "id\tA\tB\tC\tweight\tticked\n".to_string() + &(0..30).map(line).collect::<String>())
    };
    let expected = table(".", ".").table();
    assert_eq!(numbers(&expected, "weight")[..3], [1.125, 2.25, 3.5]);
    assert_eq!(labels(&expected, "ticked")[..3], ["1", "1,2", "2,3"]);
    assert_eq!(table(".", ",").table(), expected);
    assert_eq!(numbers(&table(",", ".").table(), "weight"), numbers(&expected, "weight"));
    assert_says(&table(".", ",").account(), &["In 1 column of t.tsv, read commas as decimal marks too"]);
}

#[test]
fn a_databases_null_is_missing() {
    let text = csv("a,b", 20, |row| if row == 3 { "\\N,~" } else { "~,~" }.into());
    assert_eq!(Study::of("t.csv", text).overview().gaps.n_missing, 1);
}

#[test]
fn other_windows_code_pages_keep_their_letters() {
    for (encoding, levels) in
        [(encoding_rs::WINDOWS_1251, ["здоровый", "опухоль"]), (encoding_rs::SHIFT_JIS, ["がんの組織", "正常な組織"])]
    {
        let text = csv("tissue,a,b", 20, |row| format!("{},~,~", levels[row % 2]));
        assert_eq!(labels(&Study::of("t.csv", encoding.encode(&text).0).table(), "tissue")[..2], levels);
    }
}

#[test]
fn lines_are_numbered_as_an_editor_shows_them() {
    let rows = File::new("t.csv", "a,b\r\n\r\n1,\"x\r\ny\"\r\n2,z".into()).rows(None).unwrap().rows;
    assert_eq!(
        rows.iter().map(|row| (row.line, row.after_blank)).collect::<Vec<_>>(),
        [(1, false), (3, true), (5, false)]
    );
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn values_survive_any_dialect_and_orientation(
        values in prop::collection::vec(prop::collection::vec(-9.0..9.0_f64, 12), 2..8),
        delimiter in prop::sample::select(vec![",", "\t", ";", " "]),
        line_end in prop::sample::select(vec!["\n", "\r\n", "\r"]),
        genes_in_rows: bool,
        decimal_comma: bool,
    ) {
        let genes = numbered("ENSG000", values.len());
        let text = if genes_in_rows {
            matrix(&genes, 12, |gene, sample| values[gene][sample])
        } else {
            csv(&format!("id,{}", genes.join(",")), 12, |sample| values.iter().fold(format!("S{sample}"), |line, gene| format!("{line},{}", gene[sample])))
        };
        let mark = if decimal_comma && delimiter != "," { "," } else { "." };
        let table = Study::of("t.txt", text.replace(',', delimiter).replace('.', mark).replace('\n', line_end)).table();
        prop_assert_eq!(&table.samples, &numbered("S", 12));
        for (gene, expected) in genes.iter().zip(&values) {
            prop_assert_eq!(numbers(&table, gene), expected);
        }
    }
}

#[test]
fn a_stray_comma_does_not_turn_thousands_into_decimals() {
    let cost = |row: usize| if row == 7 { "25,00".into() } else { format!("{},{:03}", 1 + row, 7 * row) };
    let line = |row: usize| format!("P{row}\t{:.4}\t{:.4}\t{}\n", noise("A", row), noise("B", row), cost(row));
    let mut study = Study::of("t.tsv", "id\tA\tB\tcost\n".to_string() + &(0..30).map(line).collect::<String>());
    assert_says(&study.refusal(), &["line 9", "25,00"]);
}
