//! Naming players in messages, and the errors for a name that means no player.

use crate::ccn::diagnostic::{Code, Diagnostic};
use crate::game::board::Colour;
use crate::text::{join, quoted, shorten};

/// The name of each colour's player, indexed by colour, where a record gives one.
#[derive(Clone, Copy, Default)]
pub(crate) struct NamesByColour<'a>(pub [Option<&'a str>; 8]);

impl NamesByColour<'_> {
    /// `Red`, `Red (Ana)` or `Red+Green (Ana, Bo)`.
    pub(crate) fn describe(&self, colours: &[Colour]) -> String {
        let name = |&colour: &Colour| Some(shorten(self.0[colour as usize]?, 40));
        let mut names: Vec<String> = colours.iter().filter_map(name).collect();
        names.dedup();
        let colours = join(colours, "+");
        match names.is_empty() {
            true => colours,
            false => format!("{colours} ({})", names.join(", ")),
        }
    }

    /// `round 3, Green (Bo)`.
    pub(crate) fn round_and_player(&self, round: u32, by: Option<Colour>) -> String {
        match by {
            Some(by) => format!("round {round}, {}", self.describe(&[by])),
            None => format!("round {round}"),
        }
    }
}

pub(super) fn unknown_player(label: &str) -> Diagnostic {
    let message = format!("{} is no colour and no player", quoted(label));
    Diagnostic::new(Code::UnknownPlayer, message)
}

pub(super) fn ambiguous_label(label: &str, one: Colour, other: Colour) -> Diagnostic {
    let message = format!("{} could be {one} or {other}", quoted(label));
    Diagnostic::new(Code::AmbiguousLabel, message)
}

pub(super) fn unseated_colour(colour: Colour) -> Diagnostic {
    let message = format!("{colour} has no seat in this game");
    Diagnostic::new(Code::UnseatedColour, message)
}
