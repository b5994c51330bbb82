//! Which columns of an edge list hold the two ends, the probability and the name of the source.

use rustc_hash::FxHashSet;

use super::extension;
use crate::read::names::{has_word, squash};
use crate::read::{File, Row, Rows, is_missing};

/// Headings of the two ends. Where a file has several, the first wins, so `source` can also name the expert.
const ENDS: [(&[&str], &[&str]); 6] = [
    (&["sourcegenesymbol"], &["targetgenesymbol"]),
    (&["from", "fromnode", "src"], &["to", "tonode", "dest", "dst"]),
    (&["parent", "ligand", "bait", "cause"], &["child", "receptor", "prey", "effect"]),
    (&["tf", "regulator", "regulatorygene", "transcriptionfactor"], &["target", "targetgene", "gene"]),
    (&["source", "sourcenode", "sourcegene"], &["target", "targetnode", "targetgene"]),
    (&["mirna"], &["targetgene", "target", "genesymbol", "gene"]),
];
/// What is left of headings such as `gene_a` and `node1`, best first.
const TWIN_WORDS: [&str; 10] =
    ["symbol", "name", "node", "gene", "protein", "participant", "interactor", "var", "feature", "id"];
/// Words of other headings above the ends.
const END_WORDS: &str = "gene genes protein proteins node symbol name id source target targets from to tf regulator \
    regulated partner interactor upstream downstream kinase substrate enzyme mirna mrna drug variable first second \
    sender receiver bound";
const PROBABILITIES: [&str; 5] = ["probability", "prob", "priorprobability", "prior", "belief"];
/// These may be on any scale.
const SCORES: [&str; 6] = ["combinedscore", "confidence", "score", "confidencescore", "weight", "value"];
const NEVER_PROBABILITIES: [&str; 8] = ["sign", "mor", "direction", "directed", "isdirected", "effect", "type", "lag"];
/// Parts of headings such as `adj.P.Val`, under which a small number is a strong edge.
const SIGNIFICANCES: [&str; 7] = ["pval", "padj", "adjp", "fdr", "qval", "bonferroni", "significance"];
pub const SOURCE_NAMES: [&str; 14] = [
    "pathway",
    "pathwayname",
    "pathwayid",
    "expert",
    "sourcename",
    "priorsource",
    "prior",
    "source",
    "database",
    "resource",
    "geneset",
    "gsname",
    "set",
    "term",
];
const SYMMETRIC_RELATIONS: [&str; 7] = ["pp", "association", "interact", "complex", "neighbor", "bind", "component"];
/// The links of a causal graph that point neither way. They do not show that a column holds relations: `---` is also a gap.
const OPEN_MARKS: [&str; 3] = ["---", "o-o", "<->"];
const DIRECTED_RELATIONS: [&str; 8] =
    ["pd", "activat", "inhibit", "repress", "regulat", "control", "catalys", "unknown"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    /// A value outside 0 to 1 is an error.
    Probability,
    /// STRING's scores are out of 1 on its site and out of 1,000 in its downloads.
    String,
    /// A probability only if every value could be one.
    Unknown,
}

#[derive(Debug, Default)]
pub struct Columns {
    /// Index of the first row of edges. The header, if there is one, is just above it.
    pub body: usize,
    pub has_header: bool,
    pub has_known_header: bool,
    pub ends: [usize; 2],
    /// SIF's kind of interaction.
    pub relation: Option<usize>,
    pub probability: Option<(usize, Scale)>,
    pub source_name: Option<usize>,
    /// OmniPath says of each row whether it has a direction, and our own table whether its arrow is stable.
    pub is_directed: Option<usize>,
    /// Our own edge table also lists pairs that are no edges.
    pub is_chosen: Option<usize>,
    /// Its interactions have no direction, and its few scores are each on their own study's scale.
    pub is_biogrid: bool,
}

pub fn is_symmetric(relation: &str) -> bool {
    OPEN_MARKS.contains(&relation) || is_one_of(relation, &SYMMETRIC_RELATIONS)
}

pub fn is_relation(cell: &str) -> bool {
    is_one_of(cell, &SYMMETRIC_RELATIONS) || is_one_of(cell, &DIRECTED_RELATIONS)
}

/// The heading of one end of an edge beside nothing but its strength, and the heading of the end that is not there.
pub fn missing_end(rows: &Rows) -> Option<[&'static str; 2]> {
    let headings: Vec<String> = rows.table().next()?.cells().map(squash).filter(|name| !name.is_empty()).collect();
    let is_strength = |name: &&String| PROBABILITIES.iter().chain(&SCORES).any(|strength| strength == name);
    let [end] = headings.iter().filter(|name| !is_strength(name)).collect::<Vec<_>>()[..] else { return None };
    let pairs = [["source", "target"], ["from", "to"], ["node1", "node2"], ["gene1", "gene2"], ["genea", "geneb"]];
    // A list of targets with their scores is a gene list.
    let may_list = end == "target" && !headings.iter().any(|name| PROBABILITIES.contains(&name.as_str()));
    pairs
        .into_iter()
        .flat_map(|[a, b]| [[a, b], [b, a]])
        .find(|[found, _]| found == end && headings.len() > 1 && !may_list)
}

fn is_one_of(cell: &str, relations: &[&str]) -> bool {
    let cell = cell.to_lowercase();
    relations.iter().any(|word| if word.len() == 2 { cell == *word } else { cell.contains(word) })
}

/// One column of the rows below a header.
struct Cells<'a> {
    rows: &'a Rows,
    filled: Vec<&'a str>,
}

impl<'a> Cells<'a> {
    fn of(rows: &'a Rows, body: usize, column: usize) -> Self {
        let cells = rows.rows.iter().skip(body).filter(|row| !row.is_comment()).map(|row| row.cell(column));
        Cells { rows, filled: cells.filter(|cell| !is_missing(cell) || cell.eq_ignore_ascii_case("unknown")).collect() }
    }

    fn mostly(&self, test: impl Fn(&str) -> bool) -> bool {
        2 * self.filled.iter().filter(|cell| test(cell)).count() > self.filled.len()
    }

    fn are_numbers(&self) -> bool {
        self.mostly(|cell| self.rows.decimal.number(cell).is_some())
    }

    /// Text, or whole numbers large enough to be Entrez identifiers.
    fn are_names(&self) -> bool {
        !self.filled.is_empty()
            && (!self.are_numbers()
                || (self.filled.iter().all(|cell| cell.parse::<u32>().is_ok() || cell.contains(char::is_alphabetic))
                    && self.mostly(|cell| cell.len() > 1)))
    }

    fn are_relations(&self) -> bool {
        self.mostly(is_relation)
    }

    fn distinct(&self) -> FxHashSet<&'a str> {
        self.filled.iter().copied().collect()
    }
}

impl Columns {
    pub fn find(file: &File, rows: &Rows) -> Option<Columns> {
        let start = rows.table_start();
        // A header may be marked as a comment, or be narrower than the rows and so look like a title.
        (0..=start).rev().find_map(|index| Self::by_header(rows, index)).or_else(|| Self::by_content(file, rows))
    }

    fn by_header(rows: &Rows, index: usize) -> Option<Columns> {
        let header = rows.rows.get(index)?;
        let body = index + 1;
        // R leaves out the heading above its row numbers.
        let is_short = rows.rows.get(body).is_some_and(|row| row.n_cells() == header.n_cells() + 1)
            && Cells::of(rows, body, 0).mostly(|cell| cell.parse::<u32>().is_ok());
        let headings: Vec<String> = is_short.then(String::new).into_iter().chain(header.cells().map(squash)).collect();
        let position = |names: &[&str]| names.iter().find_map(|name| headings.iter().position(|h| h == name));
        let named = || ENDS.iter().find_map(|(first, second)| Some([position(first)?, position(second)?]));
        let ends = twins(&headings).or_else(named)?;
        let is_like_heading =
            |cell: &str| ends.iter().any(|&end| without_digits(cell) == without_digits(&headings[end]));
        let is_data = |&end: &usize| {
            let cells = Cells::of(rows, body, end);
            !cells.filled.is_empty() && (!cells.are_names() || cells.mostly(|cell| is_like_heading(&squash(cell))))
        };
        let names_columns = position(&PROBABILITIES).or(position(&SCORES)).is_some();
        if rows.n_numbers(header) > 0 || (ends.iter().any(is_data) && !names_columns) {
            return None;
        }
        let column = |names: &[&str], numeric: bool| {
            let mut found = names.iter().filter_map(|name| position(&[name]));
            found.find(|column| !ends.contains(column) && Cells::of(rows, body, *column).are_numbers() == numeric)
        };
        let is_string = position(&["combinedscore", "stringida", "protein1"]).is_some();
        // Beside a column "target", "source" is the other end under another name.
        let names_sources = |name: &&str| *name != "source" || position(&["target"]).is_none();
        let source_names: Vec<&str> = SOURCE_NAMES.into_iter().filter(names_sources).collect();
        let is_biogrid = position(&["experimentalsystem"]).is_some();
        let source_name = column(&source_names, false).or_else(|| column(&["pathway", "pathwayid", "expert"], true));
        let mut columns = Columns {
            body,
            has_header: true,
            has_known_header: true,
            ends,
            source_name,
            is_biogrid,
            ..Self::default()
        };
        columns.relation = position(&["interactiontype", "interaction", "mark"]);
        columns.probability = (column(&PROBABILITIES, true).map(|column| (column, Scale::Probability)))
            .or(column(&SCORES, true).map(|column| (column, if is_string { Scale::String } else { Scale::Unknown })))
            .or_else(|| columns.only_numbers(rows, &headings));
        columns.is_chosen = position(&["chosen"]);
        columns.is_directed = position(&["isdirected"]).or(columns.is_chosen.and(position(&["stable"])));
        columns.probability.take_if(|_| is_biogrid || columns.is_chosen.is_some());
        Some(columns)
    }

    fn by_content(file: &File, rows: &Rows) -> Option<Columns> {
        // SIF's rows differ in length, so its first can look like a title.
        let first_relation =
            rows.rows.iter().position(|row| !row.is_comment() && row.width() > 2 && is_relation(row.cell(1)));
        let start = rows.table_start().min(first_relation.unwrap_or(usize::MAX));
        let first = rows.rows.get(start)?;
        // An edge with a mistyped probability is no header.
        let recurs = |name: &str| {
            rows.rows[start + 1..]
                .iter()
                .any(|row| !row.cells().eq(first.cells()) && row.cells().take(2).any(|cell| cell == name))
        };
        let names_columns = first.cells().enumerate().any(|(column, cell)| {
            let is_text = rows.decimal.number(cell).is_none() && !is_missing(cell);
            is_text && Cells::of(rows, start + 1, column).are_numbers()
        });
        let ends = [0, 1].map(|column| (first.cell(column), Cells::of(rows, start + 1, column)));
        // Both must be headings, since TF is a gene too. A header that is taken for an edge only fails to match.
        let is_heading = |(cell, below): &(&str, Cells)| {
            has_word(cell, END_WORDS) && !below.mostly(|name| has_word(name, END_WORDS))
        };
        let names_ends = rows.n_numbers(first) == 0 && ends.iter().all(is_heading);
        let has_header = (names_columns || names_ends) && !first.cells().take(2).any(recurs);
        let body = start + usize::from(has_header);
        let cells: Vec<Cells> = (0..first.width().max(3)).map(|column| Cells::of(rows, body, column)).collect();
        let mut columns = Columns { body, has_header, ends: [0, 1], ..Self::default() };
        if !cells[0].are_names() || !cells[1].are_names() {
            return None;
        }
        if cells[1].are_relations()
            || (extension(file) == "sif" && !cells[2].filled.is_empty() && !cells[2].are_numbers())
        {
            return Some(Columns { ends: [0, 2], relation: Some(1), ..columns });
        }
        if cells.iter().filter(|cells| cells.are_numbers()).count() > 3 {
            return None;
        }
        let are_alike = cells[2].are_names() && cells[2].are_numbers() == cells[1].are_numbers();
        if are_alike && !cells[2].are_relations() {
            // Of three columns of names, the ends are the two that share the most, or else have the most.
            let names = [0, 1, 2].map(|column| cells[column].distinct());
            let likeness =
                |&[a, b]: &[usize; 2]| (names[a].intersection(&names[b]).count(), names[a].len() + names[b].len());
            columns.ends = [[0, 2], [1, 2], [0, 1]].into_iter().max_by_key(likeness)?;
            match columns.ends {
                [0, 2] => columns.relation = Some(1),
                [1, 2] => columns.source_name = Some(0),
                _ => {}
            }
        }
        let headings: Vec<String> =
            first.cells().map(|cell| if has_header { squash(cell) } else { String::new() }).collect();
        columns.probability = columns.only_numbers(rows, &headings).filter(|_| columns.relation.is_none());
        Some(columns)
    }

    /// The column of numbers after the ends, if the file has no other and its heading is not against it.
    fn only_numbers(&self, rows: &Rows, headings: &[String]) -> Option<(usize, Scale)> {
        let after = self.ends[0].max(self.ends[1]) + 1;
        let mut numeric = (after..headings.len().max(after + 1))
            .filter(|&column| Some(column) != self.source_name && Cells::of(rows, self.body, column).are_numbers());
        let column = numeric.next().filter(|_| numeric.next().is_none())?;
        let heading = headings.get(column).map_or("", String::as_str);
        let is_other =
            NEVER_PROBABILITIES.contains(&heading) || SIGNIFICANCES.iter().any(|word| heading.contains(word));
        (column == after && !is_other).then_some((column, Scale::Unknown))
    }

    /// Whether the rows are edges, and not two columns of a table that happen to hold text. `is_announced` says
    /// that the file's name calls it a network.
    pub fn hold_edges(&self, rows: &Rows, is_announced: bool) -> bool {
        let body: Vec<&Row> = rows.rows.iter().skip(self.body).filter(|row| !row.is_comment()).collect();
        let key = |row: &&Row| (self.source_name.iter().chain(&self.ends).map(|&c| row.cell(c).to_string())).collect();
        let n_pairs = body.iter().map(key).collect::<FxHashSet<Vec<String>>>().len();
        let ends = self.ends.map(|end| Cells::of(rows, self.body, end));
        let [first, second] = [ends[0].distinct(), ends[1].distinct()];
        let n_loops = body.iter().filter(|row| row.cell(self.ends[0]) == row.cell(self.ends[1])).count();
        if 3 * n_pairs < body.len() || 4 * n_loops > body.len() || !ends.iter().all(Cells::are_names) {
            return false;
        }
        let width = body.first().map_or(0, |row| row.width());
        let has_relations = (1..3).any(|column| Cells::of(rows, self.body, column).are_relations());
        if self.has_known_header {
            return !ends[0].are_numbers() || width <= 4;
        }
        let overlap = first.intersection(&second).count();
        // A table in long form pairs every name with every other.
        let is_bipartite = 5 * first.len().max(second.len()) <= 4 * n_pairs && 2 * n_pairs < first.len() * second.len();
        match (ends[0].are_numbers(), self.relation.is_some() && has_relations) {
            (_, true) => overlap > 0 || is_announced || (width == 3 && first.len() < body.len()),
            (true, _) => is_announced && width <= 3,
            _ if first.len() == body.len() && width > 3 => false,
            _ => width <= 6 && (is_announced || is_bipartite || 20 * overlap > first.len().min(second.len())),
        }
    }
}

/// Two headings that differ only in a final `a` and `b`, or `1` and `2`, with no third like them.
fn twins(headings: &[String]) -> Option<[usize; 2]> {
    let position =
        |stem: &str, last: char| headings.iter().position(|heading| heading.strip_suffix(last) == Some(stem));
    let candidates = headings.iter().take(100).enumerate().filter_map(|(first, heading)| {
        let (stem, [second, third]) =
            heading.strip_suffix('a').zip(Some(['b', 'c'])).or(heading.strip_suffix('1').zip(Some(['2', '3'])))?;
        let is_bare = heading == "a" || stem == "v";
        let rank = TWIN_WORDS.iter().position(|word| stem.contains(word)).or(is_bare.then_some(TWIN_WORDS.len()))?;
        position(stem, third).is_none().then_some((stem.contains("systematic"), rank, [first, position(stem, second)?]))
    });
    candidates.min().map(|(_, _, ends)| ends)
}

fn without_digits(name: &str) -> &str {
    name.trim_end_matches(|c: char| c.is_ascii_digit())
}
