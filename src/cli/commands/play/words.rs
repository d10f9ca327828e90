//! The words that a player may type in place of a move.

use crate::text::did_you_mean;
use crate::write::report::{aligned_columns, indented};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Word {
    Hint,
    Undo,
    Redo,
    Pass,
    Resign,
    Moves,
    Board,
    Holes,
    Review,
    Save,
    Help,
    Quit,
}

const WORDS: [(Word, &str, &str); 12] = [
    (Word::Hint, "hint", "suggests a move"),
    (
        Word::Undo,
        "undo",
        "takes back your last turn, and the computer's since",
    ),
    (Word::Redo, "redo", "reverses an undo"),
    (Word::Pass, "pass", "passes, if the rules allow it"),
    (Word::Resign, "resign", "gives up"),
    (
        Word::Moves,
        "moves",
        "lists where each of your pieces can go",
    ),
    (
        Word::Board,
        "board",
        "draws the board, and lists where the pieces stand",
    ),
    (
        Word::Holes,
        "holes",
        "draws the board with the name of every hole",
    ),
    (
        Word::Review,
        "review",
        "charts the game, and names the turns that cost most",
    ),
    (
        Word::Save,
        "save",
        "keeps the game in a file, whose name may follow",
    ),
    (Word::Help, "help", "shows this"),
    (Word::Quit, "quit", "leaves the game"),
];

impl Word {
    /// Reads a line that is one word, or `save` and a name. Gives what follows the word too.
    pub(super) fn parse(line: &str) -> Option<(Self, &str)> {
        let line = line.trim();
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let word = match first.to_lowercase().as_str() {
            "?" => Self::Help,
            "q" | "exit" => Self::Quit,
            typed => WORDS.iter().find(|(_, name, _)| *name == typed)?.0,
        };
        (rest.is_empty() || word == Self::Save).then_some((word, rest.trim_start()))
    }
}

/// The help for a line that is neither a word nor a move.
pub(super) fn advice(line: &str) -> String {
    did_you_mean(line, WORDS.map(|(_, name, _)| name))
        .unwrap_or_else(|| "`moves` lists the moves, and `help` the other words".to_owned())
}

pub(super) fn table() -> String {
    let rows = WORDS.map(|(_, name, does)| vec![name.to_owned(), does.to_owned()]);
    indented(&aligned_columns(&rows, 2), 2)
}
