//! What `diff` says of a game.

use super::layout::{USUAL_WIDTH, indented, table, wrapped};
use super::trial::RulesetTrial;
use super::{Screen, parting, standing};
use crate::ccn::record::Record;
use crate::ccn::replay::compare::{self, Replayed};
use crate::ccn::replay::{Outcome, named};
use crate::game::rules::{Ruleset, Setting};
use crate::season::tags_with_players;
use crate::text::{count, join, list, ordinal};

pub(crate) struct Comparison<'a> {
    pub record: &'a Record,
    /// The first is the one that the others are held against.
    pub trials: Vec<RulesetTrial>,
    /// Where no ruleset was named: the single rulings that change nothing.
    pub idle: Option<Vec<Setting>>,
    /// Where no ruleset was named and the record is invalid: the smallest changes that mend it.
    pub remedies: Vec<Vec<Setting>>,
}

impl<'a> Comparison<'a> {
    /// Each of `rulesets` applies over the record's own rules. A single one is held against those.
    pub(crate) fn new(record: &'a Record, rulesets: &[String]) -> Self {
        let own = compare::rules_of(record);
        let trial = |name: &str, rules| RulesetTrial {
            name: name.to_owned(),
            replayed: Replayed::new(record, rules),
        };
        let recorded = (rulesets.len() < 2).then(|| trial("as recorded", own));
        let named = rulesets
            .iter()
            .map(|words| trial(words, own.apply(words).unwrap_or(own)));
        let mut comparison = Self {
            record,
            trials: recorded.into_iter().chain(named).collect(),
            idle: None,
            remedies: Vec::new(),
        };
        if rulesets.is_empty() {
            let base = &comparison.trials[0].replayed;
            if !record.replay().is_valid() {
                comparison.remedies = compare::fewest_changes(record, own);
            }
            let (idle, telling): (Vec<_>, Vec<_>) = compare::single_changes(record, own)
                .into_iter()
                .partition(|it| it.1.agrees_with(base));
            comparison.idle = Some(idle.into_iter().map(|it| it.0).collect());
            comparison
                .trials
                .extend(telling.into_iter().map(|(change, replayed)| RulesetTrial {
                    name: change.to_string(),
                    replayed,
                }));
        }
        comparison
    }

    fn differing(&self) -> impl Iterator<Item = &RulesetTrial> {
        self.trials
            .iter()
            .filter(|trial| !trial.agrees_with(&self.trials[0]))
    }

    pub(crate) fn is_same(&self) -> bool {
        self.differing().next().is_none()
    }

    /// The first outcome that is invalid, if all are the same.
    pub(crate) fn common_fault(&self) -> Option<&Outcome> {
        let mut outcomes = self.trials.iter().map(|trial| &trial.replayed.outcome);
        outcomes
            .find(|outcome| !outcome.is_valid())
            .filter(|_| self.is_same())
    }

    /// The first outcome and each that differs from it, in lines that fit the screen.
    pub(crate) fn brief(&self, screen: Screen) -> String {
        let width = screen.width.unwrap_or(USUAL_WIDTH);
        let shown = || self.trials[..1].iter().chain(self.differing());
        let longest = shown().map(|it| it.name.len()).max().unwrap_or(0);
        let line = |trial: &RulesetTrial| {
            let sentence = self.sentence(&trial.replayed.outcome, false);
            wrapped(&sentence, &format!("  {:longest$}  ", trial.name), width)
        };
        let remedy = self.remedy().map(|remedy| wrapped(&remedy, "  ", width));
        shown().map(line).chain(remedy).collect()
    }

    pub(crate) fn full(&self, screen: Screen) -> String {
        let row = |trial: &RulesetTrial| {
            vec![
                trial.name.clone(),
                self.sentence(&trial.replayed.outcome, true),
            ]
        };
        let sentences = indented(
            &table(&self.trials.iter().map(row).collect::<Vec<_>>(), 2),
            2,
        );
        if let Some(idle) = &self.idle {
            let changes = match self.trials.len() - 1 {
                0 => "no single ruling changes".to_owned(),
                1 => "1 single ruling changes".to_owned(),
                many => format!("{many} single rulings change"),
            };
            let idle =
                (!idle.is_empty()).then(|| format!("No change with {}.\n", list(idle, "or")));
            let remedy = self
                .remedy()
                .map(|remedy| format!("The record is {remedy}.\n"));
            return format!(
                "{changes} the outcome\n\n{sentences}\n{}{}",
                idle.unwrap_or_default(),
                remedy.unwrap_or_default()
            );
        }
        let own = Some(compare::rules_of(self.record)).filter(|&own| own != Ruleset::default());
        let own = own
            .map(|own| format!("Each ruleset applies over the record's own: {own}.\n"))
            .unwrap_or_default();

        format!(
            "{}\n{own}\n{}\n{sentences}{}",
            if self.is_same() {
                "the outcome is the same"
            } else {
                "the outcomes differ"
            },
            indented(&table(&self.rows(), 3), 2),
            parting::describe(
                self.record,
                &self.trials.iter().collect::<Vec<_>>(),
                "They",
                screen
            )
        )
    }

    fn remedy(&self) -> Option<String> {
        let remedies = self
            .remedies
            .iter()
            .map(|changes| format!("`{}`", join(changes, " ")));
        match self.remedies.is_empty() {
            false => Some(format!("valid with {}", list(remedies, "or"))),
            true => (self.idle.is_some() && !self.trials[0].replayed.outcome.is_valid())
                .then(|| "invalid under every ruleset".to_owned()),
        }
    }

    /// How a game stands when its replay stops, and why it stops.
    fn sentence(&self, outcome: &Outcome, with_reason: bool) -> String {
        let tags = &tags_with_players(self.record);
        let victory = outcome
            .game()
            .and_then(|game| standing::victory(game, tags));
        let end = match (outcome.first_error(), outcome.game()) {
            (Some(error), game) => {
                let what = match game.filter(|game| game.turns() < self.record.line.len()) {
                    Some(game) => format!(
                        "turn {} (round {}) is illegal",
                        game.turns() + 1,
                        game.round()
                    ),
                    None => "invalid".to_owned(),
                };
                Some(if with_reason {
                    format!("{what}: {error}")
                } else {
                    what
                })
            }
            _ if outcome.unplayed == 1 => {
                Some("the last turn would not have been played".to_owned())
            }
            _ if outcome.unplayed > 1 => Some(format!(
                "the {} later turns would not have been played",
                outcome.unplayed
            )),
            (None, game) => game
                .filter(|game| victory.is_none() || !game.is_over())
                .map(|game| standing::headline(game, tags)),
        };
        let places = outcome.places();
        let order = (places.len() > 2).then(|| {
            join(
                places.iter().map(|place| {
                    format!("{} {}", ordinal(place.rank()), join(place.colours(), "+"))
                }),
                ", ",
            )
        });
        join([victory, order, end].into_iter().flatten(), "; ")
    }

    fn rows(&self) -> Vec<Vec<String>> {
        let row = |head: &str, cell: &dyn Fn(&Replayed) -> String| -> Vec<String> {
            let cells = self
                .trials
                .iter()
                .map(|trial| cell(&trial.replayed))
                .map(|cell| {
                    if cell.is_empty() {
                        "-".to_owned()
                    } else {
                        cell
                    }
                });
            std::iter::once(head.to_owned()).chain(cells).collect()
        };
        let names = std::iter::once(String::new())
            .chain(self.trials.iter().map(|trial| trial.name.clone()));
        let mut rows = vec![names.collect()];
        for setting in self.trials[0].replayed.rules.settings() {
            if self
                .trials
                .iter()
                .any(|trial| !trial.replayed.rules.has(setting))
            {
                rows.push(row(setting.ruling().name, &|replayed| {
                    replayed.rules.setting(setting.topic()).word().to_owned()
                }));
            }
        }
        rows.push(row("legal", &|Replayed { outcome, .. }| match (
            outcome.is_legal(),
            count(outcome.turns(), "turn"),
        ) {
            (true, turns) if outcome.unplayed > 0 => {
                format!("{turns}, {} unplayed", outcome.unplayed)
            }
            (true, turns) if outcome.turns() < 2 => turns,
            (true, turns) => format!("all {turns}"),
            (false, turns) => format!("{turns}, then an error"),
        }));
        let ranks = self
            .trials
            .iter()
            .flat_map(|trial| trial.replayed.outcome.places())
            .map(|place| place.rank());
        for rank in 1..=ranks.max().unwrap_or(1) {
            let holders = |replayed: &Replayed| {
                let places = replayed
                    .outcome
                    .places()
                    .iter()
                    .filter(|place| place.rank() == rank);
                join(
                    places.map(|place| {
                        format!(
                            "{}, round {}",
                            named(&tags_with_players(self.record), place.colours()),
                            place.round
                        )
                    }),
                    "; ",
                )
            };
            rows.push(row(
                &if rank == 1 {
                    "winner".to_owned()
                } else {
                    ordinal(rank)
                },
                &holders,
            ));
        }
        rows
    }
}
