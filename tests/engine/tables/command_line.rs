//! `edgewise inspect`, and the options that prepare a table.

use serde_json::{Value, json};

use super::*;
use crate::common::edgewise;

fn saved(folder: &tempfile::TempDir, name: &str, text: &str) -> String {
    let path = folder.path().join(name);
    std::fs::write(&path, text).unwrap();
    path.to_str().unwrap().into()
}

fn patients() -> String {
    csv("id,stage,age,ESR1,MYC", 40, |row| {
        format!("P{row},{},{},~,~", ["I", "II", "III", "NA"][row % 4], 30 + row * 7 % 41)
    })
}

#[test]
fn inspect_describes_tables_and_priors() {
    let folder = tempfile::tempdir().unwrap();
    let inspect = |name, text: &str| {
        serde_json::from_str::<Value>(&edgewise(&["inspect", &saved(&folder, name, text)]).stdout).unwrap()
    };
    let table = inspect("t.csv", &patients());
    assert_eq!((&table["format"], &table["n_samples"]), (&json!("csv"), &json!(40)));
    let described =
        |index: usize| ["name", "kind", "levels", "missing"].map(|key| table["variables"][index][key].clone());
    assert_eq!(described(0), [json!("stage"), json!("categorical"), json!(["I", "II", "III"]), json!(10)]);
    assert_eq!(described(2), [json!("ESR1"), json!("continuous"), json!([]), json!(0)]);
    assert_eq!(inspect("p.tsv", "source\ttarget\nA\tB\nB\tA\nB\tC\n")["sources"][0]["n_edges"], 2);
}

#[test]
fn options_prepare_the_table_that_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let (data, prepared) = (saved(&folder, "t.csv", &patients()), saved(&folder, "out.tsv", ""));
    let options =
        "--lambda 0.3 --missing drop --exclude MYC --rename ESR1=ER --merge stage:II,III=late --filter age>=35";
    let printed =
        edgewise(&[&["mixed", &data, "--prepared", &prepared], &options.split(' ').collect::<Vec<_>>()[..]].concat());
    assert_eq!(printed.code, 0, "{}", printed.stderr);
    assert_says(&printed.stderr, &["age is at least 35", "Renamed ESR1 to ER"]);
    let text = std::fs::read_to_string(prepared).unwrap();
    assert!(text.starts_with("sample\tstage\tage\tER\nP1\tlate\t37\t"), "{text}");
}

#[test]
fn a_joined_file_has_a_layout_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let doses = csv("id,dose", 40, |row| format!("P{row},~")).replace("id,dose\n", "");
    let [data, joined, prepared] = [("t.csv", patients()), ("d.csv", doses), ("out.tsv", String::new())]
        .map(|(name, text)| saved(&folder, name, &text));
    let run = |layouts: &[&str]| {
        edgewise(&[&["mixed", &data, "--join", &joined, "--lambda", "0.3", "--prepared", &prepared], layouts].concat())
    };
    let n_samples = |layouts: &[&str]| {
        assert_eq!(run(layouts).code, 0);
        std::fs::read_to_string(&prepared).unwrap().lines().count() - 1
    };
    assert_eq!(n_samples(&[]), 40);
    assert_eq!(n_samples(&["--layout", "d.csv:header=true", "--layout", &format!("{joined}:name-column=1")]), 39);
    assert_says(&run(&["--layout", "e.csv:header=true"]).stderr, &["FILE:OPTION=VALUE", "e.csv"]);
    assert_says(&run(&["--layout", "d.csv:samples-in=cells"]).stderr, &["invalid value 'cells'"]);
}

#[test]
fn bad_input_exits_with_one_message() {
    let folder = tempfile::tempdir().unwrap();
    let (good, ragged) = (saved(&folder, "t.csv", &patients()), saved(&folder, "r.csv", &(patients() + "P99,I\n")));
    let faults = [
        (vec!["inspect", &ragged], "r.csv, line 42"),
        (vec!["mixed", &good, "--exclude", "MYK"], "\"MYK\""),
        (vec!["inspect", "absent.csv"], "absent.csv"),
    ];
    for (arguments, cause) in faults {
        let printed = edgewise(&arguments);
        assert_eq!((printed.code, printed.stdout.as_str(), printed.stderr.lines().count()), (2, "", 1));
        assert_says(&printed.stderr, &[cause]);
    }
}
