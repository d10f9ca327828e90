//! Each side's moves to go by round, in characters.

use crate::game::analysis::{Review, Stage};
use crate::write::render::{Ink, Stroke};

/// The most rows above that of no moves.
const HEIGHT: usize = 20;

/// The columns that the figures and the axis take.
const MARGIN: usize = 5;

/// The columns from one numbered round to the next.
const TICK: usize = 10;

const BLANK: Stroke = (' ', Ink::Plain);

pub(super) fn draw(review: &Review, width: usize) -> Vec<Vec<Stroke>> {
    let rounds = review
        .stages
        .chunk_by(|one, other| one.round == other.round);
    let rounds: Vec<&Stage> = rounds.filter_map(<[Stage]>::last).collect();
    // The last round's number needs room too.
    let room = width.saturating_sub(MARGIN + 4).max(TICK);
    let spread = if 2 * rounds.len() <= room { 2 } else { 1 };
    let merged = rounds.len().div_ceil(room).max(1);
    let column = |index: usize| index.div_ceil(merged) * spread;
    let columns = column(rounds.len().saturating_sub(1)) + 1;
    let mut shown: Vec<Option<&Stage>> = vec![None; columns];
    for (index, &stage) in rounds.iter().enumerate() {
        shown[column(index)] = Some(stage);
    }

    let counts = rounds.iter().flat_map(|stage| stage.to_go.iter().flatten());
    let most = counts.map(|count| count.moves).max().unwrap_or(0);
    let step = most.div_ceil(HEIGHT).max(1);
    let row = |level: usize| {
        let mark = |stage: &Stage| {
            let sides = review.sides.iter().zip(&stage.to_go);
            let mut here =
                sides.filter(|(_, it)| it.is_some_and(|it| it.moves.div_ceil(step) == level));
            match (here.next(), here.next()) {
                (Some((colours, _)), None) => (colours[0].letter(), Ink::Piece(colours[0])),
                (Some(_), Some(_)) => ('*', Ink::Bold),
                (None, _) => BLANK,
            }
        };
        let marks = shown.iter().map(|stage| stage.map_or(BLANK, mark));
        faint(&format!("{:>3} |", level * step))
            .chain(marks)
            .collect()
    };
    let mut lines: Vec<Vec<Stroke>> = (0..=most.div_ceil(step)).rev().map(row).collect();

    let mut axis: Vec<Stroke> =
        faint(&format!("{:>MARGIN$}{}", "+", "-".repeat(columns))).collect();
    for loss in &review.losses {
        let round = review.stages[loss.turn].round;
        let index = rounds.partition_point(|stage| stage.round < round);
        axis[MARGIN + column(index)] = ('?', loss.better.piece().map_or(Ink::Bold, Ink::Piece));
    }
    let ticks = shown.iter().step_by(TICK).flatten();
    let numbers: String = ticks.map(|it| format!("{:<TICK$}", it.round)).collect();
    lines.extend([axis, faint(&format!("{:MARGIN$}{numbers}", "")).collect()]);
    for line in &mut lines {
        while line.pop_if(|stroke| stroke.0 == ' ').is_some() {}
    }
    lines
}

fn faint(text: &str) -> impl Iterator<Item = Stroke> {
    text.chars().map(|c| (c, Ink::Faint))
}
