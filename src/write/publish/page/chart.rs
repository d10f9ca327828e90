//! The review: each side's moves to go through the game, and the turns that cost most.

use super::html::{escape, fill, items, marbles};
use super::moments::Moments;
use crate::game::analysis::{Count, Loss, Review, Stage};
use crate::text::join;
use crate::write::publish::tree::Waypoint;
use serde_json::{Value, json};

/// The plot's box within the picture, whose size `chart.html` gives.
const LEFT: f64 = 26.0;
const WIDTH: f64 = 326.0;
const TOP: f64 = 8.0;
const HEIGHT: f64 = 130.0;

pub(super) struct Plot<'a> {
    review: &'a Review,
    /// The moves to go at the top edge.
    most: usize,
}

impl<'a> Plot<'a> {
    /// None where there is no race.
    pub(super) fn new(review: &'a Review) -> Option<Self> {
        let counts = review.stages.iter().flat_map(|stage| &stage.to_go);
        let most = counts.flatten().map(|count| count.moves).max()?;
        Some(Self {
            review,
            most: most.max(1).next_multiple_of(5),
        })
    }

    pub(super) fn data(&self) -> Value {
        let figures = |side: usize| {
            let stages = self.review.stages.iter();
            stages.map(|it| figure(it.to_go[side])).collect::<Vec<_>>()
        };
        let to_go: Vec<_> = (0..self.review.sides.len()).map(figures).collect();
        json!({ "left": LEFT, "width": WIDTH, "toGo": to_go })
    }

    pub(super) fn html(&self, moments: &Moments<'_>) -> String {
        let (review, last) = (self.review, self.review.stages.len() - 1);
        let sides = review.sides.iter().zip(&review.stages[last].to_go);
        let figures = sides.map(|(colours, &count)| {
            let (marbles, name) = (marbles(colours), join(colours, "+"));
            format!("<span>{marbles} {name} <b>{}</b></span>", figure(count))
        });
        let losses = review.losses.iter().filter_map(|it| loss(it, moments));
        let losses = match items(losses) {
            none if none.is_empty() => {
                items(["No turn cost more than the search can tell.".into()])
            }
            some => some,
        };
        let curves: String = (0..review.sides.len()).map(|it| self.curve(it)).collect();
        let dots = review.losses.iter().filter_map(|it| self.dot(it, moments));
        let slots = [
            ("grid", &*self.grid()),
            ("curves", &(curves + &dots.collect::<String>())),
            ("cursor", &format!("{:.1}", self.x(last))),
            ("figures", &join(figures, "\n")),
            ("losses", &losses),
        ];
        fill(include_str!("chart.html"), &slots)
    }

    fn x(&self, turns: usize) -> f64 {
        LEFT + WIDTH * turns as f64 / (self.review.stages.len() - 1).max(1) as f64
    }

    fn y(&self, moves: usize) -> f64 {
        TOP + HEIGHT * (1.0 - moves as f64 / self.most as f64)
    }

    /// Rules for the moves to go, and some rounds' numbers under them.
    fn grid(&self) -> String {
        let rules = (0..=self.most).step_by(tick(self.most)).map(|moves| {
            let (x, y) = (LEFT - 5.0, self.y(moves));
            format!(
                "<path class=\"grid\" d=\"M{LEFT} {y:.1}h{WIDTH}\"/>\
                 <text x=\"{x}\" y=\"{y:.1}\" dy=\"4\" text-anchor=\"end\">{moves}</text>\n"
            )
        });
        let stages = &self.review.stages;
        let every = tick((stages[stages.len() - 1].round - stages[0].round) as usize);
        let rounds = stages.iter().enumerate().filter(|&(turns, stage)| {
            let ends_round = stages
                .get(turns + 1)
                .is_none_or(|it| it.round != stage.round);
            ends_round && (stage.round as usize).is_multiple_of(every)
        });
        let numbers = rounds.map(|(turns, Stage { round, .. })| {
            let (x, y) = (self.x(turns), TOP + HEIGHT + 15.0);
            format!("<text x=\"{x:.1}\" y=\"{y}\">{round}</text>\n")
        });
        rules.chain(numbers).collect()
    }

    /// A side's line, over an edge that keeps pale and dark colours visible on any page.
    fn curve(&self, side: usize) -> String {
        let stages = self.review.stages.iter().enumerate();
        let points = stages.filter_map(|(turns, stage)| {
            let (x, y) = (self.x(turns), self.y(stage.to_go[side]?.moves));
            Some(format!("{x:.1},{y:.1}"))
        });
        let (points, letter) = (join(points, " "), self.review.sides[side][0].letter());
        format!(
            "<polyline class=\"edge\" points=\"{points}\"/>\
             <polyline data-holds=\"{letter}\" points=\"{points}\"/>\n"
        )
    }

    fn dot(&self, loss: &Loss, moments: &Moments<'_>) -> Option<String> {
        let by = moments.tree.game().frames.get(loss.turn)?.by?;
        let side = self.review.sides.iter().position(|it| it.contains(&by))?;
        let moves = self.review.stages.get(loss.turn)?.to_go[side]?.moves;
        let (x, y, letter) = (self.x(loss.turn), self.y(moves), by.letter());
        Some(format!(
            "<circle data-holds=\"{letter}\" cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"4\"/>\n"
        ))
    }
}

/// A round interval that parts `span` into at most seven.
fn tick(span: usize) -> usize {
    let intervals = (0..9).flat_map(|power| [1, 2, 5].map(|it| it * 10_usize.pow(power)));
    intervals
        .into_iter()
        .find(|it| span <= 7 * it)
        .unwrap_or(span)
}

fn figure(count: Option<Count>) -> String {
    match count {
        Some(Count { moves, exact: true }) => moves.to_string(),
        Some(Count { moves, .. }) => format!("at most {moves}"),
        None => "not counted".to_owned(),
    }
}

fn loss(loss: &Loss, moments: &Moments<'_>) -> Option<String> {
    let (turns, coords) = (loss.turn, moments.tree.outcome.coords);
    let waypoint = Waypoint { branch: 0, turns };
    let played = moments.tree.frame(waypoint)?.turn(coords)?;
    Some(format!(
        "<a {}>{}</a> cost {}; better was {}",
        moments.link(waypoint),
        escape(&played),
        loss.cost(),
        coords.spell_path(loss.better.path())
    ))
}
