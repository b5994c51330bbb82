//! Model averaging on data with a known truth, and what holds for every method.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use edgewise::Error;
use edgewise::analysis::inputs::Role;
use edgewise::analysis::timeseries::views::GeneModel;
use edgewise::analysis::timeseries::{SeriesMethod, TimeseriesSettings};
use edgewise::control::{Control, Progress, stream};
use edgewise::evaluate::ranking::Ranking;
use edgewise::simulate::timeseries::SimulatedSeries;
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_distr::StandardNormal;

use super::{arcs, aupr, learn, scores, set_up, simulate};
use crate::common::{shared, with_threads};

const METHODS: [SeriesMethod; 6] = [
    SeriesMethod::Average,
    SeriesMethod::K2,
    SeriesMethod::HillClimb,
    SeriesMethod::Reveal,
    SeriesMethod::ZouConzen,
    SeriesMethod::Pbn,
];

fn ranking_only() -> TimeseriesSettings {
    TimeseriesSettings { permutation_null: false, ..TimeseriesSettings::default() }
}

fn aupr_of(made: &SimulatedSeries, prior: Option<&str>) -> f64 {
    let truth = made.truth_text();
    let files: Vec<_> =
        [(Role::Reference, &*truth)].into_iter().chain(prior.map(|prior| (Role::Prior, prior))).collect();
    aupr(&learn(&made.data_text(), &files, ranking_only()).unwrap())
}

/// A first-order autoregression in which A activates B and C, and B represses D.
fn autoregression(n_genes: usize, offset: f64, scale: f64) -> String {
    let rng = &mut stream(3, "autoregression", 0);
    let names: Vec<String> = (0..n_genes)
        .map(|gene| if gene < 4 { ["A", "B", "C", "D"][gene].into() } else { format!("N{gene}") })
        .collect();
    let (mut text, mut x) = (format!("Time,{}\n", names.join(",")), vec![0.0; n_genes]);
    for time in 0..150 {
        let inputs = [0.0, 0.9 * x[0], 0.9 * x[0], -0.7 * x[1]];
        for (gene, value) in x.iter_mut().enumerate() {
            *value = 0.3 * *value + inputs.get(gene).unwrap_or(&0.0) + rng.sample::<f64, _>(StandardNormal);
        }
        text +=
            &format!("{time}{}\n", x.iter().map(|value| format!(",{:e}", offset + scale * value)).collect::<String>());
    }
    text
}

#[test]
fn a_linear_system_is_recovered_with_its_signs_on_any_scale() {
    for (n_genes, offset, scale) in
        [(8, 0.0, 1.0), (8, 1000.0, 1.0), (8, 9.0, 0.3), (8, 1e-199, 1e-200), (8, 0.0, 1e200), (130, 0.0, 1.0)]
    {
        let outcome = learn(&autoregression(n_genes, offset, scale), &[], ranking_only()).unwrap();
        let mut sure = outcome.clone();
        sure.network.edges.retain(|edge| edge.confidence > 0.95);
        assert_eq!(arcs(&sure), ["A+B", "A+C", "B-D"], "{n_genes} {offset} {scale}");
    }
}

#[test]
fn a_fitted_response_has_the_true_slope() {
    let (mut workspace, analysis) = set_up(&autoregression(6, 0.0, 1.0), &[], TimeseriesSettings::default());
    let report = workspace.learn(&analysis, &Control::silent()).unwrap().timeseries.unwrap();
    let into_d = report.transition.into_iter().filter(|arc| arc.target == 3).collect();
    let GeneModel::Responses { responses } = workspace.gene_model(&analysis, "D", into_d).unwrap() else {
        panic!("a table")
    };
    let (levels, fitted) = (&responses[0].levels, &responses[0].fitted);
    let slope = levels.iter().zip(fitted).map(|(x, y)| x * y).sum::<f64>() / levels.iter().map(|x| x * x).sum::<f64>();
    assert!(responses[0].regulator == 1 && (slope + 0.7).abs() < 0.2, "{slope}");
}

#[test]
fn the_cut_keeps_its_false_discovery_rate_and_the_signs_are_right() {
    let (mut n_true, mut n_false, mut n_right_signs) = (0, 0, 0);
    for seed in 1..=4 {
        let made = simulate(40, 10, seed);
        let outcome =
            learn(&made.data_text(), &[(Role::Reference, &made.truth_text())], TimeseriesSettings::default()).unwrap();
        n_true += scores(&outcome).accuracy.n_true;
        n_false += scores(&outcome).accuracy.n_false;
        n_right_signs +=
            outcome.network.edges.iter().filter(|e| made.arcs.contains(&(e.source, e.target, e.sign))).count();
    }
    assert!(n_true >= 40 && n_false * 5 <= n_true + n_false, "{n_true} true, {n_false} false");
    assert!(n_right_signs * 100 >= n_true * 95, "{n_right_signs} of {n_true}");
}

#[test]
fn data_shuffled_per_gene_gives_almost_no_arcs() {
    let mut n_arcs = 0;
    for (seed, n_series, block) in [(1, 10, 21), (2, 10, 21), (3, 10, 1), (4, 1, 1)] {
        let mut made = simulate(40, n_series, seed);
        for (gene, mut values) in made.data.values.rows_mut().into_iter().enumerate() {
            let original = values.to_vec();
            let mut blocks: Vec<&[f64]> = original.chunks(block).collect();
            blocks.shuffle(&mut stream(seed, "test shuffle", gene));
            values.assign(&ndarray::aview1(&blocks.concat()));
        }
        let outcome = learn(&made.data_text(), &[], TimeseriesSettings::default()).unwrap();
        n_arcs += outcome.network.edges.len();
        assert_eq!(
            outcome.warnings.iter().any(|warning| warning.contains("No arc passes")),
            outcome.network.edges.is_empty()
        );
        assert_eq!(outcome.warnings.iter().any(|warning| warning.contains("too short to support")), n_series == 1);
    }
    assert!(n_arcs <= 3, "{n_arcs}");
}

#[test]
fn a_course_that_replicates_share_is_no_evidence_but_two_long_replicates_are() {
    let rng = &mut stream(1, "shared course", 0);
    let mut made = simulate(20, 8, 1);
    for ((gene, point), value) in made.data.values.indexed_iter_mut() {
        let wave = ((point % 21) as f64 * (0.3 + 0.1 * (gene % 4) as f64) + gene as f64).sin();
        *value = 0.5 + 0.4 * wave + 0.03 * rng.sample::<f64, _>(StandardNormal);
    }
    assert!(arcs(&learn(&made.data_text(), &[], ranking_only()).unwrap()).len() > 10);
    assert_eq!(arcs(&learn(&made.data_text(), &[], TimeseriesSettings::default()).unwrap()), [""; 0]);

    let text = autoregression(8, 0.0, 1.0);
    let halves = text.lines().enumerate().map(|(line, text)| match line {
        0 => format!("{text}\n"),
        _ => format!("{},{}\n", (line - 1) % 75, text.split_once(',').unwrap().1),
    });
    let found = arcs(&learn(&halves.collect::<String>(), &[], TimeseriesSettings::default()).unwrap());
    assert!(["A+B", "A+C", "B-D"].iter().all(|arc| found.contains(&arc.to_string())), "{found:?}");
}

#[test]
fn a_source_helps_as_far_as_the_data_bears_it_out() {
    let made = simulate(40, 10, 5);
    let listed = |pairs: Vec<(usize, usize)>| {
        format!(
            "regulator\ttarget\n{}",
            pairs.iter().map(|(a, b)| format!("G{}\tG{}\n", a + 1, b + 1)).collect::<String>()
        )
    };
    let good = listed(made.arcs.iter().step_by(2).map(|arc| (arc.0, arc.1)).collect());
    let bad = listed((0..80).map(|at| (at % 40, (at * 7 + at / 40 + 3) % 40)).collect());
    let alone = aupr_of(&made, None);
    assert!(aupr_of(&made, Some(&good)) > alone + 0.1);
    assert!(aupr_of(&made, Some(&bad)) > alone - 0.01);
    let outcome = learn(&made.data_text(), &[(Role::Prior, &bad), (Role::Prior, &good)], ranking_only()).unwrap();
    let sources = outcome.timeseries.unwrap().sources;
    assert!(sources[0].name.contains("file2") && sources[0].borne_out && !sources[1].borne_out, "{sources:?}");
    assert!(outcome.network.edges.iter().any(|edge| edge.prior_backed));
}

#[test]
fn gaps_uneven_steps_and_log_ratios_cost_little() {
    let mut made = simulate(30, 10, 6);
    let whole = aupr_of(&made, None);
    let assert_close = |aupr: f64| assert!(aupr > whole - 0.1, "{aupr} against {whole}");
    let original = made.data.values.clone();
    made.data.values.mapv_inplace(|value| (value + 0.02).log2() + 1.5);
    assert_close(aupr_of(&made, None));
    let rng = &mut stream(1, "gaps", 0);
    made.data.values = original.mapv(|value| if rng.random_bool(0.1) { f64::NAN } else { value });
    assert_close(aupr_of(&made, None));
    made.data.values = original;
    let text = made.data_text();
    let thinned: String =
        text.lines().enumerate().filter(|line| line.0 % 5 != 3).map(|line| format!("{}\n", line.1)).collect();
    assert!(aupr(&learn(&thinned, &[(Role::Reference, &made.truth_text())], ranking_only()).unwrap()) > whole - 0.1);
}

#[test]
fn no_method_depends_on_threads_or_gene_order_and_all_obey_the_regulator_list() {
    let mut made = simulate(12, 5, 7);
    let text = made.data_text();
    made.data = made.data.select_genes(&[4, 11, 0, 7, 2, 9, 1, 10, 5, 3, 8, 6]);
    for method in METHODS {
        let settings = || TimeseriesSettings { method, bootstrap: 6, ..TimeseriesSettings::default() };
        let outcome = with_threads(1, || learn(&text, &[], settings()).unwrap());
        assert!(
            outcome
                .network
                .edges
                .iter()
                .all(|edge| (edge.confidence * 6.0 - (edge.confidence * 6.0).round()).abs() < 1e-9)
        );
        assert!(outcome.network.edges.iter().any(|edge| edge.confidence > 0.5), "{method:?}");
        assert_eq!(with_threads(3, || learn(&made.data_text(), &[], settings()).unwrap()), outcome, "{method:?}");

        let listed =
            learn(&text, &[(Role::GeneList, "g2\nG5\n")], TimeseriesSettings { method, ..ranking_only() }).unwrap();
        let sources: Vec<usize> = listed.network.edges.iter().chain(&listed.unchosen).map(|edge| edge.source).collect();
        assert!(!sources.is_empty() && sources.iter().all(|source| [1, 4].contains(source)), "{method:?}");
    }
}

#[test]
fn awkward_series_give_finite_results() {
    // A gene that moves once, twins, a series with no value for a gene, and a very short step.
    let text = "Series,Time,A,B,C,D\n1,0,0,1,1,\n1,1e-9,0,2,2,\n1,5,0,3,3,\n2,0,0,4,4,1\n2,5,0,1,1,3\n2,9000,7,2,2,2\n\
                3,0,0,5,5,1\n3,5,0,1,1,0\n4,0,0,2,2,4\n4,5,0,2,2,4\n5,3,0,1,1,1\n";
    for method in METHODS {
        let outcome =
            learn(text, &[], TimeseriesSettings { method, bootstrap: 30, ..TimeseriesSettings::default() }).unwrap();
        let mut edges = outcome.network.edges.iter().chain(&outcome.unchosen);
        assert!(edges.all(|edge| edge.weight.is_finite() && (0.0..=1.0).contains(&edge.confidence)), "{method:?}");
        assert!(outcome.warnings.iter().any(|warning| warning.contains("too short")));
    }
}

#[test]
fn every_method_can_be_cancelled() {
    for method in METHODS {
        let (mut workspace, analysis) =
            set_up(&simulate(8, 4, 1).data_text(), &[], TimeseriesSettings { method, ..ranking_only() });
        let cancelled = AtomicBool::new(false);
        let control = Control {
            report: &|_: Progress| cancelled.store(true, Relaxed),
            cancelled: &cancelled,
            ..Control::silent()
        };
        assert_eq!(workspace.learn(&analysis, &control), Err(Error::Cancelled));
    }
}

#[test]
fn ranking_matches_a_worked_example() {
    // True pairs are reached at 1 of 1, 2 of 4 (a tie) and 3 of 6 (unscored).
    let ranking = Ranking::new(vec![(0.5, true), (0.9, true), (0.7, false), (0.5, false)], 3, 6).unwrap();
    assert!((ranking.aupr - 2.0 / 3.0).abs() < 1e-12);
    assert!((ranking.auroc - (3.0 + 1.5 + 0.5) / 9.0).abs() < 1e-12);
    assert!(Ranking::new(vec![(1.0, true)], 1, 1).is_none());
}

#[test]
#[ignore = "needs ../shared"]
fn dream_networks_reach_their_targets() {
    let dream4 = |size: usize| {
        ["1", "2", "3"].map(|n| {
            [
                format!("dream4/insilico_size{size}_{n}_timeseries.tsv"),
                format!("dream4/DREAM4_GoldStandard_InSilico_Size{size}_{n}.tsv"),
            ]
        })
    };
    let dream3 = ["Ecoli1", "Yeast1", "Yeast2"].map(|n| {
        [
            format!("dream3/InSilicoSize50-{n}-trajectories.tsv"),
            format!("dream3/DREAM3GoldStandard_InSilicoSize50_{n}.txt"),
        ]
    });
    for (files, perturbed_until, target) in [
        (dream4(100), None, 0.38),
        (dream4(100), Some(500.0), 0.54),
        (dream4(10), Some(500.0), 0.7),
        (dream3, None, 0.28),
    ] {
        let of = |paths: [String; 2]| {
            let [series, truth] =
                paths.map(|path| std::fs::read_to_string(shared(&format!("timeseries/{path}"))).unwrap());
            aupr(
                &learn(&series, &[(Role::Reference, &truth)], TimeseriesSettings { perturbed_until, ..ranking_only() })
                    .unwrap(),
            )
        };
        let mean = files.map(of).iter().sum::<f64>() / 3.0;
        assert!(mean >= target, "{mean} is below {target}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn arcs_from_series_without_replicates_carry_a_warning() {
    let is_warned = |series: &str| {
        let outcome = learn(series, &[], TimeseriesSettings::default()).unwrap();
        assert!(!outcome.network.edges.is_empty());
        outcome.warnings.iter().any(|warning| warning.contains("no better than guesses"))
    };
    let read = |name: &str| std::fs::read_to_string(shared(&format!("timeseries/{name}"))).unwrap();
    assert!(is_warned(&read("spellman_20.tsv")));
    assert!(!is_warned(&read("dream4/insilico_size100_1_timeseries.tsv")));
}
