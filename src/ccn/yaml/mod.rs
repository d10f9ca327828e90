//! Records as YAML and as JSON. Both have the same keys; this is the only user of serde_yaml.
//!
//! `split` finds each game's text, `parse` reads its values, `outline` and `places` say where each
//! stands, and `read` and `turns` make a record of them.

mod item;
mod node;
mod outline;
mod parse;
mod pen;
mod places;
mod read;
mod scan;
mod seat_order;
mod split;
mod turns;
mod write;

pub(crate) use node::{Node, Style, Tree, Value};
pub(crate) use parse::parse;
pub(crate) use pen::Pen;
pub(crate) use read::read;
pub(crate) use split::documents;
pub(crate) use write::{tag_entry, write};

use crate::ccn::record::{Key, LineKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    Yaml,
    Json,
}

impl Syntax {
    fn name(self) -> &'static str {
        match self {
            Self::Yaml => "YAML",
            Self::Json => "JSON",
        }
    }

    /// What stands between a key and its value.
    pub(crate) fn colon(self) -> &'static str {
        match self {
            Self::Yaml => ": ",
            Self::Json => ":",
        }
    }

    /// What stands between two items in brackets.
    pub(crate) fn comma(self) -> &'static str {
        match self {
            Self::Yaml => ", ",
            Self::Json => ",",
        }
    }
}

/// A table tag's key.
fn key_name(key: Key) -> String {
    key.name().to_ascii_lowercase()
}

/// The key of an item that is a side line.
fn line_key(kind: LineKind) -> &'static str {
    match kind {
        LineKind::Alternative => "or",
        LineKind::Conditional => "if",
    }
}
