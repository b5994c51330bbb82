//! From the files as read to one complete table. Each step reports what it changed.
//!
//! A [`TypedTable`] is one file with its variables typed. A [`Plan`] joins sources and decides the fate of every
//! sample and variable; its [`Recipe`] then makes the complete table, of these samples or of others.

mod catalogue;
mod choose;
mod column;
mod content;
mod design;
mod gaps;
pub mod genes;
mod impute;
mod join;
mod keys;
mod levels;
mod moments;
mod outliers;
pub mod overview;
mod plan;
pub mod sample_plot;
mod samples;
mod scale;
mod screen;
mod settings;
mod source;
mod summary;
mod survival;
mod twins;

pub use catalogue::ProbeMap;
pub use choose::{ALL_UP_TO, GeneSets};
pub use design::{DesignRole, DesignTerm};
pub use keys::{best_matching, owner};
pub use plan::{Plan, Recipe, Request};
pub use scale::{Evidence, Matrix, Normalisation, Scale, Transform};
pub use screen::Reason;
pub use settings::{
    ChooseBy, DesignChoice, DuplicateGenes, GapCause, GeneChoice, LevelMerge, MissingValues, Preparation, SampleFilter,
    SurvivalChoice, VariableEdit, VariableType,
};
pub use source::TypedTable;
