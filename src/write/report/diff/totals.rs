//! What `diff` says of many games together.

use super::{Comparison, RulesetEffect, RulesetTrial};
use crate::text::{count, join};
use crate::write::report::Screen;
use crate::write::report::headed_table::{Column, HeadedTable};
use crate::write::report::layout::{DEFAULT_WIDTH, wrapped};

/// What each ruleset does to one game.
pub(crate) struct GameEffects {
    pub is_same: bool,
    /// Whether the game is invalid in the same way under every ruleset.
    is_invalid: bool,
    /// The name of the ruleset with which the others are compared.
    base: String,
    effects: Vec<(String, RulesetEffect)>,
}

impl GameEffects {
    pub(crate) fn of(comparison: &Comparison<'_>) -> Self {
        let base = comparison.base();
        let effect = |trial: &RulesetTrial| (trial.name.clone(), trial.effect(base));
        Self {
            is_same: comparison.is_same(),
            is_invalid: comparison.shared_invalid_outcome().is_some(),
            base: base.name.clone(),
            effects: comparison.trials[1..].iter().map(effect).collect(),
        }
    }
}

const EFFECTS: [(RulesetEffect, &str); 4] = [
    (RulesetEffect::Winner, "winner changed"),
    (RulesetEffect::Illegal, "made illegal"),
    (RulesetEffect::Legal, "made legal"),
    (RulesetEffect::Other, "other change"),
];

#[derive(Default)]
pub(crate) struct DiffTotals {
    pub games: usize,
    pub differing: usize,
    /// The invalid games among those that do not differ.
    pub invalid: usize,
    base: String,
    /// For each ruleset, in how many games it has each of `EFFECTS`.
    rulesets: Vec<(String, [usize; EFFECTS.len()])>,
}

impl DiffTotals {
    pub(crate) fn add(&mut self, game: GameEffects) {
        self.games += 1;
        self.differing += usize::from(!game.is_same);
        self.invalid += usize::from(game.is_invalid);
        self.base = game.base;
        for (at, (name, effect)) in game.effects.iter().enumerate() {
            // A ruleset that is named twice has one row.
            if game.effects[..at].iter().any(|(other, _)| other == name) {
                continue;
            }
            let known = self.rulesets.iter().position(|(other, _)| other == name);
            let row = known.unwrap_or_else(|| {
                self.rulesets.push((name.clone(), [0; EFFECTS.len()]));
                self.rulesets.len() - 1
            });
            for (games, (counted, _)) in self.rulesets[row].1.iter_mut().zip(EFFECTS) {
                *games += usize::from(*effect == counted);
            }
        }
    }

    pub(crate) fn report(&self, screen: Screen) -> String {
        let width = screen.width.unwrap_or(DEFAULT_WIDTH);
        let invalid = match self.invalid {
            0 => String::new(),
            invalid => format!(" ({invalid} of them invalid)"),
        };
        let total = format!(
            "{}: {} with different outcomes, {} with the same{invalid}",
            count(self.games, "game"),
            self.differing,
            self.games - self.differing
        );
        if self.differing == 0 {
            return wrapped(&total, "", width);
        }
        let heading = wrapped(&format!("Compared with `{}`:", self.base), "", width);
        let table = self.table().text_if_it_fits(width);
        let rows = table.unwrap_or_else(|| self.sentences(width));
        format!("\n{heading}{rows}\n{}", wrapped(&total, "", width))
    }

    fn table(&self) -> HeadedTable {
        let (always, seldom) = EFFECTS.split_at(2);
        let always = always.iter().map(|(_, label)| Column::number(label));
        let seldom = seldom
            .iter()
            .map(|(_, label)| Column::number(label).hidden_if_all("0"));
        let columns = [Column::text("ruleset")].into_iter();
        let mut table = HeadedTable::new(columns.chain(always).chain(seldom).collect());
        for (name, counts) in &self.rulesets {
            let cells = counts.iter().map(usize::to_string);
            table.push([name.clone()].into_iter().chain(cells).collect());
        }
        table
    }

    /// The counts as a line for each ruleset, for a terminal that is too narrow for the table.
    fn sentences(&self, width: usize) -> String {
        let sentence = |(name, counts): &(String, [usize; EFFECTS.len()])| {
            let present = counts.iter().zip(EFFECTS).filter(|&(&games, _)| games > 0);
            let text = join(
                present.map(|(games, (_, label))| format!("{games} {label}")),
                ", ",
            );
            let text = if text.is_empty() { "no change" } else { &text };
            wrapped(text, &format!("{name}: "), width)
        };
        self.rulesets.iter().map(sentence).collect()
    }
}
