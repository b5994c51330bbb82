//! Two groups of samples, chosen by the levels of one variable.

use serde::{Deserialize, Serialize};

use crate::data::{Table, Values};
use crate::{Result, refuse};

const FEWEST_SAMPLES: usize = 10;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Grouping {
    pub variable: String,
    /// The levels pooled into each group. An empty list takes the levels that the other leaves, and both may be
    /// empty for a variable with two levels.
    pub levels: [Vec<String>; 2],
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Group {
    /// Its levels: "LumA + LumB".
    pub label: String,
    pub n_samples: usize,
}

impl Grouping {
    /// The groups and their rows. `variable` is where the table has the grouping variable.
    pub fn split(&self, table: &Table, variable: usize) -> Result<[(Group, Vec<usize>); 2]> {
        let name = &self.variable;
        let Values::Categorical { levels, codes } = &table.variables[variable].values else {
            refuse!("{name} is continuous. Groups need a categorical variable; make it one if its numbers are codes.")
        };
        let mut side_of = vec![None; levels.len()];
        for (side, wanted) in self.levels.iter().enumerate() {
            for level in wanted {
                let exact = levels.iter().position(|other| other == level);
                let Some(code) = exact.or_else(|| levels.iter().position(|other| other.eq_ignore_ascii_case(level)))
                else {
                    refuse!("{name} has no level \"{level}\". Its levels are {}.", levels.join(", "))
                };
                if side_of[code].replace(side) == Some(1 - side) {
                    refuse!("The level \"{level}\" is in both groups.");
                }
            }
        }
        match self.levels.each_ref().map(Vec::is_empty) {
            [true, true] if levels.len() == 2 => side_of = vec![Some(0), Some(1)],
            [true, true] => refuse!(
                "{name} has {} levels ({}), so say which make the first group and which the second.",
                levels.len(),
                levels.join(", ")
            ),
            [false, false] => {}
            [_, is_second_empty] => {
                side_of.iter_mut().for_each(|side| *side = side.or(Some(usize::from(is_second_empty))))
            }
        }
        let groups = [0, 1].map(|side| {
            let is_in = |code: usize| side_of[code] == Some(side);
            let rows: Vec<usize> = (0..codes.len()).filter(|&row| is_in(codes[row].into())).collect();
            let names: Vec<&str> =
                (0..levels.len()).filter(|&code| is_in(code)).map(|code| levels[code].as_str()).collect();
            (Group { label: names.join(" + "), n_samples: rows.len() }, rows)
        });
        match groups.iter().find(|(group, _)| group.n_samples < FEWEST_SAMPLES) {
            Some((group, _)) if group.label.is_empty() => {
                refuse!("One group has every level of {name}, which leaves none for the other.")
            }
            Some((Group { label, n_samples }, _)) => {
                refuse!(
                    "The group {label} has {n_samples} samples, and each needs at least {FEWEST_SAMPLES}. Pool it with another level."
                )
            }
            None => Ok(groups),
        }
    }
}
