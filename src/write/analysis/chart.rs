//! A chart of each side's moves to go by round, drawn in characters.

use crate::game::analysis::{GameReview, MovesToGo, RaceSnapshot};
use crate::write::render::{BLANK, StyledChar, TextStyle, faint, trim_end};

/// The row for zero moves is extra.
const MAX_ROWS: usize = 20;

/// The columns that the labels and the vertical axis take.
const MARGIN: usize = 5;

/// The columns from one numbered round to the next.
const TICK_SPACING: usize = 10;

pub(super) fn draw(review: &GameReview, width: usize) -> Vec<Vec<StyledChar>> {
    let rounds: Vec<&RaceSnapshot> = review.round_ends().map(|(_, end)| end).collect();
    // The last round's number needs room too.
    let room = width.saturating_sub(MARGIN + 4).max(TICK_SPACING);
    let spread = if 2 * rounds.len() <= room { 2 } else { 1 };
    let rounds_per_column = rounds.len().div_ceil(room).max(1);
    let column = |index: usize| index.div_ceil(rounds_per_column) * spread;
    let columns = column(rounds.len().saturating_sub(1)) + 1;
    let mut shown: Vec<Option<&RaceSnapshot>> = vec![None; columns];
    for (index, &snapshot) in rounds.iter().enumerate() {
        shown[column(index)] = Some(snapshot);
    }

    let maxima = rounds.iter().filter_map(|end| end.max_moves());
    let most = maxima.max().unwrap_or(0);
    let moves_per_row = most.div_ceil(MAX_ROWS).max(1);
    let row = |level: usize| {
        let mark = |snapshot: &RaceSnapshot| {
            let is_here = |count: &MovesToGo| count.moves.div_ceil(moves_per_row) == level;
            let sides = review.sides.iter().zip(&snapshot.to_go);
            let mut here = sides.filter(|(_, to_go)| to_go.as_ref().is_some_and(is_here));
            match (here.next(), here.next()) {
                (Some((colours, _)), None) => (colours[0].letter(), TextStyle::Piece(colours[0])),
                (Some(_), Some(_)) => ('*', TextStyle::Bold),
                (None, _) => BLANK,
            }
        };
        let marks = shown.iter().map(|snapshot| snapshot.map_or(BLANK, mark));
        let label = format!("{:>3} |", level * moves_per_row);
        faint(&label).chain(marks).collect()
    };
    let mut lines: Vec<_> = (0..=most.div_ceil(moves_per_row)).rev().map(row).collect();

    let mut axis: Vec<_> = faint(&format!("{:>MARGIN$}{}", "+", "-".repeat(columns))).collect();
    for mistake in &review.mistakes {
        let round = review.snapshots[mistake.turn].round;
        let index = rounds.partition_point(|snapshot| snapshot.round < round);
        axis[MARGIN + column(index)] = ('?', TextStyle::of_piece(mistake.better.piece()));
    }
    let ticks = shown.iter().step_by(TICK_SPACING).flatten();
    let number = |end: &&RaceSnapshot| format!("{:<TICK_SPACING$}", end.round);
    let numbers: String = ticks.map(number).collect();
    lines.extend([axis, faint(&format!("{:MARGIN$}{numbers}", "")).collect()]);
    lines.into_iter().map(trim_end).collect()
}
