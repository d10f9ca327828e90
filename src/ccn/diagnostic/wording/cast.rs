//! Naming players, and moments of a game.

use crate::game::board::Colour;
use crate::text::{join, shorten};

/// The name of each colour's player, where a record gives it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cast<'a>(pub [Option<&'a str>; 8]);

impl Cast<'_> {
    /// `Red`, `Red (Ana)` or `Red+Green (Ana, Bo)`.
    pub(crate) fn named(&self, colours: &[Colour]) -> String {
        let name = |&colour: &Colour| Some(shorten(self.0[colour as usize]?, 40));
        let mut names: Vec<String> = colours.iter().filter_map(name).collect();
        names.dedup();
        match (join(colours, "+"), names.join(", ")) {
            (colours, names) if names.is_empty() => colours,
            (colours, names) => format!("{colours} ({names})"),
        }
    }

    /// `round 3, Green (Bo)`.
    pub(crate) fn moment(&self, round: u32, by: Option<Colour>) -> String {
        match by {
            Some(by) => format!("round {round}, {}", self.named(&[by])),
            None => format!("round {round}"),
        }
    }
}
