//! From records and their outcomes to output: boards, reports, analyses, pages and edited records.
//!
//! It returns text or bytes. It never prints, opens a file or asks the terminal anything.

pub(crate) mod actions;
pub(crate) mod analysis;
#[cfg(any(test, web_app))]
mod app;
pub(crate) mod edit;
pub(crate) mod file_names;
pub(crate) mod format;
pub(crate) mod frames;
pub(crate) mod live_text;
pub(crate) mod picture;
pub(crate) mod publish;
pub(crate) mod read_back;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod reference;
pub(crate) mod render;
pub(crate) mod report;

use crate::ccn::diagnostic::Diagnostic;

/// Why a user's request cannot be met, such as one for a turn that the game does not have.
#[derive(Clone, Debug)]
pub(crate) struct UsageError {
    pub message: String,
    pub help: Option<String>,
}

impl UsageError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            help: None,
        }
    }

    pub(crate) fn with_help(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            help: Some(help.into()),
        }
    }
}

impl From<Diagnostic> for UsageError {
    fn from(error: Diagnostic) -> Self {
        Self {
            message: error.to_string(),
            help: error.help().map(str::to_owned),
        }
    }
}
