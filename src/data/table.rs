//! Samples by variables, stored one variable at a time.

use super::{Design, Order, Survival, Values, Variable};

/// Variable names are distinct. A prepared table has no missing value.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Table {
    pub samples: Vec<String>,
    pub variables: Vec<Variable>,
    pub design: Design,
}

impl Table {
    /// Of independent samples.
    pub fn new(samples: Vec<String>, variables: Vec<Variable>) -> Table {
        Table { samples, variables, design: Design::default() }
    }

    pub fn n_samples(&self) -> usize {
        self.samples.len()
    }

    pub fn n_variables(&self) -> usize {
        self.variables.len()
    }

    /// The variables in order of name. Random draws follow this order, so the file's does not matter.
    pub fn by_name(&self) -> Vec<usize> {
        let mut variables: Vec<usize> = (0..self.n_variables()).collect();
        variables.order_by_key(|&variable| &self.variables[variable].name);
        variables
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.variables.iter().position(|variable| variable.name == name)
    }

    /// A header and then a row per sample, with numbers that read back exactly.
    pub fn text_rows(&self) -> impl Iterator<Item = Vec<String>> {
        let headings = |variable: &Variable| match variable.survival() {
            Some(_) => vec![format!("{}_time", variable.name), format!("{}_event", variable.name)],
            None => vec![variable.name.clone()],
        };
        let cells = |variable: &Variable, row: usize| match &variable.values {
            _ if variable.is_missing(row) => (String::new(), variable.survival().map(|_| String::new())),
            Values::Continuous(values) => (values[row].to_string(), None),
            Values::Categorical { levels, codes } => (levels[usize::from(codes[row])].clone(), None),
            Values::Survival(Survival { times, events }) => {
                (times[row].to_string(), Some(u8::from(events[row]).to_string()))
            }
        };
        let rows = self.samples.iter().enumerate().map(move |(row, sample)| {
            let cells = self.variables.iter().map(|variable| cells(variable, row));
            [sample.clone()]
                .into_iter()
                .chain(cells.flat_map(|(first, second)| [first].into_iter().chain(second)))
                .collect()
        });
        [["sample".into()].into_iter().chain(self.variables.iter().flat_map(headings)).collect()]
            .into_iter()
            .chain(rows)
    }

    pub fn select_rows(&self, rows: &[usize]) -> Table {
        Table {
            samples: rows.iter().map(|&row| self.samples[row].clone()).collect(),
            variables: self.variables.iter().map(|variable| variable.select_rows(rows)).collect(),
            design: self.design.select_rows(rows),
        }
    }
}
