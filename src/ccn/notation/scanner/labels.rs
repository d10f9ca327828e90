//! Finds the player that a label of words, such as `Ana:` or `Grün:`, stands for.

use super::{Scanner, skip_punctuation};
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::diagnostic::wording::text::{MoveTypo, TextFault};
use crate::ccn::notation::lenient::prose::is_name;
use crate::ccn::notation::lenient::turn::{
    ParsedTurn, TurnBody, TurnLabel, colour_and_name, parse_turn,
};
use crate::ccn::parsers::token::{Input, first_line, skip_wrapping};
use crate::ccn::record::{LabelMatch, Tags};
use crate::game::board::Colour;
use crate::text::nearest;

/// Who a label says is moving.
pub(super) enum Mover<'a> {
    Known(Option<Colour>),
    /// A colour, with a name for its player that no tag gives.
    NewlyNamed(Colour, &'a str),
    /// A name that no tag gives.
    Alias(&'a str),
    Unresolved(Diagnostic),
}

impl<'a> Scanner<'a> {
    /// The tags that name the players: this game's, or else the thread's.
    pub(super) fn player_tags(&self) -> &Tags {
        let own = &self.record.tags;
        let names_someone = own.named_colours().next().is_some();
        self.context.tags.filter(|_| !names_someone).unwrap_or(own)
    }

    /// The player that the tags, or a colour in brackets, give for a label.
    fn known_mover(&self, label: &'a str) -> Option<Mover<'a>> {
        let tags = self.player_tags();
        let mut matched = tags.match_label(self.original(label.as_bytes()));
        if matched == LabelMatch::Nobody {
            matched = tags.match_label(label);
        }
        if matched == LabelMatch::Nobody
            && let Some((colour, name)) = colour_and_name(label)
        {
            matched = match tags.match_label(name) {
                LabelMatch::One(other)
                    if other != colour && !tags.have_one_player(colour, other) =>
                {
                    LabelMatch::Two(colour, other)
                }
                LabelMatch::Nobody if tags.name_of(colour).is_none() && is_name(name) => {
                    return Some(Mover::NewlyNamed(colour, name));
                }
                _ => LabelMatch::One(colour),
            };
        }
        match matched {
            LabelMatch::Nobody => None,
            LabelMatch::One(colour) => Some(Mover::Known(Some(colour))),
            LabelMatch::Two(one, other) => {
                let fault = TextFault::AmbiguousLabel(label, [one, other]);
                Some(Mover::Unresolved(fault.at(self.span_of(label.as_bytes()))))
            }
        }
    }

    /// The player that a label of words stands for, or `None` if its line is prose.
    pub(super) fn mover(&self, label: &'a str, parsed: &ParsedTurn<'a>) -> Option<Mover<'a>> {
        if let Some(mover) = self.known_mover(label) {
            return Some(mover);
        }
        let tags = self.player_tags();
        let written = self.original(label.as_bytes());
        // "Score: 2-1", "Room: b12".
        let is_move = match parsed.body {
            TurnBody::Path => self.surroundings.index || parsed.body_start[0].is_ascii_alphabetic(),
            TurnBody::Broken(typo) => !matches!(typo, MoveTypo::OneHole | MoveTypo::Misspelt(_)),
            _ => true,
        };
        let numbered = parsed.prefix.round.is_some();
        let meant = nearest(label, tags.labels());
        let is_label = |name: &str| name.eq_ignore_ascii_case(written);
        let is_author = |author: &str| is_label(author) || author.split(' ').any(is_label);
        let by_author = self.context.author.is_some_and(is_author);
        let nameless = tags.named_colours().count() < 2;
        let has_aliases = !self.record.unbound_labels.is_empty();
        let opens = nameless && !self.numbering.has_labels();
        let next_name = opens.then(|| self.next_name(parsed.rest, label)).flatten();
        // `Viola` is a name and an Italian colour. It is a name if the turns round it are labelled with
        // names.
        let is_among_names =
            has_aliases || next_name.is_some_and(|name| tags.foreign_colour(name).is_none());
        if !by_author
            && !is_among_names
            && let Some(colour) = tags.foreign_colour(label)
        {
            return Some(Mover::Known(Some(colour)));
        } else if !is_move || !is_name(label) {
            return None;
        }
        let first_by_name = opens && (numbered || next_name.is_some());
        let is_misspelt_colour = meant.is_some_and(|meant| Colour::from_name(meant).is_some())
            && !has_aliases
            && label.len() > 3;
        if by_author
            || (nameless
                && label.len() > 1
                && !is_misspelt_colour
                && (has_aliases || first_by_name))
        {
            return Some(Mover::Alias(written));
        }
        let fault = TextFault::UnknownPlayer { label, meant };
        let is_error = numbered || meant.is_some() || label.len() == 1;
        is_error.then(|| Mover::Unresolved(fault.at(self.span_of(label.as_bytes()))))
    }

    /// The label of the next turn, if that is a path under another name, as in a chat's log.
    fn next_name(&self, rest: Input<'a>, name: &str) -> Option<&'a str> {
        let next_line = skip_wrapping(&rest[first_line(&rest[..rest.len().min(200)]).len()..]);
        [skip_punctuation(rest), next_line]
            .into_iter()
            .find_map(|at| {
                let next = parse_turn(at, self.surroundings, &mut Vec::new());
                let Some(TurnLabel::Words(other)) =
                    next.prefix.label.filter(|_| next.body == TurnBody::Path)
                else {
                    return None;
                };
                (other != name && is_name(other) && Colour::parse(other).is_none()).then_some(other)
            })
    }
}
