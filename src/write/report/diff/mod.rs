//! One game under several rulesets, as `diff` reports it.

mod divergence;
mod text;
mod totals;

pub(crate) use text::DiffReport;
pub(crate) use totals::DiffTotals;

use crate::ccn::record::Record;
use crate::ccn::replay::Outcome;
use crate::ccn::replay::compare::{self, RulesetReplay};
use crate::game::board::Colour;
use crate::game::rules::Setting;

pub(crate) struct Comparison<'a> {
    pub record: &'a Record,
    /// The first is the base, with which the others are compared.
    pub trials: Vec<RulesetTrial>,
    /// If no ruleset was named: the single rulings that change nothing.
    without_effect: Option<Vec<Setting>>,
    /// If no ruleset was named and the record is invalid: the smallest changes that make it valid.
    pub remedies: Vec<Vec<Setting>>,
}

impl<'a> Comparison<'a> {
    /// Each of `rulesets` applies on top of the record's own rules. A single ruleset is compared
    /// with the record's own. With none, every change of one ruling is tried.
    pub(crate) fn new(record: &'a Record, rulesets: &[String]) -> Self {
        let own = compare::rules_of(record);
        let trial = |name: &str, rules| RulesetTrial {
            name: name.to_owned(),
            replayed: RulesetReplay::new(record, rules),
        };
        let recorded = (rulesets.len() < 2).then(|| trial("as recorded", own));
        let named = |words: &String| trial(words, own.apply(words).unwrap_or(own));
        let trials = recorded.into_iter().chain(rulesets.iter().map(named));
        let mut comparison = Self {
            record,
            trials: trials.collect(),
            without_effect: None,
            remedies: Vec::new(),
        };
        if rulesets.is_empty() {
            if !record.replay().is_valid() {
                comparison.remedies = compare::fewest_changes(record, own);
            }
            let mut without_effect = Vec::new();
            for (change, replayed) in compare::single_changes(record, own) {
                if replayed.agrees_with(&comparison.base().replayed) {
                    without_effect.push(change);
                } else {
                    let name = change.to_string();
                    comparison.trials.push(RulesetTrial { name, replayed });
                }
            }
            comparison.without_effect = Some(without_effect);
        }
        comparison
    }

    pub(crate) fn base(&self) -> &RulesetTrial {
        &self.trials[0]
    }

    fn differing(&self) -> impl Iterator<Item = &RulesetTrial> {
        let trials = self.trials.iter();
        trials.filter(|trial| !trial.agrees_with(self.base()))
    }

    pub(crate) fn is_same(&self) -> bool {
        self.differing().next().is_none()
    }

    /// The first invalid outcome, if all the rulesets agree.
    fn shared_invalid_outcome(&self) -> Option<&Outcome> {
        let mut outcomes = self.trials.iter().map(|trial| &trial.replayed.outcome);
        let invalid = outcomes.find(|outcome| !outcome.is_valid());
        invalid.filter(|_| self.is_same())
    }
}

/// One ruleset of a comparison, and the game under it.
pub(crate) struct RulesetTrial {
    /// The words that the user gave for the ruleset.
    pub name: String,
    pub replayed: RulesetReplay,
}

/// What a ruleset changes in a game, compared with the base ruleset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum RulesetEffect {
    Same,
    /// The game is legal under both, and first place goes to others, or to nobody.
    Winner,
    /// A legal game becomes illegal.
    Illegal,
    /// An illegal game becomes legal.
    Legal,
    /// The game ends or becomes illegal at another turn, or the places below the first differ.
    Other,
}

impl RulesetTrial {
    fn agrees_with(&self, other: &Self) -> bool {
        self.replayed.agrees_with(&other.replayed)
    }

    pub(crate) fn effect(&self, base: &Self) -> RulesetEffect {
        let is_legal = |trial: &Self| trial.replayed.outcome.is_legal();
        match (is_legal(base), is_legal(self)) {
            _ if self.agrees_with(base) => RulesetEffect::Same,
            (true, false) => RulesetEffect::Illegal,
            (false, true) => RulesetEffect::Legal,
            (true, true) if self.winners() != base.winners() => RulesetEffect::Winner,
            _ => RulesetEffect::Other,
        }
    }

    fn winners(&self) -> Vec<Colour> {
        let places = self.replayed.outcome.places().iter();
        let firsts = places.filter(|place| place.rank() == 1);
        let mut colours: Vec<_> = firsts.flat_map(|place| place.colours()).copied().collect();
        colours.sort();
        colours
    }
}
