//! Mixed graphical models with priors.

mod coverage;
mod knowledge;
mod pimgm;
mod posterior;
mod report;
mod settings;
mod sources;

pub use coverage::{FileCoverage, NodeSet, PriorCoverage};
pub use knowledge::{Contents, MatchedFile, PriorCache, Reference, some_of};
pub use pimgm::resolution_warning;
pub use report::{Beliefs, EdgePriors, Lambdas, Opinion, PimgmReport, PriorReport, SourceReport};
pub use settings::*;
pub use sources::{Constraints, Priors, target};

use super::mixed::MixedMethod;
use super::{Analysis, Outcome, Workspace};
use crate::Result;
use crate::control::Control;
use crate::data::Table;

impl Workspace {
    /// Learns from a prepared table, with the analysis's priors if it has any.
    pub fn learn_from_table(&mut self, table: &Table, analysis: &Analysis, control: &Control) -> Result<Outcome> {
        let priors = self.priors(analysis, table)?;
        self.learn_with_priors(table, analysis, &priors, control)
    }

    /// Learns with `priors` in place of the analysis's files.
    pub fn learn_with_priors(
        &mut self,
        table: &Table,
        analysis: &Analysis,
        priors: &Priors,
        control: &Control,
    ) -> Result<Outcome> {
        let constraints = Constraints::new(analysis, table)?;
        let (factors, has_sources) = (&constraints.factors, !priors.sources.is_empty());
        let mut outcome = match analysis.mixed.method {
            MixedMethod::Posterior => posterior::learn(table, analysis, priors, factors, control)?,
            MixedMethod::Auto | MixedMethod::Pimgm if has_sources => {
                self.learn_pimgm(table, analysis, priors, factors, control)?
            }
            _ => self.learn_mixed(table, analysis, factors, control)?,
        };
        outcome.notes.splice(..0, priors.notes.iter().cloned().chain(constraints.note()));
        outcome.warnings.extend(priors.warnings.iter().cloned().chain(constraints.warning()));
        if has_sources && outcome.priors.is_none() {
            outcome
                .warnings
                .push("This method does not use priors. Choose auto, piMGM or posterior to use them.".into());
        } else if !has_sources && analysis.mixed.method == MixedMethod::Pimgm {
            outcome
                .warnings
                .push("piMGM has no prior to use, so this is the network that auto gives without one.".into());
        }
        Ok(outcome)
    }
}
