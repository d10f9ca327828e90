//! Deciding whether what parses as a turn is one.

use super::labels::Mover;
use super::{Above, Held, Muted, Onward, Scanner, separators};
use crate::ccn::diagnostic::Severity;
use crate::ccn::diagnostic::wording::text::{Slip, TextFault};
use crate::ccn::notation::grammar;
use crate::ccn::notation::lenient::prose::Reach;
use crate::ccn::notation::lenient::turn::{Attempt, Body, Head, Label, turn};
use crate::ccn::notation::lenient::{habits, index, slip, spelt};
use crate::ccn::notation::lexer::{after_separator, hole, plausible_hole};
use crate::ccn::notation::token::{
    Input, as_str, at_line_end, blanks, consumed, decoration, line, phrase, skip, word,
};
use crate::ccn::record::{Fit, Key, Line, NoteKind, Tag, Turn};
use crate::ccn::vocabulary::Role;
use crate::game::board::Colour;

impl<'a> Scanner<'a> {
    /// Skips a list bullet. A dash that may carry on the move above is left where it is.
    pub(super) fn bullet(&mut self, at: Input<'a>) -> Input<'a> {
        let rest = decoration(&at[1..]);
        let spaced = rest.len() + 1 < at.len();
        let carries_on = self.above == Above::Path
            && plausible_hole(rest).is_ok_and(|(after, _)| {
                after_separator(blanks(after)).is_none() || !(spaced || self.dashed)
            });
        if carries_on || !(spaced || rest.first().is_some_and(u8::is_ascii_alphabetic)) {
            return at;
        }
        self.dashed = !spaced;
        rest
    }

    /// Reads the turn at `at`, unless it is prose.
    pub(super) fn turn(&mut self, line: Input<'a>, at: Input<'a>) -> Option<Onward<'a>> {
        if let Some(rest) = self.closing_score(at) {
            return Some(Ok(rest));
        }
        self.around.line_of_turns |= self.around.index && index::starts_turns(at);
        let holes = self.record.line.hole_names().len();
        let mut attempt = turn(at, self.around, self.record.line.hole_store());
        let Some(mover) = self.mover_if_meant(at, &mut attempt) else {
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
                self.record.findings.push_with(Severity::Error, || {
                    slip::fault(slip, site).after_turns(index)
                });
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

    /// Keeps a chess player's `1-0` after the last move as a comment. In `index` names it is a path.
    fn closing_score(&mut self, at: Input<'a>) -> Option<Input<'a>> {
        let rest = habits::score(at).filter(|_| self.held == Held::Turn && !self.around.index)?;
        let site = self.site(at, rest);
        self.comment(site.text().to_owned(), site.span);
        self.report(TextFault::Score(site.text()).at(site.clone()));
        Some(rest)
    }

    /// Adds a turn whose holes start at `holes`, unless it begins another game.
    fn add_turn(
        &mut self,
        line: Input<'a>,
        at: Input<'a>,
        attempt: &Attempt<'a>,
        by: Option<Colour>,
        holes: usize,
    ) -> Onward<'a> {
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
        self.warn_of_open_bracket();
        self.muted
            .take_if(|it| *it == Muted::Condition(Reach::BarePaths));
        let action = attempt.action(holes..self.record.line.hole_names().len());
        // In chess a lone `;` starts a comment, so it ends a line of turns.
        let before = consumed(line, at).trim_ascii_end();
        let is_introduced =
            self.around.line_of_turns && !self.around.index && !before.ends_with(b";");
        let is_bare = attempt.body == Body::Path && attempt.head.is_empty() && !is_introduced;
        self.after_bare_path = is_bare.then(|| self.offset(decoration(attempt.rest)));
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
        self.around.line_of_turns |= round.is_some() && label.is_none();
        self.held = Held::Turn;
        self.above = if attempt.body == Body::Path {
            Above::Path
        } else {
            Above::Other
        };
        let mut played = std::mem::take(&mut self.record.line);
        let rest = self.marks(attempt.rest, &mut played);
        self.record.line = played;
        if rest.len() < attempt.rest.len() {
            self.above = Above::Other;
        }
        Ok(rest)
    }

    /// Adds the marks after the last turn of `line`. A glyph that stands for none is kept as a comment.
    pub(super) fn marks(&self, after: Input<'a>, line: &mut Line) -> Input<'a> {
        let (mut rest, mut marks, mut glyphs) = (after, String::new(), Vec::new());
        let mut written = None;
        loop {
            let at = decoration(rest);
            let typed = grammar::marks(at).ok().filter(|_| marks.is_empty());
            let typed = typed.map(|(rest, marks)| (rest, Some(as_str(marks))));
            let Some((next, found)) = typed.or_else(|| habits::glyph(at).ok()) else {
                break;
            };
            match found {
                Some(found) => {
                    marks.push_str(found);
                    written = Some((written.map_or(at, |(start, _)| start), next));
                }
                None => glyphs.push(self.site(at, next)),
            }
            rest = next;
        }
        if let Some((start, end)) = written {
            line.note(NoteKind::Marks, marks, self.span(start, end));
        }
        for glyph in glyphs {
            line.note(NoteKind::Comment, glyph.text().to_owned(), glyph.span);
        }
        rest
    }

    /// Whose turn an attempt is. `None` leaves it to be prose.
    fn mover_if_meant(&mut self, at: Input<'a>, attempt: &mut Attempt<'a>) -> Option<Mover<'a>> {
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
            let head = consumed(at, attempt.at);
            if attempt.at.is_empty() || head.contains(&b'\n') && line(head).contains(&b':') {
                let site = self.site_of(line(head).trim_ascii_end());
                self.report(TextFault::EmptyTurn(colour).at(site));
            }
        }
        let is_player = |label| match label {
            Label::Colour(_) => true,
            Label::Words(words) => {
                self.cast().fit(words) != Fit::Nobody || self.cast().foreign_colour(words).is_some()
            }
        };
        if lead_in || label.is_some_and(is_player) {
            self.garbled_move(line(&at[..at.len().min(200)]));
        }
        if self.above != Above::Path || self.held != Held::Nothing || !attempt.head.is_empty() {
            return None;
        }
        let after_hyphen = after_separator(at).map(blanks);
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
        let next_is = |role| phrase(rest, role).is_some();
        let is_lettered = at.first().is_some_and(u8::is_ascii_alphabetic);
        match body {
            Body::Path
                if is_lettered && matches!(head.label, Some(Label::Colour(_))) && !head.lead_in =>
            {
                false
            }
            _ if bare && self.muted.is_some_and(Muted::is_only_of_bare_paths) => true,
            _ if bare && self.above == Above::OpenSentence => true,
            Body::Pass | Body::Resign => {
                spelt::goes_on(rest)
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
                if hole(at).is_ok_and(|it| !it.1.has_letter()) && !self.around.index =>
            {
                (words_follow || body != Body::Path)
                    && !consumed(at, rest).iter().any(u8::is_ascii_alphabetic)
            }
            Body::Path if head.lead_in => {
                phrase(skip(rest, |byte| byte == b','), Role::Plan).is_some()
            }
            Body::Path => bare && next_is(Role::GoesOn) && !next_is(Role::LeadOut),
            _ => false,
        }
    }
}
