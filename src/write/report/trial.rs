//! One of the rulesets of a comparison, and what it makes of the game.

use crate::ccn::replay::compare::Replayed;
use crate::game::board::Colour;

pub(crate) struct RulesetTrial {
    /// The words that the user gave for the ruleset.
    pub name: String,
    pub replayed: Replayed,
}

/// How a game goes under one ruleset, against how it goes under another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Effect {
    Same,
    /// It is legal under both, and first place goes to others, or to nobody.
    Winner,
    /// It is made illegal.
    Illegal,
    /// It is made legal.
    Legal,
    /// It ends at another turn, has other places below the first, or is illegal at another turn.
    Other,
}

impl RulesetTrial {
    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        self.replayed.agrees_with(&other.replayed)
    }

    pub(crate) fn effect(&self, base: &Self) -> Effect {
        let is_legal = |trial: &Self| trial.replayed.outcome.is_legal();
        match (is_legal(base), is_legal(self)) {
            _ if self.agrees_with(base) => Effect::Same,
            (true, false) => Effect::Illegal,
            (false, true) => Effect::Legal,
            (true, true) if self.winners() != base.winners() => Effect::Winner,
            _ => Effect::Other,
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
