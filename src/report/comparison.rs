//! What `diff` says of a game.

use super::layout::{indented, table};
use super::{Screen, parting, standing};
use crate::diagnostic::text::{count, join, list, ordinal};
use crate::record::Record;
use crate::replay::compare::{self, Reading};
use crate::replay::{Outcome, named};
use crate::rules::{Ruleset, Setting};

/// One ruleset, under the words that the user gave for it.
pub(crate) struct Column {
    pub name: String,
    pub reading: Reading,
}

pub(crate) struct Comparison<'a> {
    pub record: &'a Record,
    /// The first is the one that the others are held against.
    pub columns: Vec<Column>,
    /// Where no ruleset was named: the single rulings that change nothing.
    pub idle: Option<Vec<Setting>>,
    /// Where no ruleset was named and the record is invalid: the smallest changes that mend it.
    pub remedies: Vec<Vec<Setting>>,
}

impl<'a> Comparison<'a> {
    /// Each of `rulesets` applies over the record's own rules. A single one is held against those.
    pub(crate) fn new(record: &'a Record, rulesets: &[String]) -> Self {
        let own = compare::rules_of(record);
        let column = |name: &str, rules| Column {
            name: name.to_owned(),
            reading: Reading::new(record, rules),
        };
        let recorded = (rulesets.len() < 2).then(|| column("as recorded", own));
        let named = rulesets
            .iter()
            .map(|words| column(words, own.apply(words).unwrap_or(own)));
        let mut comparison = Self {
            record,
            columns: recorded.into_iter().chain(named).collect(),
            idle: None,
            remedies: Vec::new(),
        };
        if rulesets.is_empty() {
            let base = &comparison.columns[0].reading;
            if !record.replay().is_valid() {
                comparison.remedies = compare::fewest_changes(record, own);
            }
            let (idle, telling): (Vec<_>, Vec<_>) = compare::single_changes(record, own)
                .into_iter()
                .partition(|it| it.1.agrees_with(base));
            comparison.idle = Some(idle.into_iter().map(|it| it.0).collect());
            comparison
                .columns
                .extend(telling.into_iter().map(|(change, reading)| Column {
                    name: change.to_string(),
                    reading,
                }));
        }
        comparison
    }

    fn differing(&self) -> impl Iterator<Item = &Column> {
        self.columns
            .iter()
            .filter(|column| !column.reading.agrees_with(&self.columns[0].reading))
    }

    pub(crate) fn is_same(&self) -> bool {
        self.differing().next().is_none()
    }

    /// The first outcome that is invalid, if all are the same.
    pub(crate) fn common_fault(&self) -> Option<&Outcome> {
        let mut outcomes = self.columns.iter().map(|column| &column.reading.outcome);
        outcomes
            .find(|outcome| !outcome.is_valid())
            .filter(|_| self.is_same())
    }

    /// The first outcome and each that differs from it, on one line.
    pub(crate) fn line(&self) -> String {
        let columns = self.columns[..1].iter().chain(self.differing());
        let parts = columns.map(|column| {
            format!(
                "{}: {}",
                column.name,
                self.sentence(&column.reading.outcome, false)
            )
        });
        join(parts.chain(self.remedy()), " | ") + "\n"
    }

    pub(crate) fn full(&self, screen: Screen) -> String {
        let row = |column: &Column| {
            vec![
                column.name.clone(),
                self.sentence(&column.reading.outcome, true),
            ]
        };
        let sentences = indented(
            &table(&self.columns.iter().map(row).collect::<Vec<_>>(), 2),
            2,
        );
        if let Some(idle) = &self.idle {
            let changes = match self.columns.len() - 1 {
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
                &self.columns.iter().collect::<Vec<_>>(),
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
            true => (self.idle.is_some() && !self.columns[0].reading.outcome.is_valid())
                .then(|| "invalid under every ruleset".to_owned()),
        }
    }

    /// How a game stands when its replay stops, and why it stops.
    fn sentence(&self, outcome: &Outcome, with_reason: bool) -> String {
        let tags = &self.record.tags;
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
        let row = |head: &str, cell: &dyn Fn(&Reading) -> String| -> Vec<String> {
            let cells = self
                .columns
                .iter()
                .map(|column| cell(&column.reading))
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
            .chain(self.columns.iter().map(|column| column.name.clone()));
        let mut rows = vec![names.collect()];
        for (index, setting) in self.columns[0].reading.rules.settings().enumerate() {
            if self
                .columns
                .iter()
                .any(|column| !column.reading.rules.has(setting))
            {
                rows.push(row(setting.ruling().name, &|reading| {
                    join(reading.rules.settings().nth(index).map(Setting::word), "")
                }));
            }
        }
        rows.push(row("legal", &|Reading { outcome, .. }| match (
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
            .columns
            .iter()
            .flat_map(|column| column.reading.outcome.places())
            .map(|place| place.rank());
        for rank in 1..=ranks.max().unwrap_or(1) {
            let holders = |reading: &Reading| {
                let places = reading
                    .outcome
                    .places()
                    .iter()
                    .filter(|place| place.rank() == rank);
                join(
                    places.map(|place| {
                        format!(
                            "{}, round {}",
                            named(&self.record.tags, place.colours()),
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
