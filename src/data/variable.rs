//! One variable's values in every sample.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::Survival;

/// The code of a missing categorical value.
pub const MISSING_CODE: u16 = u16::MAX;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Continuous,
    Survival,
    Categorical,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Values {
    /// NaN marks a missing value.
    Continuous(Vec<f64>),
    /// Each code indexes `levels`, or is [`MISSING_CODE`].
    Categorical {
        levels: Vec<String>,
        codes: Vec<u16>,
    },
    Survival(Survival),
}

impl Values {
    /// The numbers that stand for it in a linear model, unless it has levels.
    pub fn amounts(&self) -> Option<Cow<'_, [f64]>> {
        match self {
            Values::Continuous(values) => Some(values.into()),
            Values::Survival(survival) => Some(survival.residuals().into()),
            Values::Categorical { .. } => None,
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Variable {
    pub name: String,
    pub values: Values,
    /// False for clinical columns, which are never transformed as expression or matched by gene alias.
    pub is_gene: bool,
}

impl Variable {
    pub fn kind(&self) -> Kind {
        match self.values {
            Values::Continuous(_) => Kind::Continuous,
            Values::Survival(_) => Kind::Survival,
            Values::Categorical { .. } => Kind::Categorical,
        }
    }

    /// Only a categorical variable has them.
    pub fn levels(&self) -> &[String] {
        match &self.values {
            Values::Continuous(_) | Values::Survival(_) => &[],
            Values::Categorical { levels, .. } => levels,
        }
    }

    /// Only a categorical variable has them.
    pub fn codes(&self) -> &[u16] {
        match &self.values {
            Values::Continuous(_) | Values::Survival(_) => &[],
            Values::Categorical { codes, .. } => codes,
        }
    }

    pub fn survival(&self) -> Option<&Survival> {
        if let Values::Survival(survival) = &self.values { Some(survival) } else { None }
    }

    /// The most columns that it takes in a linear model.
    pub fn width(&self) -> usize {
        match &self.values {
            Values::Continuous(_) | Values::Survival(_) => 1,
            Values::Categorical { levels, .. } => levels.len().max(2) - 1,
        }
    }

    pub fn n_samples(&self) -> usize {
        match &self.values {
            Values::Continuous(values) | Values::Survival(Survival { times: values, .. }) => values.len(),
            Values::Categorical { codes, .. } => codes.len(),
        }
    }

    #[inline(always)]
    pub fn is_missing(&self, row: usize) -> bool {
        match &self.values {
            Values::Continuous(values) | Values::Survival(Survival { times: values, .. }) => values[row].is_nan(),
            Values::Categorical { codes, .. } => codes[row] == MISSING_CODE,
        }
    }

    pub fn missing_rows(&self) -> Vec<usize> {
        (0..self.n_samples()).filter(|&row| self.is_missing(row)).collect()
    }

    pub fn select_rows(&self, rows: &[usize]) -> Variable {
        let values = match &self.values {
            Values::Survival(survival) => Values::Survival(survival.select_rows(rows)),
            Values::Continuous(values) => Values::Continuous(rows.iter().map(|&row| values[row]).collect()),
            Values::Categorical { levels, codes } => {
                Values::Categorical { levels: levels.clone(), codes: rows.iter().map(|&row| codes[row]).collect() }
            }
        };
        Variable { name: self.name.clone(), values, is_gene: self.is_gene }
    }
}
