//! One line of the account of what reading and preparation did.

use serde::Serialize;

use super::limits::grouped;

/// A note names at most this many samples or variables.
const MOST_DETAILS: usize = 2000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    Files,
    Samples,
    Variables,
    Genes,
    Missing,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Note {
    pub topic: Topic,
    /// Holds no sample's name or value, so it is safe to share.
    pub text: String,
    /// The samples, cells or variables that it is about. Not for sharing.
    pub details: Vec<String>,
    pub is_warning: bool,
}

impl Topic {
    pub fn note(self, text: impl Into<String>) -> Note {
        Note { topic: self, text: text.into(), details: Vec::new(), is_warning: false }
    }

    pub fn warning(self, text: impl Into<String>) -> Note {
        Note { is_warning: true, ..self.note(text) }
    }
}

impl Note {
    pub fn about(self, details: impl IntoIterator<Item = impl ToString>) -> Note {
        Note { details: details.into_iter().take(MOST_DETAILS).map(|detail| detail.to_string()).collect(), ..self }
    }
}

/// "1 gene", "6,000 genes".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count as u64), if count == 1 { "" } else { "s" })
}

/// The first `most` items, each cut to a readable length: "a, b, c, …".
pub fn listed(items: impl IntoIterator<Item = impl AsRef<str>>, most: usize) -> String {
    let shorten =
        |item: &str| item.char_indices().nth(120).map_or(item.into(), |(end, _)| format!("{}…", &item[..end]));
    let mut shown: Vec<String> = items.into_iter().take(most + 1).map(|item| shorten(item.as_ref())).collect();
    if let Some(more) = shown.get_mut(most) {
        *more = "…".into();
    }
    shown.join(", ")
}
