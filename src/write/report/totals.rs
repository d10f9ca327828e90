//! What `diff` says of many games together.

use super::Screen;
use super::comparison::Comparison;
use super::layout::{USUAL_WIDTH, wrapped};
use super::sheet::{Column, Sheet};
use super::trial::Effect;
use crate::text::count;

/// What each ruleset does to one game.
pub(crate) struct Changes {
    pub is_same: bool,
    /// Under every ruleset alike.
    is_invalid: bool,
    /// The name of the ruleset that the others are held against.
    base: String,
    effects: Vec<(String, Effect)>,
}

impl Changes {
    pub(crate) fn of(comparison: &Comparison<'_>) -> Self {
        let (base, others) = (&comparison.trials[0], comparison.trials[1..].iter());
        Self {
            is_same: comparison.is_same(),
            is_invalid: comparison.common_fault().is_some(),
            base: base.name.clone(),
            effects: others
                .map(|it| (it.name.clone(), it.effect(base)))
                .collect(),
        }
    }
}

const EFFECTS: [(Effect, &str); 4] = [
    (Effect::Winner, "winner changed"),
    (Effect::Illegal, "made illegal"),
    (Effect::Legal, "made legal"),
    (Effect::Other, "other change"),
];

#[derive(Default)]
pub(crate) struct Totals {
    pub games: usize,
    pub differing: usize,
    /// Of those that do not differ.
    pub invalid: usize,
    base: String,
    /// For each ruleset, in how many games it has each of `EFFECTS`.
    rulesets: Vec<(String, [usize; EFFECTS.len()])>,
}

impl Totals {
    pub(crate) fn add(&mut self, changes: Changes) {
        self.games += 1;
        self.differing += usize::from(!changes.is_same);
        self.invalid += usize::from(changes.is_invalid);
        self.base = changes.base;
        for (at, (name, effect)) in changes.effects.iter().enumerate() {
            // A ruleset that is named twice has one row.
            if changes.effects[..at].iter().any(|it| it.0 == *name) {
                continue;
            }
            let known = self.rulesets.iter().position(|it| it.0 == *name);
            let row = known.unwrap_or_else(|| {
                self.rulesets.push((name.clone(), [0; EFFECTS.len()]));
                self.rulesets.len() - 1
            });
            for (games, counted) in self.rulesets[row].1.iter_mut().zip(EFFECTS) {
                *games += usize::from(*effect == counted.0);
            }
        }
    }

    pub(crate) fn report(&self, screen: Screen) -> String {
        let width = screen.width.unwrap_or(USUAL_WIDTH);
        let invalid = match self.invalid {
            0 => String::new(),
            invalid => format!(" ({invalid} of them invalid)"),
        };
        let sum = format!(
            "{}: {} with different outcomes, {} with the same{invalid}",
            count(self.games, "game"),
            self.differing,
            self.games - self.differing
        );
        if self.differing == 0 {
            return wrapped(&sum, "", width);
        }
        let heading = wrapped(&format!("Compared with `{}`:", self.base), "", width);
        let table = self.table().unless_wider_than(width);
        let rows = table.unwrap_or_else(|| self.sentences(width));
        format!("\n{heading}{rows}\n{}", wrapped(&sum, "", width))
    }

    fn table(&self) -> Sheet {
        let (always, seldom) = EFFECTS.split_at(2);
        let always = always.iter().map(|effect| Column::number(effect.1));
        let seldom = seldom.iter().map(|it| Column::number(it.1).unless_all("0"));
        let columns = [Column::text("ruleset")].into_iter();
        let mut sheet = Sheet::new(columns.chain(always).chain(seldom).collect());
        for (name, counts) in &self.rulesets {
            let cells = counts.iter().map(usize::to_string);
            sheet.push([name.clone()].into_iter().chain(cells).collect());
        }
        sheet
    }

    /// The same for a terminal that is too narrow for the table.
    fn sentences(&self, width: usize) -> String {
        let sentence = |(name, counts): &(String, [usize; EFFECTS.len()])| {
            let met = counts.iter().zip(EFFECTS).filter(|it| *it.0 > 0);
            let met: Vec<_> = met.map(|(games, it)| format!("{games} {}", it.1)).collect();
            match met.is_empty() {
                true => wrapped("no change", &format!("{name}: "), width),
                false => wrapped(&met.join(", "), &format!("{name}: "), width),
            }
        };
        self.rulesets.iter().map(sentence).collect()
    }
}
