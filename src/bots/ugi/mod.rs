//! The Universal Game Interface, as `spec/engine.md` describes it.

mod go;
mod table;

pub(crate) use go::{GoLimits, info_line};
pub(crate) use table::{GameInPlay, OPTIONS, TableState, position_command};

use crate::ccn::diagnostic::Diagnostic;
use crate::game::play::Move;
use crate::text::clean;

/// Why a line cannot be carried out, in words.
pub(crate) struct BadLine(pub String);

impl From<Diagnostic> for BadLine {
    fn from(error: Diagnostic) -> Self {
        Self(error.message().to_owned())
    }
}

impl BadLine {
    pub(crate) fn info_string(&self) -> String {
        format!("info string error: {}", clean(&self.0))
    }
}

/// A turn as one word.
pub(crate) fn turn_word(mv: Option<&Move>) -> String {
    mv.map_or_else(|| "pass".to_owned(), Move::to_string)
}

/// The first word of a line, and the rest without the space round it.
pub(crate) fn split_word(line: &str) -> (&str, &str) {
    let line = line.trim();
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word, rest.trim_start())
}
