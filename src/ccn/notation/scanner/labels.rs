//! Whose turn a label of words makes it.

use super::{Scanner, separators};
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::diagnostic::wording::text::{Slip, TextFault};
use crate::ccn::notation::lenient::prose::is_name;
use crate::ccn::notation::lenient::turn::{Attempt, Body, Label, colour_and_name, turn};
use crate::ccn::notation::token::{Input, gap};
use crate::ccn::record::{Fit, Tags};
use crate::game::board::Colour;
use crate::text::nearest;

pub(super) enum Mover<'a> {
    Known(Option<Colour>),
    /// A colour, with a name for its player that no tag gives.
    Introduced(Colour, &'a str),
    /// A name that no tag gives.
    Alias(&'a str),
    Unclear(Diagnostic),
}

impl<'a> Scanner<'a> {
    /// The tags that name the players: this game's, or else the thread's.
    pub(super) fn cast(&self) -> &Tags {
        let own = &self.record.tags;
        let names_someone = own.named_colours().next().is_some();
        self.context.tags.filter(|_| !names_someone).unwrap_or(own)
    }

    pub(super) fn mover(&self, label: &'a str, attempt: &Attempt<'a>) -> Option<Mover<'a>> {
        let (cast, site) = (self.cast(), self.site_of(label.as_bytes()));
        let written = self.original(label.as_bytes());
        let fit = [written, label]
            .map(|words| cast.fit(words))
            .into_iter()
            .find(|&fit| fit != Fit::Nobody);
        let fit = match colour_and_name(label)
            .filter(|_| fit.is_none())
            .map(|(colour, name)| (colour, name, cast.fit(name)))
        {
            Some((colour, _, Fit::One(other)))
                if other != colour && !cast.one_player(colour, other) =>
            {
                Some(Fit::Two(colour, other))
            }
            Some((colour, name, Fit::Nobody))
                if cast.name_of(colour).is_none() && is_name(name) =>
            {
                return Some(Mover::Introduced(colour, name));
            }
            Some((colour, ..)) => Some(Fit::One(colour)),
            None => fit,
        };
        match fit {
            Some(Fit::One(colour)) => return Some(Mover::Known(Some(colour))),
            Some(Fit::Two(one, other)) => {
                return Some(Mover::Unclear(
                    TextFault::Ambiguous { label, one, other }.at(site),
                ));
            }
            _ => {}
        }
        // "Score: 2-1", "Room: b12".
        let is_move = match attempt.body {
            Body::Path => self.around.index || attempt.at[0].is_ascii_alphabetic(),
            Body::Broken(slip) => !matches!(slip, Slip::OneHole | Slip::Misspelt(_)),
            _ => true,
        };
        let numbered = attempt.head.round.is_some();
        let slip_for = nearest(label, cast.labels());
        let by_author = self.context.author.is_some_and(|author| {
            author
                .split(' ')
                .chain([author])
                .any(|it| it.eq_ignore_ascii_case(written))
        });
        let nameless = cast.named_colours().count() < 2;
        let in_use = !self.record.aliases.is_empty();
        let opens = nameless && !self.numbering.has_labels();
        let next_name = opens.then(|| self.next_name(attempt.rest, label)).flatten();
        // A name beats a foreign colour, even one that only the company it keeps shows to be a name.
        let is_among_names =
            in_use || next_name.is_some_and(|it| cast.foreign_colour(it).is_none());
        if let Some(colour) = cast
            .foreign_colour(label)
            .filter(|_| !by_author && !is_among_names)
        {
            return Some(Mover::Known(Some(colour)));
        } else if !is_move || !is_name(label) {
            return None;
        }
        let first_by_name = opens && (numbered || next_name.is_some());
        let colour_slip = slip_for.is_some_and(|meant| Colour::from_name(meant).is_some())
            && !in_use
            && label.len() > 3;
        if by_author || (nameless && label.len() > 1 && !colour_slip && (in_use || first_by_name)) {
            return Some(Mover::Alias(written));
        }
        (numbered || slip_for.is_some() || label.len() == 1).then(|| {
            Mover::Unclear(
                TextFault::UnknownPlayer {
                    label,
                    meant: slip_for,
                }
                .at(site),
            )
        })
    }

    /// The name on the next thing, if that is a move under another name, as in a chat's log.
    fn next_name(&self, rest: Input<'a>, name: &str) -> Option<&'a str> {
        let next_line = gap(&rest[rest
            .iter()
            .take(200)
            .take_while(|&&byte| byte != b'\n')
            .count()..]);
        [separators(rest), next_line].into_iter().find_map(|at| {
            let next = turn(at, self.around, &mut Vec::new());
            let Some(Label::Words(other)) = next.head.label.filter(|_| next.body == Body::Path)
            else {
                return None;
            };
            (other != name && is_name(other) && Colour::parse(other).is_none()).then_some(other)
        })
    }
}
