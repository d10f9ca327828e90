//! The board in ASCII. No line of it reads as a move, so it is safe to quote in a reply.

use super::{Scene, symbol};
use crate::ccn::replay::Frame;
use crate::game::board::{Colour, Coords, Hole};
use anstyle::{Ansi256Color, Style};

/// How a terminal may colour some text. Colour never carries information that the text lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TextStyle {
    Plain,
    Faint,
    Bold,
    Piece(Colour),
}

impl TextStyle {
    pub(crate) fn of_piece(piece: Option<Colour>) -> Self {
        piece.map_or(Self::Bold, Self::Piece)
    }

    /// A colour of the 256-colour palette that shows on both light and dark terminals.
    pub(crate) fn ansi_colour(self) -> Option<u8> {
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

    fn to_ansi(self) -> Style {
        let colour = self.ansi_colour().map(|index| Ansi256Color(index).into());
        let style = Style::new().fg_color(colour);
        if self.is_bold() { style.bold() } else { style }
    }
}

pub(crate) type StyledChar = (char, TextStyle);

pub(crate) const BLANK: StyledChar = (' ', TextStyle::Plain);

/// The columns of [`board`] to the left of its longest row.
const MARGIN: usize = 5;

/// The board as text, with every hole named if `labels` is set.
pub(crate) fn diagram(scene: &Scene<'_>, labels: bool, colour: bool) -> String {
    let draw = if labels { labelled_board } else { board };
    to_ansi_text(&draw(scene), colour)
}

/// The line under a diagram that says which turn led to it. The braces keep it from being played.
pub(crate) fn turn_caption(frame: &Frame, coords: Coords, line: usize) -> String {
    match frame.turn(coords) {
        None => String::new(),
        Some(turn) if line == 0 => format!("after {{{turn}}}\n"),
        Some(turn) => format!("after {{{turn}}} in side line {line}\n"),
    }
}

/// The board in at most 36 columns, each row between the names of its first and last hole.
pub(crate) fn board(scene: &Scene<'_>) -> Vec<Vec<StyledChar>> {
    let half_width = half_width(scene);
    let line = |row: Vec<(usize, Hole)>| {
        let mut line = vec![BLANK; 2 * half_width + 11];
        let names = row.iter().map(|&(_, hole)| scene.name(hole));
        let mut named = names.filter(|name| !name.is_empty());
        let first = named.next().unwrap_or_default();
        let last = named.next_back().unwrap_or_else(|| first.clone());
        put_text(&mut line, 0, &first);
        put_text(&mut line, 2 * half_width + 8, &last);
        for (column, hole) in row {
            put_hole(&mut line, MARGIN + column, scene, hole);
        }
        trim_end(line)
    };
    rows(scene).map(line).collect()
}

/// The column and the row at which [`board`] shows a hole.
pub(crate) fn place_in_board(scene: &Scene<'_>, hole: Hole) -> (usize, usize) {
    let (right, down) = scene.offset(hole);
    let column = (MARGIN + half_width(scene)).saturating_add_signed(right.into());
    let row = down + 2 * scene.game.rules().board().size();
    (column, row.unsigned_abs().into())
}

/// The board at twice the size, with each hole's name under it.
fn labelled_board(scene: &Scene<'_>) -> Vec<Vec<StyledChar>> {
    let width = 4 * half_width(scene) + 8;
    let lines = |row: Vec<(usize, Hole)>| {
        // Without a border, a row of two names would read as a move that lost its hyphen.
        let mut pieces = vec![BLANK; width];
        put_text(&mut pieces, 0, ":");
        put_text(&mut pieces, width - 1, ":");
        let mut names = pieces.clone();
        for (column, hole) in row {
            let name = scene.name(hole);
            put_hole(&mut pieces, 2 * column + 3, scene, hole);
            put_text(&mut names, 2 * column + 3 - name.len() / 3, &name);
        }
        [pieces, names]
    };
    rows(scene).flat_map(lines).collect()
}

/// The lines as text, with escape sequences if `colour` is set.
pub(crate) fn to_ansi_text(lines: &[Vec<StyledChar>], colour: bool) -> String {
    let mut out = String::new();
    for line in lines {
        for run in line.chunk_by(|one, other| one.1 == other.1) {
            let (_, style) = run[0];
            let text: String = run.iter().map(|&(c, _)| c).collect();
            let ansi = style.to_ansi();
            match colour {
                true => out += &format!("{ansi}{text}{ansi:#}"),
                false => out += &text,
            }
        }
        out.push('\n');
    }
    out
}

/// Whether a text closes with a drawn board and a few lines under it, as a reply does.
pub(crate) fn ends_with_board(text: &str) -> bool {
    /// Lines for the lowest rows, the last turn, the standing of eight players, and a code fence.
    const TAIL: usize = 24;
    let is_row = |line: &str| {
        let words: Vec<&str> = line.split_whitespace().collect();
        let is_drawn = |word: &&str| word.chars().all(|c| ".*#()|XROYGBPKW".contains(c));
        matches!(&words[..], [_, holes @ .., _] if !holes.is_empty() && holes.iter().all(is_drawn))
    };
    let tail = text.lines().rev().take(TAIL);
    tail.filter(|line| is_row(line)).count() >= 4
}

/// The distance from the centre to the end of the longest row, in half holes.
fn half_width(scene: &Scene<'_>) -> usize {
    3 * usize::from(scene.game.rules().board().size().unsigned_abs())
}

/// Each row's holes from the left, with their columns.
fn rows(scene: &Scene<'_>) -> impl Iterator<Item = Vec<(usize, Hole)>> {
    let board = scene.game.rules().board();
    let centre = half_width(scene);
    let column = move |hole| centre.saturating_add_signed(scene.offset(hole).0.into());
    (-2 * board.size()..=2 * board.size()).map(move |row| {
        let holes = board.holes().filter(|&hole| scene.offset(hole).1 == row);
        let mut row: Vec<_> = holes.map(|hole| (column(hole), hole)).collect();
        row.sort();
        row
    })
}

pub(crate) fn faint(text: &str) -> impl Iterator<Item = StyledChar> {
    text.chars().map(|c| (c, TextStyle::Faint))
}

fn put_text(line: &mut [StyledChar], column: usize, text: &str) {
    for (cell, styled) in line[column..].iter_mut().zip(faint(text)) {
        *cell = styled;
    }
}

fn put_hole(line: &mut [StyledChar], column: usize, scene: &Scene<'_>, hole: Hole) {
    let piece = scene.game.position().piece_at(hole);
    let on_trail = scene.trail.contains(&hole);
    let holds = symbol(scene.game, hole);
    line[column] = match piece {
        Some(piece) => (holds, TextStyle::of_piece(piece)),
        None if on_trail => ('*', TextStyle::Bold),
        None => (holds, TextStyle::Faint),
    };
    if scene.ringed.contains(&hole) || (on_trail && piece.is_some()) {
        // Where two rings touch, `)(` becomes `|`.
        let left = if line[column - 1].0 == ')' { '|' } else { '(' };
        line[column - 1] = (left, TextStyle::Bold);
        line[column + 1] = (')', TextStyle::Bold);
    }
}

pub(crate) fn trim_end(mut line: Vec<StyledChar>) -> Vec<StyledChar> {
    while line.pop_if(|(c, _)| *c == ' ').is_some() {}
    line
}
