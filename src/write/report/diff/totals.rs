//! What `diff` says of many games together.

use super::{Comparison, RulesetEffect};
use crate::text::{count, join};
use crate::write::report::Screen;
use crate::write::report::headed_table::{Column, HeadedTable};
use crate::write::report::layout::{DEFAULT_WIDTH, wrapped};
use textwrap::core::display_width;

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
    /// The name of the ruleset with which the others are compared.
    base: String,
    /// For each ruleset, in how many games it has each of `EFFECTS`.
    rulesets: Vec<(String, [usize; EFFECTS.len()])>,
}

impl DiffTotals {
    /// The totals of one game.
    pub(crate) fn of(comparison: &Comparison<'_>) -> Self {
        let base = comparison.base();
        let mut rulesets: Vec<(String, _)> = Vec::new();
        for trial in &comparison.trials[1..] {
            // A ruleset that is named twice has one row.
            if rulesets.iter().all(|(name, _)| *name != trial.name) {
                let counts = EFFECTS.map(|(effect, _)| usize::from(trial.effect(base) == effect));
                rulesets.push((trial.name.clone(), counts));
            }
        }
        Self {
            games: 1,
            differing: usize::from(!comparison.is_same()),
            invalid: usize::from(comparison.shared_invalid_outcome().is_some()),
            base: base.name.clone(),
            rulesets,
        }
    }

    pub(crate) fn add(&mut self, other: Self) {
        self.games += other.games;
        self.differing += other.differing;
        self.invalid += other.invalid;
        self.base = other.base;
        for (name, counts) in other.rulesets {
            match self.rulesets.iter_mut().find(|(known, _)| *known == name) {
                Some((_, sums)) => sums
                    .iter_mut()
                    .zip(counts)
                    .for_each(|(sum, games)| *sum += games),
                None => self.rulesets.push((name, counts)),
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
        let table = self.table().take_text(None);
        let fits = table.lines().all(|line| display_width(line) <= width);
        let rows = if fits { table } else { self.sentences(width) };
        format!("\n{heading}{rows}\n{}", wrapped(&total, "", width))
    }

    fn table(&self) -> HeadedTable {
        let column = |(effect, label)| match effect {
            RulesetEffect::Winner | RulesetEffect::Illegal => Column::number(label),
            _ => Column::number(label).hidden_if_all("0"),
        };
        let columns = [Column::text("ruleset")].into_iter();
        let mut table = HeadedTable::new(columns.chain(EFFECTS.map(column)).collect());
        for (name, counts) in &self.rulesets {
            let counts = counts.iter().map(usize::to_string);
            let row = [name.clone()].into_iter().chain(counts);
            table.rows.push(row.collect());
        }
        table
    }

    /// The counts as a line for each ruleset, for a terminal that is too narrow for the table.
    fn sentences(&self, width: usize) -> String {
        let sentence = |(name, counts): &(String, [usize; EFFECTS.len()])| {
            let present = counts.iter().zip(EFFECTS).filter(|&(&games, _)| games > 0);
            let parts = present.map(|(games, (_, label))| format!("{games} {label}"));
            let text = join(parts, ", ");
            let text = if text.is_empty() { "no change" } else { &text };
            wrapped(text, &format!("{name}: "), width)
        };
        self.rulesets.iter().map(sentence).collect()
    }
}
