//! `edgewise simulate timeseries` and `edgewise timeseries`.

use crate::common::edgewise;

#[test]
fn a_simulation_is_learned_scored_and_compared() {
    let folder = tempfile::tempdir().unwrap();
    let [data, truth, part] =
        ["data.tsv", "truth.tsv", "part.tsv"].map(|name| folder.path().join(name).display().to_string());
    let simulated = edgewise(&["simulate", "timeseries", "--genes", "12", "--truth", &truth]);
    assert_eq!(simulated.stdout.lines().count(), 211);
    assert_ne!(edgewise(&["simulate", "timeseries", "--genes", "12", "--seed", "2"]).stdout, simulated.stdout);
    std::fs::write(&data, simulated.stdout).unwrap();

    let learned = edgewise(&["timeseries", &data, "--perturbed-until", "500", "--all", "--reference", &truth]);
    assert!(learned.stdout.starts_with("source\ttarget\tweight\tconfidence"), "{}", learned.stderr);
    assert_eq!(learned.stdout.lines().count(), 1 + 12 * 11);
    assert!(learned.stderr.contains("aupr") && learned.stderr.contains("false discovery rate"));
    let stated = learned.stderr.split("Arcs with probability ").nth(1).unwrap()[..4].parse::<f64>().unwrap();
    let mut chosen = learned.stdout.lines().filter(|row| row.ends_with("true"));
    assert!(chosen.all(|row| row.split('\t').nth(3).unwrap().parse::<f64>().unwrap() >= stated));
    assert!(edgewise(&["timeseries", &data, "--method", "hill-climb", "--slices"]).stdout.contains("\ninitial\t"));
    assert_eq!(edgewise(&["timeseries", &data, "--compare", "--reference", &truth]).stdout.lines().count(), 9);

    assert_eq!(edgewise(&["simulate", "timeseries", "--genes", "6", "--network", &truth, "--truth", &part]).code, 0);
    let pairs = |path: &str| -> Vec<String> {
        std::fs::read_to_string(path).unwrap().lines().map(|line| line.rsplit_once('\t').unwrap().0.into()).collect()
    };
    assert!(pairs(&part).len() > 5 && pairs(&part).iter().all(|pair| pairs(&truth).contains(pair)));

    for bad in [&["--levels", "9"][..], &["--perturbed-until", "0"], &["--method", "k2", "--score", "information"]] {
        let refused = edgewise(&[&["timeseries", &data], bad].concat());
        assert_eq!((refused.code, refused.stdout.as_str()), (2, ""), "{bad:?}");
    }
    assert_eq!(edgewise(&["simulate", "timeseries", "--points", "1"]).code, 2);
}
