//! What the text of one cell means: a number, a missing value or a date.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

/// This many numbers that fit only one decimal mark settle the matter.
const DECISIVE_NUMBERS: usize = 2000;

/// Compared without regard to case. "None" is absent: it is a real answer to "which therapy?".
const MISSING: &str = "na|n/a|n.a.|n.a|<na>|nan|-nan|null|\\n|?|.|-|--|---|–|—|missing|unknown|not available|\
    not reported|not applicable|not evaluated|not assessed|not performed|not done|not collected|stage x";

/// Whether a trimmed cell is one of the usual spellings of "no value".
pub fn is_missing(cell: &str) -> bool {
    let spelled = |text: &str| MISSING.split('|').any(|word| word.eq_ignore_ascii_case(text));
    match cell.as_bytes() {
        [] => true,
        // TCGA's [Not Available], [Discrepancy] and so on, but not an interval such as [20,30].
        [b'[', inner @ .., b']'] => inner.iter().all(|byte| byte.is_ascii_alphabetic() || *byte == b' '),
        [b'#', ..] => {
            ["#N/A", "#NA", "#NV", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NULL!", "#NAME?"].contains(&cell)
        }
        _ => spelled(cell),
    }
}

/// The decimal mark of a file. The other mark may group thousands.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Decimal {
    #[default]
    Point,
    Comma,
    /// In a sheet, whose text has decimal commas. Its true numbers are always spelled with points.
    CommaInText,
}

impl Decimal {
    /// The finite number that a trimmed cell spells.
    #[inline]
    pub fn number(self, cell: &str) -> Option<f64> {
        if self != Decimal::Comma
            && let Ok(number) = fast_float2::parse::<f64, _>(cell)
        {
            return number.is_finite().then_some(number);
        }
        self.formatted_number(cell)
    }

    /// Whether a cell holds the mark that this convention would take for grouping thousands.
    pub(super) fn has_other_mark(self, cell: &str) -> bool {
        match self {
            Decimal::Point => cell.contains(','),
            Decimal::Comma => cell.contains('.'),
            Decimal::CommaInText => false,
        }
    }

    /// [`Decimal::number`] in a column whose [votes](Decimal::vote_for_other_mark) favour the other mark.
    pub(super) fn number_with_either_mark(self, cell: &str) -> Option<f64> {
        let other = if self == Decimal::Point { Decimal::Comma } else { Decimal::Point };
        self.has_other_mark(cell).then(|| other.number(cell)).flatten().or_else(|| self.number(cell))
    }

    /// 1 for a number that needs the other decimal mark, as in a column that was pasted from elsewhere, and -1 for one
    /// in which that mark groups thousands. A stray `25,00` must not turn the `3,402` beside it into 3.402.
    pub(super) fn vote_for_other_mark(self, cell: &str) -> i32 {
        match self.has_other_mark(cell) {
            true if self.number(cell).is_some() => -1,
            true => self.number_with_either_mark(cell).is_some().into(),
            false => 0,
        }
    }

    /// Also takes grouped thousands, a typographic minus and a percent sign.
    fn formatted_number(self, cell: &str) -> Option<f64> {
        let (sign, cell) = cell.strip_prefix(['-', '−']).map_or((1.0, cell), |rest| (-1.0, rest));
        if !cell.starts_with(|first: char| first.is_ascii_digit() || matches!(first, '+' | '.' | ',')) {
            return None;
        }
        let cell = cell.strip_suffix('%').map_or(cell, str::trim_end);
        let has_comma = self == Decimal::Comma || (self == Decimal::CommaInText && cell.contains(','));
        let (mark, group) = if has_comma { (',', '.') } else { ('.', ',') };
        let (whole, fraction) = cell.split_once(mark).map_or((cell, None), |(whole, rest)| (whole, Some(rest)));
        let is_separator = |c: char| c == group || matches!(c, ' ' | '\'' | '’' | '\u{a0}' | '\u{202f}');
        let mut plain = Cow::Borrowed(whole);
        if whole.contains(is_separator) {
            let mut groups = whole.split(is_separator);
            let leads = groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'));
            if !leads || !groups.all(|digits| digits.len() == 3 && digits.bytes().all(|byte| byte.is_ascii_digit())) {
                return None;
            }
            plain = Cow::Owned(whole.replace(is_separator, ""));
        }
        if let Some(fraction) = fraction {
            plain = Cow::Owned([&plain, ".", fraction].concat());
        }
        fast_float2::parse::<f64, _>(&*plain).ok().filter(|number| number.is_finite()).map(|number| sign * number)
    }

    /// The mark under which more cells, given with their columns, are numbers. Where both read them all ("1,234"), the
    /// delimiter says which convention is in use, and plain numbers of three digits suggest that the mark groups thousands.
    /// A sheet has no delimiter.
    pub(super) fn guess<'a>(cells: impl Iterator<Item = (usize, &'a str)>, delimiter: Option<u8>) -> Decimal {
        let (mut only_point, mut only_comma, mut either_comma, mut either_point, mut hundreds) = (0, 0, 0, 0, 0);
        let (mut marked_columns, mut whole_columns) = (FxHashSet::default(), FxHashSet::default());
        for (column, cell) in cells {
            match (Decimal::Point.number(cell).is_some(), Decimal::Comma.number(cell).is_some()) {
                (true, false) => only_point += 1,
                (false, true) => only_comma += 1,
                (true, true) if cell.contains([',', '.']) => {
                    *(if cell.contains(',') { &mut either_comma } else { &mut either_point }) += 1;
                    marked_columns.insert(column);
                }
                (true, true) if cell.len() == 3 => {
                    hundreds += 1;
                    whole_columns.insert(column);
                }
                _ => {}
            }
            if only_point + only_comma >= DECISIVE_NUMBERS {
                break;
            }
        }
        let is_comma = match delimiter {
            _ if only_point + only_comma > 0 => only_comma > only_point,
            Some(b',') => false,
            Some(b';') => {
                either_comma > either_point || (either_point > 0 && !marked_columns.is_disjoint(&whole_columns))
            }
            _ => either_comma > either_point && hundreds * 20 <= either_comma + either_point,
        };
        match (is_comma, delimiter) {
            (false, _) => Decimal::Point,
            (true, Some(_)) => Decimal::Comma,
            (true, None) => Decimal::CommaInText,
        }
    }
}

const MONTHS: &str = "january february march april may june july august september october november december";

/// The number of a month from its English name, whole or cut to at least three letters.
pub fn month(word: &str) -> Option<usize> {
    let word = word.to_ascii_lowercase();
    MONTHS.split(' ').position(|month| word.len() >= 3 && month.starts_with(&word)).map(|index| index + 1)
}

/// Whether a cell is a calendar date, in any order of day, month and year, with or without a time.
pub fn is_date(cell: &str) -> bool {
    let mut parts = cell.split(['-', '/', '.', ' ', ',']).filter(|part| !part.is_empty());
    let (Some(first), Some(second), Some(third)) = (parts.next(), parts.next(), parts.next()) else { return false };
    let third = third.split('T').next().unwrap_or(third);
    let within = |part: &str, most: u32| part.len() <= 2 && part.parse().is_ok_and(|n: u32| (1..=most).contains(&n));
    let is_day = |part| within(part, 31);
    let is_month = |part| within(part, 12) || month(part).is_some();
    let is_year = |part: &str| matches!(part.len(), 2 | 4) && part.bytes().all(|byte| byte.is_ascii_digit());
    (is_year(first) && is_month(second) && is_day(third))
        || (is_year(third) && ((is_day(first) && is_month(second)) || (is_month(first) && is_day(second))))
}
