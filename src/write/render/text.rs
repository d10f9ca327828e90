//! The board in ASCII. No line of it reads as a move, so it is safe to quote in a reply.

use super::{Scene, symbol};
use crate::game::board::{Colour, Hole};
use anstyle::{Ansi256Color, Style};

/// How a terminal may colour some text. The text alone always says as much.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    Plain,
    Faint,
    Bold,
    Piece(Colour),
}

impl Ink {
    /// A colour of the 256-colour palette that shows on both light and dark terminals.
    pub(crate) fn shade(self) -> Option<u8> {
        match self {
            Self::Plain | Self::Bold | Self::Piece(Colour::White) => None,
            Self::Faint => Some(244),
            Self::Piece(Colour::Red) => Some(196),
            Self::Piece(Colour::Orange) => Some(208),
            Self::Piece(Colour::Yellow) => Some(178),
            Self::Piece(Colour::Green) => Some(35),
            Self::Piece(Colour::Blue) => Some(33),
            Self::Piece(Colour::Purple) => Some(135),
            Self::Piece(Colour::Black) => Some(66),
        }
    }

    pub(crate) fn is_bold(self) -> bool {
        matches!(self, Self::Bold | Self::Piece(_))
    }
}

pub(crate) type Stroke = (char, Ink);

const BLANK: Stroke = (' ', Ink::Plain);

/// The board as text, with every hole named if `labels` is set.
pub(crate) fn diagram(scene: &Scene<'_>, labels: bool, colour: bool) -> String {
    let draw = if labels { labelled_board } else { board };
    paint(&draw(scene), colour)
}

/// The board in at most 36 columns, each row between the names of its first and last hole.
pub(crate) fn board(scene: &Scene<'_>) -> Vec<Vec<Stroke>> {
    let reach = reach(scene);
    let line = |row: Vec<(usize, Hole)>| {
        let mut line = vec![BLANK; 2 * reach + 11];
        let mut named = row
            .iter()
            .map(|it| scene.name(it.1))
            .filter(|name| !name.is_empty());
        let first = named.next().unwrap_or_default();
        let last = named.next_back().unwrap_or_else(|| first.clone());
        put(&mut line, 0, &first);
        put(&mut line, 2 * reach + 8, &last);
        row.iter()
            .for_each(|&(column, hole)| put_hole(&mut line, column + 5, scene, hole));
        trimmed(line)
    };
    rows(scene).map(line).collect()
}

/// The board at twice the size, with each hole's name under it.
fn labelled_board(scene: &Scene<'_>) -> Vec<Vec<Stroke>> {
    let width = 4 * reach(scene) + 8;
    let lines = |row: Vec<(usize, Hole)>| {
        // Without a frame, a row of two names would read as a move that lost its hyphen.
        let mut pieces = vec![BLANK; width];
        put(&mut pieces, 0, ":");
        put(&mut pieces, width - 1, ":");
        let mut names = pieces.clone();
        for (column, hole) in row {
            let name = scene.name(hole);
            put_hole(&mut pieces, 2 * column + 3, scene, hole);
            put(&mut names, 2 * column + 3 - name.len() / 3, &name);
        }
        [pieces, names]
    };
    rows(scene).flat_map(lines).collect()
}

/// The lines as text, with escape sequences if `colour` is set.
pub(crate) fn paint(lines: &[Vec<Stroke>], colour: bool) -> String {
    let mut out = String::new();
    for line in lines {
        for run in line.chunk_by(|one, other| one.1 == other.1) {
            let (ink, text): (_, String) = (run[0].1, run.iter().map(|stroke| stroke.0).collect());
            let style = Style::new().fg_color(ink.shade().map(|shade| Ansi256Color(shade).into()));
            let style = if ink.is_bold() { style.bold() } else { style };
            out.push_str(&if colour {
                format!("{style}{text}{style:#}")
            } else {
                text
            });
        }
        out.push('\n');
    }
    out
}

/// Whether a text closes with a drawn board and a few lines under it, as a reply does.
pub(crate) fn ends_with_board(text: &str) -> bool {
    /// The two lowest points, the last turn, the standing of eight players, and a fence.
    const TAIL: usize = 24;
    let is_row = |line: &str| {
        let words: Vec<&str> = line.split_whitespace().collect();
        let is_drawn = |word: &&str| word.chars().all(|c| ".*#()|XROYGBPKW".contains(c));
        matches!(&words[..], [_, holes @ .., _] if !holes.is_empty() && holes.iter().all(is_drawn))
    };
    let tail = text.lines().rev().take(TAIL);
    tail.filter(|line| is_row(line)).count() >= 4
}

/// Half-holes from the centre to the end of the longest row.
fn reach(scene: &Scene<'_>) -> usize {
    3 * usize::from(scene.game.rules().board().size().unsigned_abs())
}

/// Each row's holes from the left, with their columns.
fn rows(scene: &Scene<'_>) -> impl Iterator<Item = Vec<(usize, Hole)>> {
    let board = scene.game.rules().board();
    let (size, reach) = (board.size(), reach(scene));
    (-2 * size..=2 * size).map(move |row| {
        let holes = board.holes().filter(|&hole| scene.offset(hole).1 == row);
        let mut row: Vec<_> = holes
            .map(|hole| {
                (
                    reach.saturating_add_signed(scene.offset(hole).0.into()),
                    hole,
                )
            })
            .collect();
        row.sort();
        row
    })
}

fn put(line: &mut [Stroke], column: usize, text: &str) {
    line[column..]
        .iter_mut()
        .zip(text.chars())
        .for_each(|(stroke, c)| *stroke = (c, Ink::Faint));
}

fn put_hole(line: &mut [Stroke], column: usize, scene: &Scene<'_>, hole: Hole) {
    let (piece, on_trail) = (
        scene.game.position().piece_at(hole),
        scene.trail.contains(&hole),
    );
    let holds = symbol(scene.game, hole);
    line[column] = match piece {
        Some(piece) => (holds, piece.map_or(Ink::Bold, Ink::Piece)),
        None if on_trail => ('*', Ink::Bold),
        None => (holds, Ink::Faint),
    };
    if scene.ringed.contains(&hole) || (on_trail && piece.is_some()) {
        // Two rings side by side share a wall.
        line[column - 1] = (if line[column - 1].0 == ')' { '|' } else { '(' }, Ink::Bold);
        line[column + 1] = (')', Ink::Bold);
    }
}

fn trimmed(mut line: Vec<Stroke>) -> Vec<Stroke> {
    line.truncate(
        line.iter()
            .rposition(|&stroke| stroke != BLANK)
            .map_or(0, |last| last + 1),
    );
    line
}
