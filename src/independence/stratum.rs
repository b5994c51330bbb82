//! A table made ready for tests that respect its design.
//!
//! With several samples of each subject there are two strata. Pairs that vary within subjects are tested on the
//! samples' departures from their subject's mean. A variable that a subject keeps is tested on those means.

use super::adjust::{Adjustment, mean_of, plain_columns};
use super::encoding::into_matrix;
use super::scoring::{Scored, score_all};
use super::{Association, Columns, Correlations};
use crate::control::{Control, Spread};
use crate::data::{Pair, Table, Variable};
use crate::numeric::standardise::{shape, standardise};
use crate::{Result, refuse};

/// A column that adjustment shrinks to less than this was part of the design.
const VANISHED: f64 = 1e-4;
/// A variable belongs to the subject if it varies within subjects less than this share of what chance would give.
const KEPT_BY_SUBJECT: f64 = 0.25;
const LEAST_FREEDOM: usize = 3;
const AT_ONCE: usize = 1024;
const MOST_CAUSES: usize = 12;

pub struct Stratum {
    /// Its variables are the table's, in order. Those that do not vary here have no column.
    pub data: Correlations,
    /// What every other pair is tested given.
    pub held: Vec<usize>,
    /// Each variable's most skewed column.
    skews: Vec<f64>,
    /// The share of its samples' worth that each variable has, given its imputed values.
    certainties: Vec<f64>,
    /// As in [`Scored`], on the scale of the columns here.
    pub(super) at_levels: Vec<Vec<Vec<f64>>>,
}

pub struct Strata {
    /// The first is the samples', or is within subjects. A second is between subjects.
    pub all: Vec<Stratum>,
    is_subject_level: Vec<bool>,
}

impl Strata {
    /// Whether each variable is (nearly) the same in all of a subject's samples, where those are compared.
    pub fn subject_level(table: &Table) -> Vec<bool> {
        let Some(subjects) = table.design.subjects.as_ref().filter(|subjects| !subjects.are_averaged) else {
            return vec![false; table.n_variables()];
        };
        let within = Adjustment::new(subjects.groups(), []);
        let most = KEPT_BY_SUBJECT * within.freedom() as f64 / (table.n_samples() - 1) as f64;
        table.variables.iter().map(|variable| !variable.is_gene && within.share_left(variable) <= most).collect()
    }

    fn bytes(table: &Table) -> u64 {
        Columns::bytes(table) * (1 + u64::from(table.design.subjects.is_some()))
    }

    /// How many parts of a table may be learned from at once. Each needs its strata, and at most as much again for its
    /// copy of the values and its search.
    pub fn n_at_once(table: &Table, control: &Control) -> usize {
        control.parallel_tasks(2 * Strata::bytes(table))
    }

    pub fn new(table: &Table, control: &Control) -> Result<Strata> {
        let (design, n_samples) = (&table.design, table.n_samples());
        let work = format!("Learning from {} variables and {n_samples} samples", table.n_variables());
        control.require_memory(Strata::bytes(table), &work)?;
        control.stage("Measuring every pair of variables", 1);
        let covariates = || design.covariates.iter().flat_map(plain_columns);
        let within = Adjustment::of_design(design, n_samples);
        let scored = score_all(table, &within);
        let is_level = Strata::subject_level(table);
        let Some(subjects) = &design.subjects else {
            let only = Stratum::new(table, &scored, &within, |_, column| Some(column.into()))?;
            return Ok(Strata { all: vec![only], is_subject_level: is_level });
        };
        let groups = subjects.groups();
        let mut all = Vec::new();
        if !subjects.are_averaged {
            all.push(Stratum::new(table, &scored, &within, |variable, column| {
                (!is_level[variable]).then(|| column.into())
            })?);
        }
        let means = |column: &[f64]| groups.iter().map(|rows| mean_of(column, rows)).collect::<Vec<f64>>();
        let between = Adjustment::new(vec![(0..groups.len()).collect()], covariates().map(|column| means(&column)));
        if subjects.are_averaged || is_level.contains(&true) && between.freedom() >= LEAST_FREEDOM {
            all.push(Stratum::new(table, &scored, &between, |_, column| Some(means(column)))?);
        }
        Ok(Strata { all, is_subject_level: is_level })
    }

    /// The degrees of freedom of the first stratum.
    pub fn freedom(table: &Table) -> usize {
        let lost = table
            .design
            .subjects
            .as_ref()
            .filter(|subjects| subjects.are_averaged)
            .map_or(0, |subjects| table.n_samples() - subjects.count());
        Adjustment::of_design(&table.design, table.n_samples()).freedom().saturating_sub(lost)
    }

    /// The index of the stratum in which a pair is tested.
    pub fn of(&self, (a, b): Pair) -> usize {
        if self.is_subject_level[a] || self.is_subject_level[b] { self.all.len() - 1 } else { 0 }
    }
}

impl Stratum {
    /// `rows` gives a variable's column as this stratum has it, if it does.
    fn new(
        table: &Table,
        scored: &[Scored],
        adjustment: &Adjustment,
        rows: impl Fn(usize, &[f64]) -> Option<Vec<f64>> + Sync,
    ) -> Result<Stratum> {
        if adjustment.freedom() < LEAST_FREEDOM {
            refuse!("The study's design leaves too few independent samples to test anything. Adjust for less.");
        }
        let adjust = |(variable, scored): (usize, &Scored)| {
            let (mut columns, mut skew, mut levels) = (Vec::new(), 0.0_f64, Vec::new());
            for (index, column) in scored.columns.iter().enumerate() {
                let Some(mut column) = rows(variable, column) else { continue };
                adjustment.apply(&mut column);
                let spread = standardise(&mut column).spread;
                if spread > VANISHED {
                    let skewness = shape(&column).0;
                    skew = if skewness.abs() > skew.abs() { skewness } else { skew };
                    levels
                        .extend(scored.at_levels.get(index).map(|at| at.iter().map(|value| value / spread).collect()));
                    columns.push(column);
                }
            }
            (columns, skew, levels)
        };
        let (mut values, mut ranges, mut skews, mut at_levels) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let (mut n_columns, mut length) = (0, 1);
        // A few at a time, so that the table is not held twice.
        for (first, some) in (0..).step_by(AT_ONCE).zip(scored.chunks(AT_ONCE)) {
            let spread = Spread::AllThreads.if_worthwhile(some.len().saturating_mul(10 * table.n_samples()));
            for (columns, skew, levels) in spread.map((first..).zip(some), adjust) {
                ranges.push(n_columns..n_columns + columns.len());
                for mut column in columns {
                    (n_columns, length) = (n_columns + 1, column.len());
                    values.append(&mut column);
                }
                skews.push(skew);
                at_levels.push(levels);
            }
        }
        let columns = Columns {
            values: into_matrix(values, length),
            ranges,
            freedom: adjustment.freedom(),
            by_name: table.by_name(),
        };
        // An estimate from one imputation has the variance of the observed values' own, plus that of the draws.
        let certainty = |variable: &Variable| {
            let filled = table.design.imputed.get(&variable.name).map_or(0, Vec::len) as f64 / table.n_samples() as f64;
            1.0 / (1.0 / (1.0 - filled) + filled)
        };
        Ok(Stratum {
            data: Correlations::new(&columns, Spread::AllThreads),
            held: columns
                .by_name
                .iter()
                .copied()
                .filter(|&v| table.design.held.contains(&table.variables[v].name))
                .collect(),
            certainties: table.variables.iter().map(certainty).collect(),
            skews,
            at_levels,
        })
    }

    /// The place in `held` of the first that is an end of the pair.
    #[inline]
    pub fn held_end(&self, (a, b): Pair) -> Option<usize> {
        self.held.iter().position(|&held| held == a || held == b)
    }

    /// A held variable with many neighbours drives them, and is not their common effect.
    #[inline]
    pub fn is_driver(&self, variable: usize, n_neighbours: usize) -> bool {
        n_neighbours > MOST_CAUSES && self.held.contains(&variable)
    }

    pub fn certainty(&self, (a, b): Pair) -> f64 {
        self.certainties[a] * self.certainties[b]
    }

    /// An association as the pair's values justify it: weaker if they are imputed, or if both are skewed.
    ///
    /// By chance, the correlation of two skewed columns is itself skewed, as when two genes are mostly zero. Wilson and
    /// Hilferty's cube root draws its long tail in. The short tail is left as it is.
    #[inline]
    pub fn cautious(&self, (a, b): Pair, mut association: Association) -> Association {
        let skew = self.skews[a] * self.skews[b];
        let skew = if association.sign == 0.0 { skew.abs() } else { skew * association.sign };
        if skew > 0.02 && association.unexplained < 1.0 {
            let drawn_in = 6.0 / skew * (libm::cbrt(1.0 + skew * (1.0 - association.unexplained).sqrt() / 2.0) - 1.0);
            association.unexplained = 1.0 - drawn_in * drawn_in;
        }
        let certainty = self.certainty((a, b));
        if certainty < 1.0 {
            association.unexplained = libm::pow(association.unexplained, certainty);
        }
        association
    }
}
