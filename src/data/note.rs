//! One sentence of the account of what was done, or of why to distrust it.

use serde::{Deserialize, Serialize};

/// A note names at most this many samples or variables.
const MOST_DETAILS: usize = 2000;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Note {
    /// What programs match on. The text may be reworded in any release.
    pub code: Code,
    pub topic: Topic,
    pub severity: Severity,
    /// Holds no sample's name or value, so it is safe to share.
    pub text: String,
    /// The samples, cells or variables that it is about. A result keeps none.
    pub details: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    Info,
    /// A reason to distrust the result, which must be shown beside it.
    Warning,
}

/// Declares each topic with its codes, so that a code cannot lack one.
macro_rules! codes_by_topic {
    ($($topic:ident: $($code:ident),+;)+) => {
        /// In the order in which an account is told.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
        #[serde(rename_all = "snake_case")]
        pub enum Topic {
            $($topic),+
        }

        /// Projects store these names, so none may be changed or removed.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
        #[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
        #[serde(rename_all = "snake_case")]
        pub enum Code {
            $($($code,)+)+
        }

        impl Code {
            pub fn topic(self) -> Topic {
                match self {
                    $($(Code::$code)|+ => Topic::$topic),+
                }
            }
        }
    };
}

codes_by_topic! {
    Files: FileRead, NoHeader, SkippedCells, NumberFormat, Reshaped, UnsureGuess, SeriesLayout, TimeUnit, PriorLayout, PriorScores;

    Samples: Joined, Unmatched, SamplesLeftOut, RepeatedNames, FewSamples;

    Variables: VariablesLeftOut, Recoded, Renamed, EditUnused, RankNormal;

    Genes: GenesAsDates, GeneValues, GenesMatched, GenesChosen;

    Missing: TextAsMissing, BelowDetection, IncompleteLeftOut, UntypicalSamples, Imputed, HeavilyImputed;

    Design: Copies, Adjusted, Subjects, Held, Confounded, HiddenFactors, Survival;

    Series: SeriesPrepared, GenesLeftOut, Regulators, ShortSeries, UnevenSteps;

    Priors: PriorMatched, PriorSetAside, PriorsUnused, FixedEdges, SourcesTested, FewPermutations;

    Method: Model, LambdaChosen, Shuffled, NotConverged, Cut, NoEdges, SettingUnused, Compared, Confirmed, Detectable,
        TargetAlone, Hazards;

    Findings: Replicated, Directions;
    Earlier: Uncoded;
}

impl Code {
    pub fn note(self, text: impl Into<String>) -> Note {
        Note { code: self, topic: self.topic(), severity: Severity::Info, text: text.into(), details: Vec::new() }
    }

    pub fn warning(self, text: impl Into<String>) -> Note {
        self.note(text).warning_if(true)
    }

    /// The same note under this code.
    pub fn instead_of(self, note: Note) -> Note {
        Note { code: self, topic: self.topic(), ..note }
    }
}

impl Note {
    pub fn about(self, details: impl IntoIterator<Item = impl ToString>) -> Note {
        Note { details: details.into_iter().take(MOST_DETAILS).map(|detail| detail.to_string()).collect(), ..self }
    }

    /// Safe to keep in a result, or to share.
    pub fn without_details(self) -> Note {
        Note { details: Vec::new(), ..self }
    }

    pub fn warning_if(self, is_warning: bool) -> Note {
        Note { severity: if is_warning { Severity::Warning } else { Severity::Info }, ..self }
    }

    pub fn is_warning(&self) -> bool {
        self.severity == Severity::Warning
    }
}
