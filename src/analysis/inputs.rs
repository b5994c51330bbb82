//! The user's files and the role of each.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::read::File;
use crate::{Result, refuse};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Table,
    Series,
    Prior,
    GeneList,
    ProbeMap,
    Reference,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Input {
    /// The name under which the workspace holds the file.
    pub file: String,
    pub role: Role,
    /// The sheet of a workbook.
    #[serde(default)]
    pub sheet: Option<String>,
    /// Whether each row is a variable and each column a sample. Guessed when absent.
    #[serde(default)]
    pub variables_in_rows: Option<bool>,
}

impl Input {
    /// An input whose layout is left to be guessed.
    pub fn new(file: &str, role: Role) -> Input {
        Input { file: file.into(), role, sheet: None, variables_in_rows: None }
    }
}

#[derive(Default)]
pub struct Files {
    by_name: BTreeMap<String, Arc<File>>,
}

impl Files {
    /// Adds a file, or replaces the one of that name.
    pub fn add(&mut self, name: &str, bytes: Vec<u8>) {
        self.insert(File::new(name, bytes));
    }

    pub fn insert(&mut self, file: File) {
        self.by_name.insert(file.name.clone(), Arc::new(file));
    }

    pub fn remove(&mut self, name: &str) {
        self.by_name.remove(name);
    }

    pub fn contains(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    pub fn get(&self, name: &str) -> Result<Arc<File>> {
        match self.by_name.get(name) {
            Some(file) => Ok(file.clone()),
            None => refuse!("The file {name} is not loaded. Add it again."),
        }
    }

    /// The input that a file most likely is.
    pub fn guess(&self, name: &str) -> Result<Input> {
        Ok(Input::new(&self.get(name)?.name, Role::Table))
    }
}
