//! Deciding whether what parses as a turn is one.

use super::labels::Mover;
use super::{Above, Held, Muted, Scanner, Step, separators};
use crate::board::Colour;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::notation::prose::{NOT_A_TURN, ONLY_A_PLAN, SENTENCE_GOES_ON};
use crate::notation::slip::Slip;
use crate::notation::token::{
    Input, at_line_end, blanks, decoration, hole, hyphen, line, next_word_is, plausible_hole, skip,
    text, word,
};
use crate::notation::turn::{Attempt, Body, Head, Label, begin, finish};
use crate::record::{Action, Fit, Key, NoteKind, Tag, Turn};

impl<'a> Scanner<'a> {
    /// Skips a list bullet. A dash that may carry on the move above is left where it is.
    pub(super) fn bullet(&mut self, at: Input<'a>) -> Input<'a> {
        let rest = decoration(&at[1..]);
        let spaced = rest.len() + 1 < at.len();
        let carries_on = self.above == Above::Path
            && plausible_hole(rest)
                .is_ok_and(|(after, _)| hyphen(blanks(after)).is_err() || !(spaced || self.dashed));
        if carries_on || !(spaced || rest.first().is_some_and(u8::is_ascii_alphabetic)) {
            return at;
        }
        self.dashed = !spaced;
        rest
    }

    /// Reads the turn at `at`, unless it is prose.
    #[inline(always)]
    pub(super) fn turn(&mut self, line: Input<'a>, at: Input<'a>) -> Option<Step<'a>> {
        let holes = self.record.line.hole_names().len();
        let attempt = begin(
            at,
            Head::default(),
            self.setting,
            self.record.line.hole_store(),
        );
        match (attempt.head.label, attempt.body) {
            (Some(Label::Colour(colour)), Body::Path) if attempt.at[0].is_ascii_alphabetic() => {
                Some(self.add_turn(line, at, &attempt, Some(colour), holes))
            }
            _ => self.doubtful_turn(line, at, attempt, holes),
        }
    }

    /// Reads any turn but a path under a colour's letter.
    #[inline(never)]
    fn doubtful_turn(
        &mut self,
        line: Input<'a>,
        at: Input<'a>,
        begun: Attempt<'a>,
        holes: usize,
    ) -> Option<Step<'a>> {
        let mut attempt = finish(begun, self.setting, self.record.line.hole_store());
        let Some(mover) = self.weigh(at, &mut attempt) else {
            self.record.line.hole_store().truncate(holes);
            return None;
        };
        let (index, by) = (
            self.record.line.len(),
            match mover {
                Mover::Known(by) => by,
                Mover::Introduced(colour, _) => Some(colour),
                Mover::Alias(_) | Mover::Unclear(_) => None,
            },
        );
        let step = self.add_turn(line, at, &attempt, by, holes);
        if step.is_ok() {
            if let Body::Broken(slip) = attempt.body {
                let site = self.site(attempt.at, attempt.rest);
                self.record
                    .findings
                    .push_with(Severity::Error, || slip.explain(site).after_turns(index));
            }
            match mover {
                Mover::Known(_) => {}
                Mover::Introduced(colour, name) => {
                    let mut tag = Tag::new(Key::Name(colour), self.original(name.as_bytes()));
                    tag.typed = true;
                    self.record.tags.set(tag);
                }
                Mover::Alias(name) => self.record.aliases.push((index, name.to_owned())),
                Mover::Unclear(error) => {
                    self.record.findings.push(error.after_turns(index));
                    self.record.line.set_broken(index);
                }
            }
        }
        Some(step)
    }

    /// Adds a turn whose holes start at `holes`, unless it begins another game.
    #[inline(always)]
    fn add_turn(
        &mut self,
        line: Input<'a>,
        at: Input<'a>,
        attempt: &Attempt<'a>,
        by: Option<Colour>,
        holes: usize,
    ) -> Step<'a> {
        let Head { round, label, .. } = attempt.head;
        let origin = || self.record.line.hole_names().get(holes).copied();
        if !self
            .numbering
            .admit(round, by, origin, attempt.body == Body::Resign)
        {
            self.record.line.hole_store().truncate(holes);
            return Err(self.hand_over(if self.held == Held::Nothing { line } else { at }));
        }
        self.keep_pending();
        let action = match attempt.body {
            Body::Path => Action::Path {
                start: holes as u32,
                end: self.record.line.hole_names().len() as u32,
            },
            Body::Pass => Action::Pass,
            Body::Resign => Action::Resign,
            Body::Broken(_) | Body::Missing => Action::Broken,
        };
        let (start, span) = (
            self.folded.original(self.offset(at)) as u32,
            self.span(attempt.at, attempt.rest),
        );
        self.record.line.push(Turn {
            round,
            by,
            action,
            source: 0,
            start,
            span,
        });
        self.setting.numbered_line |= round.is_some() && label.is_none();
        self.held = Held::Turn;
        self.above = if attempt.body == Body::Path {
            Above::Path
        } else {
            Above::Other
        };
        Ok(if at_line_end(attempt.rest) {
            attempt.rest
        } else {
            self.marks(attempt.rest)
        })
    }

    fn marks(&mut self, after: Input<'a>) -> Input<'a> {
        let at = decoration(after);
        let rest = skip(at, |byte| byte == b'!' || byte == b'?');
        if rest.len() == at.len() {
            return after;
        }
        self.note(
            NoteKind::Marks,
            text(&at[..at.len() - rest.len()]).to_owned(),
            self.span(at, rest),
        );
        rest
    }

    /// Whose turn an attempt is. `None` leaves it to be prose.
    fn weigh(&mut self, at: Input<'a>, attempt: &mut Attempt<'a>) -> Option<Mover<'a>> {
        if attempt.body == Body::Missing {
            self.missing_body(at, attempt)?;
        }
        if self.is_talk(attempt) {
            return None;
        }
        match attempt.head.label {
            None => Some(Mover::Known(None)),
            Some(Label::Colour(colour)) => Some(Mover::Known(Some(colour))),
            Some(Label::Words(words)) => self.mover(words, attempt),
        }
    }

    /// Turns an attempt with no move in it into a broken one, where the line above shows that it is.
    fn missing_body(&mut self, at: Input<'a>, attempt: &mut Attempt<'a>) -> Option<()> {
        let Head { label, lead_in, .. } = attempt.head;
        if let (Some(Label::Colour(colour)), false) = (label, lead_in) {
            let head = &at[..at.len() - attempt.at.len()];
            if attempt.at.is_empty() || head.contains(&b'\n') && line(head).contains(&b':') {
                let warning = Diagnostic::new(
                    Code::EmptyTurn,
                    format!("{colour}'s label has no move after it"),
                )
                .at(
                    self.site_of(line(head).trim_ascii_end()),
                    "nothing is played here",
                );
                self.report(warning);
            }
        }
        let is_player = |label| match label {
            Label::Colour(_) => true,
            Label::Words(words) => self.cast().fit(words) != Fit::Nobody,
        };
        if lead_in || label.is_some_and(is_player) {
            self.garbled_move(line(&at[..at.len().min(200)]));
        }
        if self.above != Above::Path || self.held != Held::Nothing || !attempt.head.is_empty() {
            return None;
        }
        let after_hyphen = hyphen(at).ok().map(|(rest, ())| blanks(rest));
        let (rest, _) = plausible_hole(after_hyphen.unwrap_or(at)).ok()?;
        let slip = match after_hyphen {
            Some(_) => Slip::LeadingHyphen,
            None => at_line_end(separators(rest)).then_some(Slip::OneHole)?,
        };
        attempt.rest = skip(rest, |byte| byte.is_ascii_alphanumeric() || byte == b'-');
        attempt.body = Body::Broken(slip);
        Some(())
    }

    /// Whether the words round an attempt show that it is only talk.
    fn is_talk(&self, attempt: &Attempt<'a>) -> bool {
        let Attempt {
            head,
            body,
            at,
            rest,
        } = *attempt;
        let bare = head.is_empty() && self.held != Held::Turn;
        let words_follow =
            word(decoration(rest)).is_ok_and(|(after, _)| !blanks(after).starts_with(b":"));
        let is_my_move = blanks(rest)
            .get(..10)
            .is_some_and(|words| words.eq_ignore_ascii_case(b"is my move"));
        match body {
            _ if bare && self.muted == Some(Muted::MaybeSignature) => true,
            _ if bare && self.above == Above::OpenSentence => true,
            Body::Pass | Body::Resign => {
                next_word_is(rest, &NOT_A_TURN)
                    || rest.strip_prefix(b"?").is_some_and(|after| {
                        // "Resign? Never!" asks a question, and so does a player who says only "resign?".
                        let more = decoration(skip(after, |byte| byte == b'?' || byte == b'!'));
                        word(more).is_ok_and(|(after, _)| !blanks(after).starts_with(b":"))
                            || (!after.starts_with(b"!")
                                && matches!(head.label, Some(Label::Words(_))))
                    })
            }
            // "3-4 January", "2-1 to me".
            Body::Path | Body::Broken(_)
                if hole(at).is_ok_and(|it| !it.1.has_letter()) && !self.setting.index =>
            {
                (words_follow || body != Body::Path)
                    && !at[..at.len() - rest.len()]
                        .iter()
                        .any(u8::is_ascii_alphabetic)
            }
            Body::Path if head.lead_in => {
                next_word_is(skip(rest, |byte| byte == b','), &ONLY_A_PLAN)
            }
            Body::Path => bare && next_word_is(rest, &SENTENCE_GOES_ON) && !is_my_move,
            _ => false,
        }
    }
}
