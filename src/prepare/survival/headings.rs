//! What headings and values say about survival.

use crate::data::Order;
use crate::read::names::{has_word, is_among, squash, words};

const TIME_WORDS: &str = "time months month mo days day years year yrs weeks duration futime t";
/// Those that can only be about a censored event, and those that may be about anything.
const EVENT_WORDS: &str = "event events cens censor censored censoring fustat death dead died";
const STATE_WORDS: &str = "status ind indicator vital alive e";
const ENDPOINT_WORDS: &str =
    "os dfs pfs rfs dss pfi dfi efs dmfs mfs drfs css survival surv overall relapse recurrence progression free";
const OVERALL_WORDS: &str = "os overall death";
/// Parts of the headings of columns that tell the outcome, or how long it was watched.
const RESTATING: [&str; 10] = [
    "diseasefree",
    "followup",
    "lastcontact",
    "lastknownalive",
    "timetoevent",
    "vitalstatus",
    "death",
    "newtumorevent",
    "newneoplasmevent",
    "cancerstatus",
];

/// A column under one of these tells of the past, or of someone else.
const EARLIER_WORDS: &str = "prior previous history family baseline score";

const DIED: &str = "dead deceased died death";
const HAPPENED: &str = "event yes y true relapse relapsed recurred recurrence progressed progression";
const DID_NOT: &str = "alive living censored";
const DENIALS: &str = "no n not non without false none free diseasefree progressionfree";

/// What is left of a heading without its words for time and event, in its own letter case.
pub fn stem(heading: &str) -> String {
    let is_plain = |part: &&str| {
        ![TIME_WORDS, EVENT_WORDS, STATE_WORDS, "in to of"].iter().any(|list| is_among(&part.to_lowercase(), list))
    };
    let mut spaced = String::new();
    for c in heading.chars() {
        let is_new_word = c.is_uppercase() && spaced.ends_with(char::is_lowercase);
        spaced.extend(is_new_word.then_some(' ').into_iter().chain([c]));
    }
    let parts = spaced.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty()).filter(is_plain);
    let without_ending = |part: &str| {
        let ending = ["time", "months", "days", "years", "status", "event"]
            .into_iter()
            .find(|ending| part.to_ascii_lowercase().ends_with(ending));
        part[..part.len() - ending.map_or(0, str::len)].to_string()
    };
    parts.map(without_ending).collect::<Vec<_>>().join("_")
}

pub fn says_time(heading: &str) -> bool {
    has_word(heading, TIME_WORDS) || squash(heading).ends_with("time")
}

/// Whether it is one of the usual endpoints, which restate each other. A heading without a stem is.
pub fn is_usual(heading: &str) -> bool {
    let stem = stem(heading);
    stem.is_empty() || has_word(&stem, ENDPOINT_WORDS) || has_word(heading, "death")
}

pub fn is_overall(heading: &str) -> bool {
    has_word(heading, OVERALL_WORDS) || is_among(&squash(&stem(heading)), " survival surv")
}

/// Whether two headings are those of a time and its event: 2 by their stem, 1 if the event has none, and else 0.
pub fn pairing(time: &str, event: &str) -> u8 {
    let [own, theirs] = [time, event].map(|heading| squash(&stem(heading)));
    let says_event = has_word(event, EVENT_WORDS) || squash(event).ends_with("event");
    let says_state = says_event || has_word(event, STATE_WORDS) || squash(event).ends_with("status");
    let is_timed = says_time(time) || (says_state && !own.is_empty());
    let is_its_kind = match is_overall(time) || own == "followup" {
        true => theirs.is_empty() && says_state,
        false => !own.is_empty() && is_usual(time) && is_among(&theirs, "progression relapse recurrence"),
    };
    if says_time(event) || !is_timed {
        0
    } else if own == theirs && (says_event || (is_usual(time) && (says_state || !own.is_empty()))) {
        2
    } else {
        is_its_kind.into()
    }
}

pub fn restates_outcome(heading: &str) -> bool {
    let squashed = squash(heading);
    let is_endpoint =
        words(heading).iter().any(|word| is_among(word, ENDPOINT_WORDS) && !is_among(word, "overall free"));
    let tells = is_endpoint || squashed == "event" || RESTATING.iter().any(|part| squashed.contains(part));
    tells && !has_word(heading, EARLIER_WORDS)
}

/// For each level, whether it is the event, if that is clear.
pub fn events_among(heading: &str, levels: &[String]) -> Option<Vec<bool>> {
    let in_words = |level: &String| match [DIED, HAPPENED, DID_NOT, DENIALS].map(|list| has_word(level, list)) {
        [true, ..] => Some(!has_word(level, "no not non")),
        [_, _, _, true] | [_, false, true, _] => Some(false),
        [_, true, false, _] => Some(true),
        // "Alive with recurrence" is an event for one endpoint and not for another.
        [_, true, true, _] | [_, false, false, _] => None,
    };
    // Under "censored" or "survival", a yes or a 1 means an event to some and its absence to others.
    let names_a_state = has_word(heading, EVENT_WORDS) || has_word(heading, "status ind indicator");
    let is_turned = has_word(heading, "censor censored censoring alive")
        || (has_word(heading, "survival surv free") && !names_a_state);
    let is_plain = |level: &String| !is_among(&squash(level), "yes no y n true false");
    if let Some(events) =
        levels.iter().map(in_words).collect::<Option<Vec<bool>>>().filter(|_| !is_turned || levels.iter().all(is_plain))
    {
        return Some(events).filter(|events| events.len() == 1 || events.contains(&false));
    }
    let mut numbers: Vec<&str> = levels.iter().map(|level| level.split(':').next().unwrap_or_default()).collect();
    let given = numbers.clone();
    numbers.order();
    let event = match numbers[..] {
        _ if is_turned => return None,
        ["0", "1"] | ["0"] | ["1"] => "1",
        ["1", "2"] => "2",
        _ => return None,
    };
    Some(given.into_iter().map(|number| number == event).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_coding_that_could_go_either_way_is_not_guessed() {
        let read = |heading, levels: &str| events_among(heading, &Vec::from_iter(levels.split(',').map(String::from)));
        assert_eq!(read("status", "Alive,Dead tumor free"), Some(vec![false, true]));
        assert_eq!(read("status", "relapse,non-relapse"), Some(vec![true, false]));
        for (heading, levels) in [
            ("survival", "no,yes"),
            ("overall_survival", "0,1"),
            ("censored", "0,1"),
            ("DFS", "Dead,Alive with recurrence"),
        ] {
            assert_eq!(read(heading, levels), None, "{heading}");
        }
    }

    #[test]
    fn only_the_headings_of_survival_make_a_pair() {
        let pairs = "OS_MONTHS,OS_STATUS OS.time,OS _OS,_OS_IND overall_survival_days,overall_survival_event time,status time,cens futime,fustat survtime,status Surv1_time,Surv1_event time_to_death,death SurvivalTime,VitalStatus OS,vital_status PFS_months,progression t.dmfs,e.dmfs";
        let others = "smoking_years,smoking_status age,status OS_MONTHS,DFS_STATUS OS_MONTHS,ER_STATUS time,sex days_to_birth,vital_status";
        for (list, expected) in [(pairs, true), (others, false)] {
            for (time, event) in list.split(' ').filter_map(|pair| pair.split_once(',')) {
                assert_eq!(pairing(time, event) > 0, expected, "{time} {event}");
            }
        }
    }
}
