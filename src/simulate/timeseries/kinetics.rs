//! Transcription and translation with Hill kinetics, after Marbach et al. (2010).
//!
//! With mRNA `x` and protein `y` in units of their highest levels, `dx/dt = a (f(y) - x)` and `dy/dt = b (x - y)`.
//! Each rate `v` carries Langevin noise of standard deviation proportional to `sqrt(v)`.

use std::f64::consts::LN_2;

use rand::RngExt;
use rand_distr::StandardNormal;

use crate::control::Rng;

/// Minutes per Euler step, short beside the shortest half-life.
pub const STEP: f64 = 2.0;
const HALF_LIVES: (f64, f64) = (5.0, 50.0);

struct Site {
    regulator: usize,
    half_saturation: f64,
    cooperativity: i32,
}

/// Sites that act only when all are bound.
struct Module {
    sites: Vec<Site>,
    activates: bool,
    strength: f64,
}

pub struct Gene {
    mrna_decay: f64,
    protein_decay: f64,
    /// Transcription with nothing bound.
    pub basal: f64,
    modules: Vec<Module>,
}

#[derive(Clone)]
pub struct State {
    pub mrna: Vec<f64>,
    protein: Vec<f64>,
}

/// A bell-shaped draw between two limits.
fn between((low, high): (f64, f64), rng: &mut Rng) -> f64 {
    low + (high - low) * (0..3).map(|_| rng.random::<f64>()).sum::<f64>() / 3.0
}

impl Gene {
    pub fn random(parents: &[usize], rng: &mut Rng) -> Gene {
        let mut modules: Vec<Module> = Vec::new();
        for &regulator in parents {
            let cooperativity = [1, 2, 2, 3, 3, 4, 5][rng.random_range(0..7_u32) as usize];
            let site = Site { regulator, half_saturation: rng.random_range(0.03..0.9), cooperativity };
            match modules.last_mut() {
                Some(module) if rng.random_bool(0.3) => module.sites.push(site),
                _ => modules.push(Module {
                    sites: vec![site],
                    activates: rng.random_bool(0.55),
                    strength: between((0.5, 1.0), rng),
                }),
            }
        }
        let has = |activates| modules.iter().any(|module| module.activates == activates);
        let basal = match (has(true), has(false)) {
            (true, false) => between((0.0, 0.1), rng),
            (false, true) => between((0.7, 1.0), rng),
            _ => between((0.25, 0.85), rng),
        };
        let [mrna_decay, protein_decay] = [(); 2].map(|()| LN_2 / between(HALF_LIVES, rng));
        Gene { mrna_decay, protein_decay, basal, modules }
    }

    /// Each regulator, with 1 if it activates and -1 if it represses.
    pub fn regulators(&self) -> impl Iterator<Item = (usize, i8)> + '_ {
        self.modules.iter().flat_map(|module| {
            module.sites.iter().map(move |site| (site.regulator, if module.activates { 1 } else { -1 }))
        })
    }

    /// Activators share out the room above the basal rate, and repressors scale the sum down.
    fn transcription(&self, protein: &[f64]) -> f64 {
        let (mut unused, mut unrepressed) = (1.0 - self.basal, 1.0);
        for module in &self.modules {
            let bound = module.sites.iter().map(|site| {
                let ratio = protein[site.regulator] / site.half_saturation;
                let odds = (0..site.cooperativity).fold(1.0, |power, _| power * ratio);
                odds / (1.0 + odds)
            });
            let effect = module.strength * bound.product::<f64>();
            *(if module.activates { &mut unused } else { &mut unrepressed }) *= 1.0 - effect;
        }
        (1.0 - unused) * unrepressed
    }
}

impl State {
    pub fn half_on(n_genes: usize) -> State {
        State { mrna: vec![0.5; n_genes], protein: vec![0.5; n_genes] }
    }

    /// Takes Euler-Maruyama steps, with each gene's transcription moved by its shift.
    pub fn advance(&mut self, genes: &[Gene], shifts: &[f64], noise: f64, n_steps: usize, rng: &mut Rng) {
        let mut relax = |level: &mut f64, goal: f64, decay: f64| {
            let kick = noise * (decay * STEP * (goal + *level)).sqrt() * rng.sample::<f64, _>(StandardNormal);
            *level = (*level + decay * STEP * (goal - *level) + kick).max(0.0);
        };
        for _ in 0..n_steps {
            for ((gene, mrna), shift) in genes.iter().zip(&mut self.mrna).zip(shifts) {
                relax(mrna, (gene.transcription(&self.protein) + shift).clamp(0.0, 1.0), gene.mrna_decay);
            }
            for ((gene, protein), &mrna) in genes.iter().zip(&mut self.protein).zip(&self.mrna) {
                relax(protein, mrna, gene.protein_decay);
            }
        }
    }
}
