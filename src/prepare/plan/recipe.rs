//! What preparation learned from some samples, in a form that can be applied to others.
//!
//! A recipe holds the choices that depend on the values: which variables, which levels, and how gaps are filled. The
//! scale of a file and the depth of each of its samples belong to the cohort, whose own plan supplies them.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::{Plan, summary_of};
use crate::Result;
use crate::control::{Control, Spread};
use crate::data::{MISSING_CODE, Table, Values, Variable};
use crate::numeric::standardise::NormalScores;
use crate::prepare::column::{Column, limits_of};
use crate::prepare::impute::Imputation;
use crate::prepare::levels::counterparts;
use crate::prepare::screen::Reason;

#[derive(Debug, Clone, PartialEq)]
pub struct Recipe {
    ingredients: Vec<Ingredient>,
    /// By its name in the network.
    target: Option<String>,
    rank_normal: bool,
}

/// How one variable is made from a file's column.
#[derive(Debug, Clone, PartialEq)]
struct Ingredient {
    /// The name before any renaming.
    column: String,
    name: String,
    is_gene: bool,
    coding: Coding,
}

#[derive(Debug, Clone, PartialEq)]
enum Coding {
    Numbers,
    Survival,
    /// `code_of` has each spelling that was seen, with the level that merging and pooling made of it.
    Levels {
        levels: Vec<String>,
        code_of: Vec<(String, u16)>,
    },
}

impl Plan {
    /// How the variables are made, as all the samples decide it.
    pub fn recipe(&self) -> Result<Recipe> {
        self.problem.clone().map_or(Ok(()), Err)?;
        Ok(self.recipe_of(self.kept.iter().copied()))
    }

    /// What its own recipe makes of it, without reading the files' columns again.
    pub fn complete_table(&self, seed: u32, control: &Control) -> Result<Table> {
        self.problem.clone().map_or(Ok(()), Err)?;
        let made = |(&index, variable): (&usize, &Variable)| {
            (!summary_of(variable).is_constant).then(|| (self.column(index, &self.samples), variable.clone()))
        };
        let made = self.spread(self.kept.len()).map(self.kept.iter().zip(&self.table.variables), made);
        let finish =
            Finish { seed, training_rows: None, withheld: None, rank_normal: self.request.preparation.rank_normal };
        self.finished(made, finish, control)
    }

    /// The recipe whose genes are chosen from `training_rows` alone.
    pub fn recipe_from(&self, training_rows: &[usize], control: &Control) -> Result<Recipe> {
        self.problem.clone().map_or(Ok(()), Err)?;
        let training = self.samples.select(training_rows);
        let mut verdicts = self.judge(&training, control)?;
        verdicts.iter_mut().zip(&self.verdicts).for_each(|(fresh, old)| {
            fresh.left_out = old.left_out.clone().filter(|reason| *reason != Reason::NotChosen)
        });
        self.choose_genes(&mut verdicts, &training)?;
        Ok(self.recipe_of((0..verdicts.len()).filter(|&index| verdicts[index].left_out.is_none())))
    }

    fn recipe_of(&self, entries: impl Iterator<Item = usize>) -> Recipe {
        let ingredient = |index: usize| {
            let column = self.column(index, &self.samples);
            let variable = match self.kept.binary_search(&index) {
                Ok(position) => Cow::Borrowed(&self.table.variables[position]),
                Err(_) => Cow::Owned(column.variable(true).0),
            };
            (!summary_of(&variable).is_constant).then(|| Ingredient::fit(column, &variable))
        };
        Recipe {
            ingredients: entries.filter_map(ingredient).collect(),
            target: self.target.map(|target| self.entries[target].shown_name().into()),
            rank_normal: self.request.preparation.rank_normal,
        }
    }

    fn spread(&self, n_variables: usize) -> Spread {
        Spread::AllThreads.if_worthwhile(n_variables.saturating_mul(20 * self.samples.count()))
    }

    /// A table of the variables that were made of these columns, with their gaps filled.
    fn finished(&self, made: Vec<Option<(Column, Variable)>>, finish: Finish, control: &Control) -> Result<Table> {
        let Finish { seed, training_rows, withheld, rank_normal } = finish;
        let (columns, variables): (Vec<_>, Vec<_>) = made.into_iter().flatten().unzip();
        let limits = &limits_of(&columns, &variables);
        let mut table = Table { samples: self.samples.labels.clone(), variables, design: self.table.design.clone() };
        let gaps = table.variables.iter().map(|variable| (variable.name.clone(), variable.missing_rows()));
        table.design.imputed = gaps.filter(|(_, rows)| !rows.is_empty()).collect();
        let withheld = withheld.and_then(|target| table.position(target));
        Imputation { seed, training_rows, withheld, limits }.fill(&mut table, control)?;
        let scores = rank_normal.then(|| NormalScores::new(table.n_samples()));
        for variable in &mut table.variables {
            match &mut variable.values {
                Values::Continuous(values) => scores.iter().for_each(|scores| scores.apply(values)),
                Values::Categorical { .. } | Values::Survival(_) => {}
            }
        }
        Ok(table)
    }
}

struct Finish<'a> {
    seed: u32,
    training_rows: Option<&'a [usize]>,
    /// By its name, the variable that must not inform the others.
    withheld: Option<&'a String>,
    rank_normal: bool,
}

impl Recipe {
    /// The complete table of a cohort's samples. It lacks the variables of which the cohort has no value.
    ///
    /// Given `training_rows`, gaps are filled from those alone and never with the target's help, so that the other
    /// rows can test a model of it.
    pub fn apply(&self, cohort: &Plan, training_rows: Option<&[usize]>, seed: u32, control: &Control) -> Result<Table> {
        let make = |(ingredient, entry): (&Ingredient, Option<usize>)| {
            let column = cohort.column(entry?, &cohort.samples);
            let variable = ingredient.make(column);
            (0..variable.n_samples()).any(|row| !variable.is_missing(row)).then_some((column, variable))
        };
        let made =
            cohort.spread(self.ingredients.len()).map(self.ingredients.iter().zip(self.entries_in(cohort)?), make);
        let withheld = training_rows.and(self.target.as_ref());
        cohort.finished(made, Finish { seed, training_rows, withheld, rank_normal: self.rank_normal }, control)
    }

    /// Forgets the variables of which a cohort has values, but too few to fill the rest from, and gives their names.
    /// Survival is never filled in.
    pub fn forget_hardly_measured(&mut self, cohort: &Plan) -> Result<Vec<String>> {
        let mut entries = self.entries_in(cohort)?.into_iter();
        let is_sparse = |ingredient: &mut Ingredient| {
            let Some(entry) = entries.next().flatten() else { return false };
            let variable = ingredient.make(cohort.column(entry, &cohort.samples));
            let most_missing = if variable.survival().is_some() { 0 } else { variable.n_samples() / 2 };
            (most_missing + 1..variable.n_samples()).contains(&variable.missing_rows().len())
        };
        Ok(self.ingredients.extract_if(.., is_sparse).map(|ingredient| ingredient.name).collect())
    }

    /// The names of a cohort's survival variables that it makes no use of.
    pub fn unused_survival(&self, cohort: &Plan) -> Result<Vec<String>> {
        let used = self.entries_in(cohort)?;
        let unused = cohort
            .entries
            .iter()
            .enumerate()
            .filter(|(at, entry)| entry.timing.is_some() && !used.contains(&Some(*at)));
        Ok(unused.map(|(_, entry)| entry.name.clone()).collect())
    }

    /// The cohort's entry for each ingredient. Another cohort may name its genes in another way.
    fn entries_in(&self, cohort: &Plan) -> Result<Vec<Option<usize>>> {
        let columns: Vec<&str> = self.ingredients.iter().map(|ingredient| ingredient.column.as_str()).collect();
        let positions: FxHashMap<&str, usize> =
            cohort.entries.iter().map(|entry| entry.name.as_str()).zip(0..).collect();
        let exact: Vec<Option<usize>> = columns.iter().map(|column| positions.get(column).copied()).collect();
        if exact.iter().all(Option::is_some) {
            return Ok(exact);
        }
        let index = cohort.name_index();
        let entry = |((ingredient, exact), found): ((&Ingredient, Option<usize>), Option<usize>)| {
            exact.or(found.filter(|&entry| cohort.entries[entry].is_gene == ingredient.is_gene))
        };
        let found = index.find_all(&columns)?.into_iter().map(|found| Some(found?.variable));
        Ok(self.ingredients.iter().zip(exact).zip(found).map(entry).collect())
    }
}

impl Ingredient {
    /// `variable` is what became of `column`, in the same samples.
    fn fit(column: Column, variable: &Variable) -> Ingredient {
        let coding = match &variable.values {
            Values::Continuous(_) => Coding::Numbers,
            Values::Survival(_) => Coding::Survival,
            Values::Categorical { levels, codes } => {
                let spelled = column.spelled_levels();
                let mut code_of: Vec<_> = spelled.names.into_iter().map(|name| (name, MISSING_CODE)).collect();
                for (&spelling, &code) in spelled.codes.iter().zip(codes).filter(|(at, _)| **at != MISSING_CODE) {
                    code_of[usize::from(spelling)].1 = code;
                }
                Coding::Levels { levels: levels.clone(), code_of }
            }
        };
        Ingredient { column: column.entry.name.clone(), name: variable.name.clone(), is_gene: variable.is_gene, coding }
    }

    /// A level that is like none that the recipe has seen is missing.
    fn make(&self, column: Column) -> Variable {
        let values = match &self.coding {
            Coding::Survival => Values::Survival(column.survival()),
            Coding::Numbers => Values::Continuous(column.numbers()),
            Coding::Levels { levels, code_of } => {
                let spelled = column.spelled_levels();
                let seen: Vec<String> = code_of.iter().map(|(seen, _)| seen.clone()).collect();
                let code = |found: Option<usize>| found.map_or(MISSING_CODE, |at| code_of[at].1);
                let codes =
                    spelled.recoded(&counterparts(&seen, &spelled.names).into_iter().map(code).collect::<Vec<_>>());
                Values::Categorical { levels: levels.clone(), codes }
            }
        };
        Variable { name: self.name.clone(), values, is_gene: self.is_gene }
    }
}
