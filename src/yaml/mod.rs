//! Records as YAML and as JSON. Both have the same keys; this is the only user of serde_yaml.

mod edit;
mod node;
mod read;
mod scan;
mod split;
mod write;

pub(crate) use edit::{append, remove_last};
pub(crate) use read::read;
pub(crate) use split::documents;
pub(crate) use write::write;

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
}

/// A table tag's key.
fn key_name(key: crate::record::Key) -> String {
    key.name().to_ascii_lowercase()
}
