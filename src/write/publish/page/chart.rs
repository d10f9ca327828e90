//! The review: each side's moves to go through the game, and the turns that cost most.

use super::frame_list::FrameList;
use super::html::{escape, fill_template, list_items, marbles};
use crate::game::analysis::{GameReview, Mistake, MovesToGo, RaceSnapshot};
use crate::text::join;
use crate::write::analysis::cost_in_words;
use crate::write::frames::FrameId;
use serde_json::{Value, json};

/// The plot's box within the picture, whose size `chart.html` gives.
const LEFT: f64 = 26.0;
const WIDTH: f64 = 326.0;
const TOP: f64 = 8.0;
const HEIGHT: f64 = 130.0;

pub(super) struct ReviewChart<'a> {
    review: &'a GameReview,
    /// The moves to go at the top edge.
    max_moves: usize,
}

impl<'a> ReviewChart<'a> {
    /// None where there is no race.
    pub(super) fn new(review: &'a GameReview) -> Option<Self> {
        let snapshots = review.snapshots.iter();
        let max_moves = snapshots.filter_map(RaceSnapshot::max_moves).max()?;
        Some(Self {
            review,
            max_moves: max_moves.max(1).next_multiple_of(5),
        })
    }

    pub(super) fn script_data(&self) -> Value {
        let figures = |side: usize| -> Vec<String> {
            let counts = self.review.snapshots.iter().map(|each| each.to_go[side]);
            counts.map(count_in_words).collect()
        };
        let to_go: Vec<_> = (0..self.review.sides.len()).map(figures).collect();
        json!({ "left": LEFT, "width": WIDTH, "toGo": to_go })
    }

    pub(super) fn html(&self, frames: &FrameList<'_>) -> String {
        let review = self.review;
        let last = review.snapshots.len() - 1;
        let sides = review.sides.iter().zip(&review.snapshots[last].to_go);
        let figures = sides.map(|(colours, &count)| {
            let marbles = marbles(colours);
            let name = join(colours, "+");
            let count = count_in_words(count);
            format!("<span>{marbles} {name} <b>{count}</b></span>")
        });
        let curve = |side| self.curve(side);
        let mut curves: String = (0..review.sides.len()).map(curve).collect();
        let mut entries = Vec::new();
        for mistake in &review.mistakes {
            curves.extend(self.dot(mistake, frames));
            entries.extend(mistake_entry(mistake, frames));
        }
        if entries.is_empty() {
            entries.push("No turn cost more than the search can tell.".into());
        }
        let slots = [
            ("grid", &*self.grid()),
            ("curves", &curves),
            ("cursor", &format!("{:.1}", self.x(last))),
            ("figures", &join(figures, "\n")),
            ("losses", &list_items(entries)),
        ];
        fill_template(include_str!("chart.html"), &slots)
    }

    fn x(&self, turns: usize) -> f64 {
        LEFT + WIDTH * turns as f64 / (self.review.snapshots.len() - 1).max(1) as f64
    }

    fn y(&self, moves: usize) -> f64 {
        TOP + HEIGHT * (1.0 - moves as f64 / self.max_moves as f64)
    }

    /// Horizontal lines for the moves to go, and the numbers of some rounds under them.
    fn grid(&self) -> String {
        let mut out = String::new();
        for moves in (0..=self.max_moves).step_by(tick_interval(self.max_moves)) {
            let x = LEFT - 5.0;
            let y = self.y(moves);
            out += &format!(
                "<path class=\"grid\" d=\"M{LEFT} {y:.1}h{WIDTH}\"/>\
                 <text x=\"{x}\" y=\"{y:.1}\" dy=\"4\" text-anchor=\"end\">{moves}</text>\n"
            );
        }
        let snapshots = &self.review.snapshots;
        let rounds = snapshots[snapshots.len() - 1].round - snapshots[0].round;
        for (turns, &RaceSnapshot { round, .. }) in self.review.round_ends() {
            if (round as usize).is_multiple_of(tick_interval(rounds as usize)) {
                let x = self.x(turns);
                let y = TOP + HEIGHT + 15.0;
                out += &format!("<text x=\"{x:.1}\" y=\"{y}\">{round}</text>\n");
            }
        }
        out
    }

    /// A side's line, over an outline that keeps pale and dark colours visible on any page.
    fn curve(&self, side: usize) -> String {
        let snapshots = self.review.snapshots.iter().enumerate();
        let points = snapshots.filter_map(|(turns, snapshot)| {
            let y = self.y(snapshot.to_go[side]?.moves);
            Some(format!("{:.1},{y:.1}", self.x(turns)))
        });
        let points = join(points, " ");
        let letter = self.review.sides[side][0].letter();
        format!(
            "<polyline class=\"edge\" points=\"{points}\"/>\
             <polyline data-holds=\"{letter}\" points=\"{points}\"/>\n"
        )
    }

    fn dot(&self, mistake: &Mistake, frames: &FrameList<'_>) -> Option<String> {
        let by = frames.tree.lines[0].frames.get(mistake.turn)?.by?;
        let sides = &self.review.sides;
        let side = sides.iter().position(|side| side.contains(&by))?;
        let moves = self.review.snapshots.get(mistake.turn)?.to_go[side]?.moves;
        let x = self.x(mistake.turn);
        let y = self.y(moves);
        let letter = by.letter();
        Some(format!(
            "<circle data-holds=\"{letter}\" cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"4\" data-turns=\"{}\"/>\n",
            mistake.turn
        ))
    }
}

/// A round interval that divides `span` into at most seven parts.
fn tick_interval(span: usize) -> usize {
    let mut intervals = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
    intervals.find(|step| span <= 7 * step).unwrap_or(span)
}

fn count_in_words(count: Option<MovesToGo>) -> String {
    match count {
        Some(MovesToGo { moves, exact: true }) => moves.to_string(),
        Some(MovesToGo { moves, .. }) => format!("at most {moves}"),
        None => "not counted".to_owned(),
    }
}

fn mistake_entry(mistake: &Mistake, frames: &FrameList<'_>) -> Option<String> {
    let coords = frames.tree.outcome.coords;
    let id = FrameId::in_main_line(mistake.turn);
    let played = frames.tree.frame(id)?.turn(coords)?;
    Some(format!(
        "<a {}>{}</a> cost {}; better was {}",
        frames.link(id),
        escape(&played),
        cost_in_words(mistake),
        coords.spell_path(mistake.better.path())
    ))
}
