//! What `diff` says of one game.

use super::{Comparison, RulesetTrial, divergence};
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::replay::compare::{self, RulesetReplay};
use crate::ccn::replay::{Outcome, named};
use crate::game::play::Place;
use crate::game::rules::{Ruleset, Setting};
use crate::season::tags_with_players;
use crate::text::{count, join, list, ordinal};
use crate::write::report::layout::{DEFAULT_WIDTH, aligned_columns, indented, wrapped};
use crate::write::report::{Screen, json, standing};

/// What to print for a game once its title is known.
pub(crate) enum DiffReport {
    Json(json::UntitledJson),
    /// For one game of many, if the outcomes differ or other rulings would make it valid.
    Brief(String),
    /// For one game of many, if the outcome is the same under every ruleset.
    Errors(Vec<Diagnostic>),
    /// For a game by itself: the outcome whose diagnostics to show, and the comparison.
    Full(Box<Outcome>, Option<String>),
}

impl Comparison<'_> {
    /// The report for one game of many: the base outcome and each that differs from it.
    pub(crate) fn brief_report(&self, screen: Screen) -> DiffReport {
        if self.is_same() && self.remedies.is_empty() {
            let invalid = self.shared_invalid_outcome();
            let diagnostics = invalid.into_iter().flat_map(Outcome::diagnostics);
            let errors = diagnostics.filter(|found| found.is_error());
            return DiffReport::Errors(errors.cloned().collect());
        }
        let width = screen.width.unwrap_or(DEFAULT_WIDTH);
        let shown = || std::iter::once(self.base()).chain(self.differing());
        let longest = shown().map(|trial| trial.name.len()).max().unwrap_or(0);
        let line = |trial: &RulesetTrial| {
            let sentence = self.sentence(&trial.replayed.outcome, false);
            wrapped(&sentence, &format!("  {:longest$}  ", trial.name), width)
        };
        let remedy = self.remedy().map(|remedy| wrapped(&remedy, "  ", width));
        DiffReport::Brief(shown().map(line).chain(remedy).collect())
    }

    /// The report for a game by itself.
    pub(crate) fn full_report(&self, screen: Screen) -> DiffReport {
        let text = match &self.without_effect {
            // Text that cannot be read fails under every ruleset, so its diagnostic is enough.
            _ if self.is_same() && self.record.findings.has_errors() => None,
            Some(without_effect) => Some(self.single_rulings_text(without_effect)),
            None => Some(self.named_rulesets_text(screen)),
        };
        let invalid = self.shared_invalid_outcome();
        let outcome = invalid.unwrap_or(&self.base().replayed.outcome);
        DiffReport::Full(Box::new(outcome.clone()), text)
    }

    fn single_rulings_text(&self, without_effect: &[Setting]) -> String {
        let changes = match self.trials.len() - 1 {
            0 => "no single ruling changes".to_owned(),
            1 => "1 single ruling changes".to_owned(),
            many => format!("{many} single rulings change"),
        };
        let mut out = format!("{changes} the outcome\n\n{}\n", self.sentences());
        if !without_effect.is_empty() {
            out += &format!("No change with {}.\n", list(without_effect, "or"));
        }
        if let Some(remedy) = self.remedy() {
            out += &format!("The record is {remedy}.\n");
        }
        out
    }

    fn named_rulesets_text(&self, screen: Screen) -> String {
        let mut out = match self.is_same() {
            true => "the outcome is the same\n".to_owned(),
            false => "the outcomes differ\n".to_owned(),
        };
        let own = compare::rules_of(self.record);
        if own != Ruleset::default() {
            out += &format!("Each ruleset applies over the record's own: {own}.\n");
        }
        let table = indented(&aligned_columns(&self.table_rows(), 3), 2);
        out += &format!("\n{table}\n{}", self.sentences());
        let trials: Vec<_> = self.trials.iter().collect();
        out + &divergence::describe(self.record, &trials, "They", screen)
    }

    fn remedy(&self) -> Option<String> {
        if self.remedies.is_empty() {
            let was_searched = self.without_effect.is_some();
            let has_no_remedy = was_searched && !self.base().replayed.outcome.is_valid();
            return has_no_remedy.then(|| "invalid under every ruleset".to_owned());
        }
        let quote = |changes| format!("`{}`", join(changes, " "));
        let remedies = list(self.remedies.iter().map(quote), "or");
        Some(format!("valid with {remedies}"))
    }

    /// A line for each ruleset, with its name and its outcome.
    fn sentences(&self) -> String {
        let row = |trial: &RulesetTrial| {
            let sentence = self.sentence(&trial.replayed.outcome, true);
            vec![trial.name.clone(), sentence]
        };
        let rows: Vec<_> = self.trials.iter().map(row).collect();
        indented(&aligned_columns(&rows, 2), 2)
    }

    /// How a game stands when its replay stops, and why it stops.
    fn sentence(&self, outcome: &Outcome, with_reason: bool) -> String {
        let tags = &tags_with_players(self.record);
        let game = outcome.game();
        let victory = game.and_then(|game| standing::victory(game, tags));
        let end = match (outcome.first_error(), outcome.unplayed) {
            (Some(error), _) if with_reason => {
                Some(format!("{}: {error}", self.illegal_turn(outcome)))
            }
            (Some(_), _) => Some(self.illegal_turn(outcome)),
            (None, 0) => game
                .filter(|game| victory.is_none() || !game.is_over())
                .map(|game| standing::headline(game, tags)),
            (None, 1) => Some("the last turn would not have been played".to_owned()),
            (None, turns) => Some(format!(
                "the {turns} later turns would not have been played"
            )),
        };
        let places = outcome.places();
        let place =
            |place: &Place| format!("{} {}", ordinal(place.rank()), join(place.colours(), "+"));
        let order = (places.len() > 2).then(|| join(places.iter().map(place), ", "));
        join([victory, order, end].into_iter().flatten(), "; ")
    }

    /// Which turn of an invalid outcome is illegal, or just `invalid` if no turn is to blame.
    fn illegal_turn(&self, outcome: &Outcome) -> String {
        match outcome.game() {
            Some(game) if game.turns() < self.record.line.len() => {
                let turn = game.turns() + 1;
                format!("turn {turn} (round {}) is illegal", game.round())
            }
            _ => "invalid".to_owned(),
        }
    }

    /// A column for each ruleset: the rulings that differ, the legal turns, and the places.
    fn table_rows(&self) -> Vec<Vec<String>> {
        let replays = || self.trials.iter().map(|trial| &trial.replayed);
        let row = |heading: &str, cell: &dyn Fn(&RulesetReplay) -> String| -> Vec<String> {
            let or_dash = |cell: String| if cell.is_empty() { "-".into() } else { cell };
            let cells = replays().map(cell).map(or_dash);
            std::iter::once(heading.to_owned()).chain(cells).collect()
        };
        let names = self.trials.iter().map(|trial| trial.name.clone());
        let mut rows = vec![std::iter::once(String::new()).chain(names).collect()];
        for setting in self.base().replayed.rules.settings() {
            if replays().any(|replayed| !replayed.rules.has(setting)) {
                rows.push(row(setting.ruling().name, &|replayed| {
                    replayed.rules.setting(setting.topic()).word().to_owned()
                }));
            }
        }
        rows.push(row("legal", &|replayed| legal_turns(&replayed.outcome)));
        let places = replays().flat_map(|replayed| replayed.outcome.places());
        for rank in 1..=places.map(Place::rank).max().unwrap_or(1) {
            let heading = match rank {
                1 => "winner".to_owned(),
                _ => ordinal(rank),
            };
            let holders = |replayed: &RulesetReplay| self.holders_of(rank, &replayed.outcome);
            rows.push(row(&heading, &holders));
        }
        rows
    }

    /// `Red (Ana), round 52`, for each side that has this rank.
    fn holders_of(&self, rank: usize, outcome: &Outcome) -> String {
        let tags = tags_with_players(self.record);
        let holder =
            |place: &Place| format!("{}, round {}", named(&tags, place.colours()), place.round);
        let places = outcome.places().iter().filter(|place| place.rank() == rank);
        join(places.map(holder), "; ")
    }
}

fn legal_turns(outcome: &Outcome) -> String {
    let turns = count(outcome.turns(), "turn");
    match outcome.is_legal() {
        true if outcome.unplayed > 0 => format!("{turns}, {} unplayed", outcome.unplayed),
        true if outcome.turns() < 2 => turns,
        true => format!("all {turns}"),
        false => format!("{turns}, then an error"),
    }
}
