//! Whose turn a label of words makes it.

use super::{Scanner, separators};
use crate::board::Colour;
use crate::diagnostic::text::{did_you_mean, nearest, quoted};
use crate::diagnostic::{Code, Diagnostic};
use crate::notation::prose::is_name;
use crate::notation::slip::Slip;
use crate::notation::token::{Input, gap};
use crate::notation::turn::{Attempt, Body, Label, colour_and_name, turn};
use crate::record::{Fit, Tags};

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
                let error = Diagnostic::new(
                    Code::AmbiguousLabel,
                    format!("{} could be {one} or {other}", quoted(label)),
                )
                .at(site, "two players fit this label")
                .advise(format!(
                    "label the move `{}:` or `{}:`",
                    one.letter(),
                    other.letter()
                ));
                return Some(Mover::Unclear(error));
            }
            _ => {}
        }
        // "Score: 2-1", "Room: b12".
        let is_move = match attempt.body {
            Body::Path => self.setting.index || attempt.at[0].is_ascii_alphabetic(),
            Body::Broken(slip) => slip != Slip::OneHole && slip != Slip::Misspelt,
            _ => true,
        };
        if !is_move || !is_name(label) {
            return None;
        }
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
        let first_by_name = || {
            !self.numbering.has_labels()
                && (numbered || self.another_name_follows(attempt.rest, label))
        };
        let colour_slip = slip_for.is_some_and(|meant| Colour::from_name(meant).is_some())
            && !in_use
            && label.len() > 3;
        if by_author || (nameless && label.len() > 1 && !colour_slip && (in_use || first_by_name()))
        {
            return Some(Mover::Alias(written));
        }
        (numbered || slip_for.is_some() || label.len() == 1).then(|| {
            let error = Diagnostic::new(Code::UnknownPlayer, format!("{} is no colour and no player", quoted(label)))
                .at(site, "whose move is this?")
                .advise(did_you_mean(label, cast.labels()).unwrap_or_else(|| {
                    "label it with a colour's letter (R O Y G B P K W), or name the player in a tag such as [Red \"Ana\"]".to_owned()
                }));
            Mover::Unclear(error)
        })
    }

    /// Whether the next thing is a move under another name, as in a chat's log.
    fn another_name_follows(&self, rest: Input<'a>, name: &str) -> bool {
        let next_line = gap(&rest[rest
            .iter()
            .take(200)
            .take_while(|&&byte| byte != b'\n')
            .count()..]);
        [separators(rest), next_line].into_iter().any(|at| {
            let next = turn(at, self.setting, &mut Vec::new());
            let named = matches!(next.head.label, Some(Label::Words(other)) if other != name && is_name(other) && Colour::parse(other).is_none());
            named && next.body == Body::Path
        })
    }
}
