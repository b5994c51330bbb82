//! Plain types that every other module shares.

mod design;
mod edge_type;
mod guess;
mod measure;
pub mod network;
pub mod note;
mod order;
pub mod prior;
pub mod series;
mod survival;
mod table;
mod variable;

pub use design::{Design, Subjects};
pub use edge_type::{EdgeType, Pair, PerEdgeType, pair};
pub use guess::Guess;
pub use measure::{Measure, MeasureColumn, Notation};
pub use network::{Edge, EndMark, Network, NetworkKind, Node, NodeRole};
pub use note::{Code, Note, Severity, Topic};
pub use order::Order;
pub use survival::Survival;
pub use table::Table;
pub use variable::{Kind, MISSING_CODE, Values, Variable};
