use edgewise::data::{Survival, Table, Values, Variable};
use edgewise::export::data_table;

use super::{cascade, labels, noise, values};
use crate::common::{edgewise, edgewise_on, records};

fn replicate(first: &Table, second: &Table) -> Vec<std::collections::BTreeMap<String, String>> {
    let printed =
        edgewise_on(&[("a.tsv", data_table(first)), ("b.tsv", data_table(second))], "replicate a.tsv --in b.tsv");
    assert_eq!(printed.code, 0, "{}", printed.stderr);
    records(&printed.stdout)
}

fn halves(table: &Table) -> [Table; 2] {
    [0, 450].map(|first| table.select_rows(&(first..first + 450).collect::<Vec<_>>()))
}

#[test]
fn the_same_network_replicates_and_an_unrelated_one_does_not() {
    let [first, second] = halves(&cascade(150, 900, 1));
    let share = |second: &Table| {
        let rows = replicate(&first, second);
        rows.iter().filter(|row| row["replicated"] == "true").count() as f64 / rows.len() as f64
    };
    let mut unrelated = cascade(150, 450, 2);
    // Early genes are hubs in any cascade.
    let names: Vec<String> = unrelated.variables.iter().rev().map(|variable| variable.name.clone()).collect();
    unrelated.variables.iter_mut().zip(names).for_each(|(variable, name)| variable.name = name);
    let shares = [share(&second), share(&unrelated)];
    assert!(shares[0] >= 0.85 && shares[1] <= 0.05, "{shares:?}");
}

#[test]
fn other_spellings_and_scales_match_and_an_absent_gene_is_untested() {
    let mut table = cascade(30, 900, 3);
    let is_high = values(&mut table.variables[0])
        .iter()
        .zip(noise(900, "ER"))
        .map(|(value, noise)| value + noise > 0.0)
        .collect::<Vec<_>>();
    table.variables.push(labels("ER", ["Negative", "Positive"], is_high.into_iter()));
    let [mut first, mut second] = halves(&table);
    for (gene, [own, other]) in
        [["ESR1|2099", "ENSG00000091831"], ["ERBB2", "CD340"], ["GATA3", "Gata3"]].into_iter().enumerate()
    {
        (first.variables[gene].name, second.variables[gene].name) = (own.into(), other.into());
    }
    second.variables[..30]
        .iter_mut()
        .for_each(|gene| values(gene).iter_mut().for_each(|value| *value = 9.0 + 1.5 * *value));
    second.variables[30] = labels("er", ["-", "+"], second.variables[30].codes().iter().map(|&code| code == 1));
    second.variables.remove(29);
    let rows = replicate(&first, &second);
    let of = |name: &'static str| {
        rows.iter()
            .filter(move |row| row["source"] == name || row["target"] == name)
            .map(|row| row["replicated"].as_str())
    };
    for name in ["ESR1|2099", "ERBB2", "GATA3", "ER"] {
        assert!(of(name).any(|result| result == "true"), "{name}: {:?}", of(name).collect::<Vec<_>>());
    }
    assert!(of("G30").count() > 0 && of("G30").all(str::is_empty));
}

#[test]
fn a_gene_that_is_mostly_missing_is_untested_and_a_filter_is_carried_over() {
    let mut table = cascade(30, 900, 4);
    table.variables.push(labels("arm", ["case", "control"], (0..900).map(|row| row % 3 == 0)));
    let [first, mut second] = halves(&table);
    values(&mut second.variables[0])[40..].fill(f64::NAN);
    let run = |second: &Table| {
        let files = [("a.tsv", data_table(&first)), ("b.tsv", data_table(second))];
        edgewise_on(&files, "replicate a.tsv --in b.tsv --filter arm=case")
    };
    let printed = run(&second);
    let mut rows = records(&printed.stdout);
    rows.retain(|row| [&row["source"], &row["target"]].contains(&&first.variables[0].name));
    assert!(!rows.is_empty() && rows.iter().all(|row| row["replicated"].is_empty()));
    assert!(printed.stderr.contains("of 300 samples"), "{}", printed.stderr);
    second.variables.pop();
    assert!(run(&second).stderr.contains("were chosen by arm"));
}

#[test]
fn a_gene_that_is_untested_fills_no_gap_in_another() {
    let [first, mut second] = halves(&cascade(30, 900, 6));
    second.variables[1..].iter_mut().zip(1..).for_each(|(gene, at)| values(gene)[10 * at..][..40].fill(f64::NAN));
    values(&mut second.variables[0])[220..].fill(f64::NAN);
    let with_gene = replicate(&first, &second);
    second.variables.remove(0);
    assert_eq!(with_gene, replicate(&first, &second));
}

#[test]
fn survival_costs_samples_only_if_the_network_has_it() {
    let mut table = cascade(30, 900, 7);
    let times = noise(900, "time").into_iter().map(f64::exp).collect();
    let survival = Values::Survival(Survival { times, events: (0..900).map(|row| row % 3 > 0).collect() });
    table.variables.push(Variable { name: "OS".into(), values: survival, is_gene: false });
    let [first, mut second] = halves(&table);
    let Values::Survival(survival) = &mut second.variables[30].values else { panic!("it is last") };
    survival.times[..100].fill(f64::NAN);
    let files = [("a.tsv", data_table(&first)), ("b.tsv", data_table(&second))];
    for (options, used) in [("", "of 350 samples"), (" --exclude OS", "of 450 samples")] {
        let notes = edgewise_on(&files, &format!("replicate a.tsv --in b.tsv{options}")).stderr;
        assert!(notes.contains(used), "{notes}");
    }
}

#[test]
fn a_filter_is_carried_over_to_a_cohort_that_lacks_the_batches() {
    let mut table = cascade(30, 900, 8);
    table.variables.push(labels("arm", ["case", "control"], (0..900).map(|row| row % 3 == 0)));
    let [mut first, second] = halves(&table);
    first.variables.push(labels("plate", ["p1", "p2"], (0..450).map(|row| row % 2 == 0)));
    let files = [("a.tsv", data_table(&first)), ("b.tsv", data_table(&second))];
    let notes = edgewise_on(&files, "replicate a.tsv --in b.tsv --filter arm=case --adjust plate").stderr;
    assert!(notes.contains("second cohort of 300 samples"), "{notes}");
}

#[test]
fn a_project_that_is_run_again_keeps_its_replication() {
    let folder = tempfile::TempDir::new().unwrap();
    let [a, b, project] = ["a.tsv", "b.tsv", "p.edgewise"].map(|name| folder.path().join(name).display().to_string());
    for (path, half) in [&a, &b].into_iter().zip(halves(&cascade(30, 900, 5))) {
        std::fs::write(path, data_table(&half)).unwrap();
    }
    let replicated = edgewise(&["replicate", &a, "--in", &b, "--save", &project]).stdout;
    assert_eq!(edgewise(&["run", &project, "--save", &project]).code, 0);
    assert!(replicated.contains("\treplicated") && edgewise(&["run", &project]).stdout == replicated);
}
