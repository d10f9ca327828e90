//! The score of a match, and the Elo differences that it shows.

use super::FinishedGame;
use crate::text::count;
use crate::write::report::aligned_columns;
use std::cmp::Ordering;

/// Standard deviations for 95% confidence.
const CONFIDENCE: f64 = 1.96;

pub(crate) struct MatchScore {
    /// For each engine.
    totals: Vec<EngineTotals>,
    pub games: usize,
}

#[derive(Clone, Default)]
struct EngineTotals {
    /// The games in which it alone had the best place, shared it with another engine, or did not have it.
    won: usize,
    drawn: usize,
    lost: usize,
    forfeited: usize,
    /// For each game, the share of the other engines' sides that its own finished ahead of. A tie counts half.
    points: f64,
}

impl MatchScore {
    pub(crate) fn new(engines: usize) -> Self {
        Self {
            totals: vec![EngineTotals::default(); engines],
            games: 0,
        }
    }

    pub(crate) fn add(&mut self, finished: &FinishedGame) {
        self.games += 1;
        for (engine, totals) in self.totals.iter_mut().enumerate() {
            let own = finished.ranks(|each| each == engine);
            let others = finished.ranks(|each| each != engine);
            *match own.iter().min().cmp(&others.iter().min()) {
                Ordering::Less => &mut totals.won,
                Ordering::Equal => &mut totals.drawn,
                Ordering::Greater => &mut totals.lost,
            } += 1;
            totals.forfeited +=
                usize::from(finished.forfeit.as_ref().is_some_and(|by| by.0 == engine));
            let half_points = |rank| others.iter().map(move |other| 1 + other.cmp(rank) as i32);
            let half_points: i32 = own.iter().flat_map(half_points).sum();
            totals.points += f64::from(half_points) / (2 * own.len() * others.len()) as f64;
        }
    }

    /// A table, and a line for each Elo difference. `seconds` is each engine's mean time for a move.
    pub(crate) fn text(&self, names: &[String], seconds: &[f64]) -> String {
        if self.games == 0 {
            return "no game was finished\n".to_owned();
        }
        let share = |totals: &EngineTotals| totals.points / self.games as f64;
        let heading = [
            "engine",
            "won",
            "drawn",
            "lost",
            "forfeited",
            "score",
            "seconds a move",
        ];
        let mut rows = vec![heading.map(str::to_owned).to_vec()];
        for ((totals, name), seconds) in self.totals.iter().zip(names).zip(seconds) {
            let counts = [totals.won, totals.drawn, totals.lost, totals.forfeited]
                .map(|count| count.to_string());
            let rest = [
                format!("{:.1}%", 100.0 * share(totals)),
                format!("{seconds:.3}"),
            ];
            rows.push(
                [name.clone()]
                    .into_iter()
                    .chain(counts)
                    .chain(rest)
                    .collect(),
            );
        }
        let mut text = format!("\n{}\n", aligned_columns(&rows, 2));
        let (shown, others) = match names {
            [_, other] => (1, other.as_str()),
            _ => (names.len(), "the others"),
        };
        for (totals, name) in self.totals.iter().zip(names).take(shown) {
            let (difference, games) = (
                elo_difference(share(totals), self.games),
                count(self.games, "game"),
            );
            text +=
                &format!("{name} against {others}: {difference}, from {games} at 95% confidence\n");
        }
        text
    }
}

/// With its margin, from Wilson's interval. A score of all or nothing gives only a bound.
fn elo_difference(share: f64, games: usize) -> String {
    let elo = |share: f64| (400.0 * (share / (1.0 - share)).log10()).round() as i64;
    let prior = CONFIDENCE.powi(2) / games as f64;
    let spread = (prior * share * (1.0 - share) + prior.powi(2) / 4.0).sqrt();
    let [low, high] =
        [-spread, spread].map(|side| elo((share + prior / 2.0 + side) / (1.0 + prior)));
    match share {
        1.0.. => format!("at least {low:+} Elo"),
        ..=0.0 => format!("at most {high:+} Elo"),
        _ => format!("{:+} ± {} Elo", elo(share), (high - low) / 2),
    }
}

#[cfg(test)]
mod tests {
    use super::elo_difference;

    /// Wilson's interval for 75 of 100 is 65.7% to 82.5%, and for 30 of 30 it starts at 88.6%.
    #[test]
    fn elo_differences_have_their_margins() {
        assert_eq!(elo_difference(0.75, 100), "+191 ± 78 Elo");
        assert_eq!(elo_difference(0.5, 100), "+0 ± 68 Elo");
        assert_eq!(elo_difference(1.0, 30), "at least +357 Elo");
        assert_eq!(elo_difference(0.0, 30), "at most -357 Elo");
    }
}
