//! The score search against an exhaustive one, and against what is known.

use edgewise::causal::Knowledge;
use edgewise::causal::boss::{Score, search};
use edgewise::control::Control;
use edgewise::independence::Strata;
use edgewise::simulate::genes::GeneSimulation;
use edgewise::simulate::mixed::MixedSimulation;

const N: usize = 6;

#[test]
fn boss_reaches_the_best_score_of_any_graph() {
    let (knowledge, control) = (&Knowledge::default(), &Control::silent());
    for seed in 1..=40 {
        let simulation = MixedSimulation {
            n_variables: N,
            n_samples: 300,
            arcs_per_variable: 1.5,
            categorical_share: 0.3 * f64::from(seed % 2),
            ..Default::default()
        };
        let strata = Strata::new(&simulation.run(seed, control).unwrap().table, control).unwrap();
        let (stratum, score) = (&strata.all[0], Score::new(&strata.all[0], knowledge));
        let local = |child: usize, set: usize| -> f64 {
            let parents: Vec<usize> = (0..N).filter(|parent| set >> parent & 1 == 1).collect();
            let gain = |at: usize| {
                score.likelihood(stratum.data.test((child, parents[at]), &parents[..at]))
                    - score.penalty_of((parents[at], child))
            };
            (0..parents.len()).map(gain).sum()
        };
        // The best graph on each set of variables ends in one of them, with its best parents among the rest.
        let mut best = [0.0; 1 << N];
        for set in 1..1_usize << N {
            let ending_in = |last: usize| {
                let rest = set ^ 1 << last;
                best[rest]
                    + (0..=rest)
                        .filter(|parents| parents & !rest == 0)
                        .map(|parents| local(last, parents))
                        .fold(f64::MIN, f64::max)
            };
            best[set] = (0..N).filter(|last| set >> last & 1 == 1).map(ending_in).fold(f64::MIN, f64::max);
        }
        let arcs = search(stratum, knowledge, seed, control).unwrap();
        let found: f64 = (0..N)
            .map(|child| local(child, arcs.iter().filter(|arc| arc.1 == child).map(|arc| 1 << arc.0).sum()))
            .sum();
        assert!((found - best[(1 << N) - 1]).abs() < 1e-3, "seed {seed}: {found} of {}", best[(1 << N) - 1]);
    }
}

#[test]
fn boss_keeps_a_long_chain_of_required_arcs_that_the_data_is_against() {
    let control = &Control::silent();
    let table = GeneSimulation { n_genes: 60, n_samples: 1000, ..Default::default() }.run(1, control).unwrap().table;
    let strata = Strata::new(&table, control).unwrap();
    let required = (0..25).map(|step| (step * 37 % 60, (step + 1) * 37 % 60)).collect();
    let knowledge = Knowledge { required, ..Default::default() };
    for seed in 1..=3 {
        let arcs = search(&strata.all[0], &knowledge, seed, control).unwrap();
        assert!(knowledge.required.iter().all(|arc| arcs.contains(arc)), "seed {seed}");
    }
}
