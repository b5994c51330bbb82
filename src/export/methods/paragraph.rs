//! Prose with citations, made of our own sentences and of the notes of a run.

use crate::data::{Code, Note, Order};
use crate::export::citations::Citation;

/// A note tells a step as a log does: "Left out 3 samples." These are the verbs that it may start with.
const STEPS: [&str; 17] = [
    "Adjusted", "Averaged", "Chose", "Compared", "Filled", "Imputed", "Joined", "Kept", "Left", "Matched", "Merged",
    "Pooled", "Read", "Renamed", "Replaced", "Restored", "Took",
];

#[derive(Default)]
pub struct Prose {
    paragraphs: Vec<Vec<String>>,
    cited: Vec<&'static Citation>,
}

impl Prose {
    pub fn cite(&mut self, citation: &'static Citation) -> &'static str {
        self.cited.push(citation);
        citation.in_text
    }

    pub fn begin_paragraph(&mut self) {
        self.paragraphs.push(Vec::new());
    }

    pub fn say(&mut self, sentence: impl Into<String>) {
        self.paragraphs.last_mut().expect("a paragraph was begun").push(sentence.into());
    }

    /// The notes that belong in a paper, each sentence with a subject. How a file was laid out does not belong.
    pub fn retell<'a>(&mut self, notes: impl IntoIterator<Item = &'a Note>) {
        let belongs = |note: &&Note| {
            !matches!(
                note.code,
                Code::NoHeader
                    | Code::SkippedCells
                    | Code::NumberFormat
                    | Code::PriorLayout
                    | Code::SeriesLayout
                    | Code::SettingUnused
                    | Code::FixedEdges
            )
        };
        for sentence in
            notes.into_iter().filter(belongs).flat_map(|note| note.text.split_inclusive(". ")).map(str::trim_end)
        {
            match sentence.split_once(' ').filter(|(verb, _)| STEPS.contains(verb)) {
                Some((verb, rest)) => self.say(format!("We {} {rest}", verb.to_lowercase())),
                None => self.say(sentence),
            }
        }
    }

    pub fn text(&self) -> String {
        let paragraphs = self.paragraphs.iter().filter(|sentences| !sentences.is_empty());
        paragraphs.map(|sentences| sentences.join(" ")).collect::<Vec<_>>().join("\n\n")
    }

    pub fn references(&self) -> String {
        let mut references: Vec<&str> = self.cited.iter().map(|citation| citation.in_full).collect();
        references.order();
        references.dedup();
        references.join("\n")
    }
}
