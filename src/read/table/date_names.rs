//! Gene symbols that a spreadsheet turned into dates.

use crate::read::cell::month;

/// The symbols that could have become this name: none if it is no date. `1-Mar` was MARCH1 or MARC1.
pub fn symbols_behind(name: &str) -> Vec<String> {
    let parts: Vec<&str> = name.split(['-', '/']).take(4).collect();
    let number = |part: &str| part.parse::<usize>().ok();
    let read = match parts[..] {
        [first, second] => month(second).zip(number(first)).or(month(first).zip(number(second))),
        // SEP15 becomes the first of September 2015, and SEPT2 may become the second of September.
        [year, month, day] if year.len() == 4 => match (number(year), number(month), number(day)) {
            (Some(year @ 2001..=2015), Some(month), Some(1)) => Some((month, year - 2000)),
            (Some(_), Some(month), Some(day)) => Some((month, day)),
            _ => None,
        },
        _ => None,
    };
    match read {
        Some((3, number @ 1..=2)) => vec![format!("MARCH{number}"), format!("MARC{number}")],
        Some((3, number @ 3..=11)) => vec![format!("MARCH{number}")],
        Some((9, 15)) => vec!["SEP15".into()],
        Some((9, number @ 1..=14)) => vec![format!("SEPT{number}")],
        Some((12, 1)) => vec!["DEC1".into()],
        _ => Vec::new(),
    }
}

/// The one symbol that a date stands for, going by the other text of its row where it could be two.
pub fn restore(name: &str, descriptions: &[String]) -> Option<String> {
    let mut symbols = symbols_behind(name);
    if symbols.len() > 1 {
        let words = || descriptions.iter().flat_map(|text| text.split(|c: char| !c.is_alphanumeric()));
        symbols.retain(|symbol| words().any(|word| word == symbol));
    }
    symbols.pop().filter(|_| symbols.is_empty())
}
