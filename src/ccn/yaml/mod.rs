//! Records as YAML and as JSON. Both have the same keys; this is the only user of serde_yaml.
//!
//! Reading: `split` finds each game's text, `parse` reads its values with serde, `locate` gives them
//! the spans that `lexer` finds, and `read` and `turns` make a record of them.
//!
//! Writing: `write` lays a record out, and `emitter` produces the text.

mod emitter;
mod lexer;
mod locate;
mod node;
mod parse;
mod read;
mod seat_order;
mod split;
mod tag_value;
mod turns;
mod write;

pub(crate) use emitter::YamlEmitter;
pub(crate) use node::{NodeStyle, YamlNode, YamlTree, YamlValue};
pub(crate) use parse::parse;
pub(crate) use read::read;
pub(crate) use split::documents;
pub(crate) use write::{tag_entry, write};

use crate::ccn::record::{SideLineKind, TagKey};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    Yaml,
    Json,
}

impl Syntax {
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

/// The YAML key of a tag that sets up the game, such as `rules`.
fn key_name(key: TagKey) -> String {
    key.name().to_ascii_lowercase()
}

/// The YAML key of a side line.
fn line_key(kind: SideLineKind) -> &'static str {
    match kind {
        SideLineKind::Alternative => "or",
        SideLineKind::Conditional => "if",
    }
}
