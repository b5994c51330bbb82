//! What was found out about the network, in words.

use super::paragraph::Prose;
use crate::analysis::Run;
use crate::export::citations;
use crate::outcome::{Differences, Known, Modules, Replication};
use crate::read::{counted, listed};
use crate::study::{differences, replication};

pub fn describe(run: &Run, text: &mut Prose) {
    let findings = &run.findings;
    findings.modules.iter().filter(|found| !found.modules.is_empty()).for_each(|found| describe_modules(found, text));
    if let Some(stability) = &findings.stability {
        text.say(format!(
            "A module's stability is its mean Jaccard index with the most similar community of a network learned by a shortened run of the default method, over {} random halves of the samples.",
            stability.n_subsamples
        ));
    }
    findings.known.iter().for_each(|known| describe_known(known, text));
    findings.replication.iter().for_each(|found| describe_replication(found, text));
    findings.differences.iter().for_each(|found| describe_differences(found, text));
}

fn percent(part: usize, whole: usize) -> String {
    format!("{:.0}%", 100.0 * part as f64 / whole.max(1) as f64)
}

fn describe_modules(found: &Modules, text: &mut Prose) {
    text.say(format!("The network has {} of five or more genes.", counted(found.modules.len(), "module")));
    if found.n_listed > 0 {
        let source = text.cite(&citations::MSIGDB);
        text.say(format!(
            "We tested each for enrichment in the Hallmark, GO process, Reactome, WikiPathways and cell type sets of MSigDB 7.5.1 ({source}), by the hypergeometric test against the {} analysed genes that those name, at an FDR of {} over all modules and terms; {} had a term. Where a module matched only cell types, one had to hold half of its genes.",
            found.n_listed,
            crate::library::MAX_FDR,

            found.modules.iter().filter(|module| module.name().is_some()).count()
        ));
    }
    if found.modules.iter().any(|module| !module.traits.is_empty()) {
        text.say("A module's score is the first principal component of its genes, and was tested against each clinical variable alone, allowing for the study's design.");
    }
}

fn describe_known(known: &Known, text: &mut Prose) {
    let listings = || known.listings.iter().flatten();
    text.say(format!(
        "Of the {} between known genes, {} are listed in at least one of {}, against {:.1}% of all pairs of the same genes.",
        counted(listings().count(), "edge"),
        percent(listings().filter(|&&bits| bits > 0).count(), listings().count()),
        known.databases.join(", "),
        100.0 * known.chance
    ));
}

fn describe_replication(found: &Replication, text: &mut Prose) {
    let tested = || found.edges.iter().flatten();
    text.say(format!(
        "We tested {} in a second cohort of {} samples ({}), prepared on its own scale: one-sided, given their neighbours in both cohorts, at an FDR of {}. Of those, {} were confirmed, against {:.1}% of random pairs.",
        counted(tested().count(), "edge"),
        found.n_samples,
        listed(&found.files, 4),
        replication::MAX_FDR,
        percent(tested().filter(|retest| retest.is_confirmed).count(), tested().count()),
        100.0 * found.chance
    ));
}

fn describe_differences(found: &Differences, text: &mut Prose) {
    let [first, second] = &found.groups;
    text.say(format!(
        "We compared {} {} ({} samples) with {} ({}). The partial correlations of {} that had an edge in either group or in both together were tested for a difference, after standardising within each group; {} differed at an FDR of {}.",
        found.variable,
        first.label,
        first.n_samples,
        second.label,
        second.n_samples,
        counted(found.pairs.len(), "pair"),
        found.pairs.iter().filter(|pair| pair.change.is_some()).count(),
        differences::MAX_FDR
    ));
}
