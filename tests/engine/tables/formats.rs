//! The formats of databases and tools, in small made-up files.

use std::io::{Cursor, Write};

use edgewise::analysis::inputs::Role;

use super::*;

fn tabbed(first: &str, cell: impl Fn(usize) -> String) -> String {
    (0..12).fold(first.to_string(), |line, sample| format!("{line}\t{}", cell(sample))) + "\n"
}

fn noisy(first: &str) -> String {
    tabbed(first, |sample| format!("{:.3}", noise(first, sample)))
}

pub fn gct() -> String {
    let (header, sex) = (
        tabbed("id\tsymbol", |sample| format!("s{sample}")),
        tabbed("Sex\tna", |sample| ["F", "M"][sample % 2].into()),
    );
    format!("#1.3\n2\t12\t1\t1\n{header}{sex}{}{}", noisy("200_at\tESR1"), noisy("201_at\tMYC"))
}

pub fn geo(has_values: bool) -> String {
    let accessions = |first| tabbed(first, |sample| format!("\"GSM{sample}\""));
    // The first sample has no sex, so its state moves up a row.
    let shifted = |first: &'static str, others: fn(usize) -> String| {
        tabbed("!Sample_characteristics_ch1", |sample| if sample == 0 { first.into() } else { others(sample) })
    };
    [
        "!Series_title\t\"A study\"\n\n".into(),
        tabbed("!Sample_title", |sample| format!("mouse_{sample}")),
        accessions("!Sample_geo_accession"),
        tabbed("!Sample_type", |_| "SRA".into()),
        shifted("state: ill", |sample| format!("sex: {}", ["F", "M"][sample % 2])),
        shifted("", |sample| format!("state: {}", ["ill", "well"][sample / 6])),
        "!series_matrix_table_begin\n".into(),
        accessions("\"ID_REF\""),
        if has_values { ["1_at", "2_at", "3_at", "4_at"].map(noisy).concat() } else { String::new() },
        "!series_matrix_table_end\n".into(),
    ]
    .concat()
}

/// A workbook whose sheets hold the given CSV. A semicolon stands for a comma inside a cell.
pub fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    workbook_with_merges(sheets, &[])
}

/// The same, with these ranges merged in each sheet.
pub fn workbook_with_merges(sheets: &[(&str, &str)], merged: &[&str]) -> Vec<u8> {
    let merged: String = merged.iter().map(|range| format!(r#"<mergeCell ref="{range}"/>"#)).collect();
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |path: &str, xml: String| {
        zip.start_file(
            path,
            zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored),
        )
        .unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    };
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let (mut listed, mut related) = (String::new(), String::new());
    for (index, (name, text)) in sheets.iter().enumerate() {
        listed += &format!(r#"<sheet name="{name}" sheetId="{index}" r:id="r{index}"/>"#);
        related += &format!(r#"<Relationship Id="r{index}" Type="{kind}/worksheet" Target="worksheets/{index}.xml"/>"#);
        let cell = |text: &str| match text.parse::<f64>() {
            Ok(number) => format!("<c><v>{number}</v></c>"),
            Err(_) => format!(r#"<c t="inlineStr"><is><t>{}</t></is></c>"#, text.replace(';', ",")),
        };
        let rows: String =
            text.lines().map(|line| format!("<row>{}</row>", line.split(',').map(cell).collect::<String>())).collect();
        add(
            &format!("xl/worksheets/{index}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData><mergeCells>{merged}</mergeCells></worksheet>"),
        );
    }
    add("xl/workbook.xml", format!(r#"<workbook xmlns:r="{kind}"><sheets>{listed}</sheets></workbook>"#));
    add("xl/_rels/workbook.xml.rels", format!("<Relationships>{related}</Relationships>"));
    add(
        "_rels/.rels",
        format!(
            r#"<Relationships><Relationship Id="r" Type="{kind}/officeDocument" Target="xl/workbook.xml"/></Relationships>"#
        ),
    );
    zip.finish().unwrap().into_inner()
}

#[test]
fn gct_1_3_has_annotations_inside_its_grid() {
    let table = Study::of("a.gct", gct()).table();
    assert_eq!(names(&table), ["Sex", "ESR1", "MYC"]);
    assert_eq!((table.samples[0].as_str(), &labels(&table, "Sex")[..2]), ("s0", &["F", "M"][..]));
    assert!(!table.variables[0].is_gene && table.variables[1].is_gene);
    assert_says(&Study::of("a.gct", gct().replacen("2\t12", "9\t12", 1)).refusal(), &["a.gct", "9 genes", "cut short"]);
}

#[test]
fn geo_characteristics_go_by_their_names() {
    let mut study = Study::of("GSE1_series_matrix.txt", geo(true));
    assert_eq!(labels(&study.table(), "state"), [["ill"; 6], ["well"; 6]].concat());
    assert_eq!(study.overview().variables.iter().find(|row| row.name == "sex").unwrap().n_missing, 1);
}

#[test]
fn an_empty_geo_series_says_why_and_joins_its_counts_by_title() {
    let mut study = Study::of("GSE1.txt", geo(false));
    assert_says(&study.refusal(), &["GSE1.txt", "empty", "RNA-seq", "supplementary"]);
    let values = [tabbed("gene", |sample| format!("mouse_{}", 11 - sample)), noisy("Esr1"), noisy("Myc")].concat();
    let table = study.with("values.tsv", values).table();
    assert_eq!((table.samples[0].as_str(), labels(&table, "state")[0]), ("mouse_11", "well"));
}

#[test]
fn a_workbook_opens_on_its_data_and_offers_its_other_sheets() {
    let (first, second) =
        (csv("id,a,b", 20, |row| format!("P{row},~,~")), csv("id,c,d", 15, |row| format!("P{row},~,~")));
    let mut study =
        Study::of("book.xlsx", workbook(&[("Legend", "About this file"), ("Tumours", &first), ("Normals", &second)]));
    assert_eq!(study.table(), Study::of("t.csv", first).table());
    study.analysis.inputs[0].sheet = Some("Normals".into());
    assert_eq!(study.table(), Study::of("t.csv", second).table());
    study.analysis.inputs[0].sheet = Some("Other".into());
    assert_says(&study.refusal(), &["book.xlsx", "Other", "Legend, Tumours, Normals"]);
}

#[test]
fn a_workbook_may_hold_decimal_commas_as_text_beside_true_numbers() {
    // Three decimals look like grouped thousands, and a few repeated values like codes.
    let sheet = |mark: &str| {
        csv("id,a,b,dose,c", 30, |row| {
            let (dose, digits) = (["0#5", "1#5", "2#25"][row % 3], 101 + row * row * 37 % 898);
            format!(
                "P{row},{}#{digits},{}#{},{dose},{}.{}7",
                1 + row % 7,
                row % 5,
                1099 - digits,
                1 + row % 4,
                10 + row
            )
            .replace('#', mark)
        })
    };
    let mut study = Study::of("t.xlsx", workbook(&[("Data", &sheet(";"))]));
    assert_eq!(study.table(), Study::of("t.csv", sheet(".")).table());
    assert_says(&study.account(), &["as text, read commas as decimal marks"]);
}

#[test]
fn xena_heads_its_genes_with_the_word_sample() {
    let text =
        [tabbed("sample", |sample| format!("case_{sample}")), noisy("ARHGEF10L"), noisy("HIF3A"), noisy("RNF17")]
            .concat();
    let mut study = Study::of("HiSeqV2", text);
    assert_eq!(names(&study.table()), ["ARHGEF10L", "HIF3A", "RNF17"]);
    assert_says(&study.account(), &["Xena matrix"]);
}

#[test]
fn cbioportal_rows_without_a_symbol_or_named_by_a_date_are_mended() {
    let rows = ["TP53\t7157", "\t999", "2-Sep\t4735", "1-Mar\t55016", "1-Mar\t64757", "\t"].map(noisy).concat();
    let mut study =
        Study::of("data.txt", tabbed("Hugo_Symbol\tEntrez_Gene_Id", |sample| format!("MB-{sample}")) + &rows);
    assert_eq!(names(&study.table()), ["TP53", "999", "SEPT2", "1-Mar", "1-Mar (line 6)"]);
    assert_says(&study.account(), &["Skipped 1 row without a name", "MARCH1 or MARC1"]);
}

#[test]
fn the_user_can_overrule_the_orientation_and_the_samples() {
    let mut study = Study::of("t.csv", matrix(&numbered("G", 14), 12, |gene, sample| noise("m", gene * 12 + sample)));
    assert_eq!(study.table().samples, numbered("S", 12));
    study.analysis.inputs[0].annotation_columns = Some(vec![0, 12]);
    assert_eq!(study.table().samples, numbered("S", 11));
    study.analysis.inputs[0].variables_in_rows = Some(false);
    assert_eq!(study.table().samples, numbered("G", 14));
}

#[test]
fn tables_are_not_taken_for_other_kinds_of_file() {
    let tables = [
        csv("patient,time,status,age", 40, |row| format!("P{row},{},{},{}", 37 * row % 101, row % 2, 40 + row % 23)),
        csv("sample,group", 40, |row| format!("P{row},{}", ["case", "control"][row % 2])),
        csv("a,b,c", 40, |row| format!("{},{},~", ["x", "y"][row % 2], ["u", "v", "w"][row % 3])),
        csv("gene_id,gene_name,S1,S2,S3", 40, |row| format!("ENSG0{row},G{row},~,~,~")),
    ];
    for text in tables {
        assert_eq!(Study::of("t.csv", &text).analysis.inputs[0].role, Role::Table, "{text}");
    }
}
