//! Which player a label means.

use super::{TagKey, Tags, values};
use crate::ccn::diagnostic::wording::players::NamesByColour;
use crate::game::board::Colour;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LabelMatch {
    Nobody,
    One(Colour),
    Two(Colour, Colour),
}

fn same_words(one: &str, other: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.chars()
            .filter(|c| !c.is_whitespace())
            .flat_map(char::to_lowercase)
    }
    letters(one).eq(letters(other))
}

impl Tags {
    pub(crate) fn names(&self) -> NamesByColour<'_> {
        NamesByColour(Colour::ALL.map(|colour| self.name_of(colour)))
    }

    /// Reads a label as a colour's name, a player's whole name, or else a player's first name.
    pub(crate) fn match_label(&self, label: &str) -> LabelMatch {
        let named = |fits: &dyn Fn(&str) -> bool| -> Vec<Colour> {
            Colour::ALL
                .into_iter()
                .filter(|&colour| self.name_of(colour).is_some_and(fits))
                .collect()
        };
        let mut fits = named(&|name| same_words(name, label));
        match Colour::from_name(label) {
            Some(colour) if fits.is_empty() || self.may_be_seated(colour) => fits.insert(0, colour),
            None if fits.is_empty() => {
                fits = named(&|name| same_words(name.split(' ').next().unwrap_or(name), label));
            }
            _ => {}
        }
        let Some(&first) = fits.first() else {
            return LabelMatch::Nobody;
        };
        let other = fits
            .into_iter()
            .find(|&colour| colour != first && !self.have_one_player(first, colour));
        other.map_or(LabelMatch::One(first), |other| {
            LabelMatch::Two(first, other)
        })
    }

    /// The colour that a label names in another language. It is for labels that match no player.
    pub(crate) fn foreign_colour(&self, label: &str) -> Option<Colour> {
        crate::ccn::vocabulary::colour(label).filter(|&colour| self.may_be_seated(colour))
    }

    fn may_be_seated(&self, colour: Colour) -> bool {
        let seats = self.read(TagKey::Seats, values::seats);
        seats.is_none_or(|seats| seats.iter().any(|seat| seat.colour == colour))
    }

    /// Whether `Sets` gives both colours to one player.
    pub(crate) fn have_one_player(&self, one: Colour, other: Colour) -> bool {
        let sets = self.read(TagKey::Sets, values::groups);
        sets.unwrap_or_default()
            .iter()
            .any(|set| set.contains(&one) && set.contains(&other))
    }

    /// Every word that labels a player, a colour's letter aside.
    pub(crate) fn labels(&self) -> impl Iterator<Item = &str> {
        Colour::ALL
            .into_iter()
            .flat_map(|colour| self.name_of(colour).into_iter().chain([colour.name()]))
    }
}
