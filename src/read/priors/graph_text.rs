//! Tetrad's graph text, with lines such as `1. erk --> akt`.

use super::builder::Builder;
use crate::Result;
use crate::data::prior::{PriorFile, Statement};
use crate::read::File;

pub fn is_graph_text(text: &str) -> bool {
    text.trim_start().starts_with("Graph Nodes:")
}

pub fn read(file: &File) -> Result<PriorFile> {
    let mut builder = Builder::new(file);
    let source = builder.source("");
    for line in file.text()?.lines() {
        let [number, left, mark, right, ..] = line.split_whitespace().collect::<Vec<_>>()[..] else { continue };
        if number.ends_with('.') && mark.len() == 3 && mark.contains('-') {
            let (points_left, points_right) = (mark.starts_with('<'), mark.ends_with('>'));
            let (from, to) = if points_left { (right, left) } else { (left, right) };
            let statement = Statement::new(builder.variable(from), builder.variable(to), 1.0);
            builder.state(source, statement, points_left != points_right)?;
        }
    }
    Ok(builder.finish("graph_text"))
}
