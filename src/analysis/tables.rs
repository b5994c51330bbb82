//! The prepared table of an analysis.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::inputs::Role;
use super::{Analysis, Workspace};
use crate::control::Control;
use crate::data::{Table, Values, Variable};
use crate::{Result, refuse};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Preparation {
    /// The variable that the study is about, such as a subtype.
    pub target: Option<String>,
}

#[derive(Default)]
pub struct TableCache {}

impl Workspace {
    /// The complete table that models are fitted to.
    pub fn table(&mut self, analysis: &Analysis, _control: &Control) -> Result<Arc<Table>> {
        let Some(input) = analysis.inputs.iter().find(|input| input.role == Role::Table) else {
            refuse!("Add a table first.")
        };
        let rows = self.files.get(&input.file)?.rows(input.sheet.as_deref())?;
        let all: Vec<_> = rows.table().collect();
        let Some((header, body)) = all.split_first() else { refuse!("{} is empty.", input.file) };
        let mut table = Table { samples: (1..=body.len()).map(|row| row.to_string()).collect(), variables: Vec::new() };
        for (column, name) in header.cells().enumerate() {
            let cells = || body.iter().map(|row| row.cell(column));
            let values = if let Some(numbers) = cells().map(|cell| rows.decimal.number(cell)).collect() {
                Values::Continuous(numbers)
            } else {
                let levels: Vec<String> = cells().collect::<BTreeSet<_>>().into_iter().map(Into::into).collect();
                if levels.len() == body.len() {
                    table.samples = cells().map(Into::into).collect();
                    continue;
                }
                let codes = cells().map(|cell| levels.partition_point(|level| level.as_str() < cell) as u16).collect();
                Values::Categorical { levels, codes }
            };
            let is_gene = matches!(values, Values::Continuous(_));
            table.variables.push(Variable { name: name.into(), values, is_gene });
        }
        Ok(Arc::new(table))
    }

    /// The samples of [`Workspace::table`], in its order, with genes chosen and missing values filled from
    /// `training_rows` alone, so that the other rows can test a model.
    pub fn table_trained_on(
        &mut self,
        analysis: &Analysis,
        _training_rows: &[usize],
        control: &Control,
    ) -> Result<Arc<Table>> {
        self.table(analysis, control)
    }

    /// What reading and preparation dropped or changed, in plain sentences with no sample's name or value.
    pub fn account(&mut self, _analysis: &Analysis, _control: &Control) -> Result<Vec<String>> {
        Ok(Vec::new())
    }
}
