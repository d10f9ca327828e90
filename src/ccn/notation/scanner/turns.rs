//! Deciding whether what parses as a turn is one.

use super::labels::Mover;
use super::{LineContent, PreviousLine, ScanResult, Scanner, Suppression, skip_punctuation};
use crate::ccn::diagnostic::Severity;
use crate::ccn::diagnostic::wording::text::{MoveTypo, TextFault};
use crate::ccn::notation::lenient::prose::ConditionScope;
use crate::ccn::notation::lenient::turn::{
    ParsedTurn, TurnBody, TurnLabel, TurnPrefix, parse_turn,
};
use crate::ccn::notation::lenient::{broken_move, index_paths, other_games, sentence};
use crate::ccn::parsers::grammar;
use crate::ccn::parsers::lexer::{after_separator, hole, plausible_hole, words_follow};
use crate::ccn::parsers::token::{
    Input, after_phrase, as_str, at_line_end, consumed, first_line, skip, skip_any, skip_blanks,
    skip_markup, word,
};
use crate::ccn::record::{LabelMatch, LineOfPlay, NoteKind, Tag, TagKey, Turn};
use crate::ccn::vocabulary::Role;
use crate::game::board::Colour;
use std::ops::Range;

impl<'a> Scanner<'a> {
    /// Skips a list bullet. A dash that may continue the path on the line above is not skipped.
    pub(super) fn skip_bullet(&mut self, at: Input<'a>) -> Input<'a> {
        let rest = skip_markup(&at[1..]);
        let spaced = rest.len() + 1 < at.len();
        let carries_on = self.previous_line == PreviousLine::Path
            && plausible_hole(rest).is_ok_and(|(after, _)| {
                after_separator(skip_blanks(after)).is_none()
                    || !(spaced || self.last_bullet_unspaced)
            });
        if carries_on || !(spaced || rest.first().is_some_and(u8::is_ascii_alphabetic)) {
            return at;
        }
        self.last_bullet_unspaced = !spaced;
        rest
    }

    /// Reads the turn at `at`, unless it is prose.
    pub(super) fn read_turn(&mut self, line: Input<'a>, at: Input<'a>) -> Option<ScanResult<'a>> {
        if let Some(rest) = self.closing_score(at) {
            return Some(Ok(rest));
        }
        self.surroundings.line_of_turns |= self.surroundings.index && index_paths::starts_turns(at);
        let holes = self.record.line.hole_names().len();
        let mut parsed = parse_turn(at, self.surroundings, self.record.line.hole_names_mut());
        let Some(mover) = self.mover_unless_prose(at, &mut parsed) else {
            self.record.line.hole_names_mut().truncate(holes);
            return None;
        };
        let index = self.record.line.len();
        let by = match mover {
            Mover::Known(by) => by,
            Mover::NewlyNamed(colour, _) => Some(colour),
            Mover::Alias(_) | Mover::Unresolved(_) => None,
        };
        let step = self.add_turn(line, at, &parsed, by, holes);
        if step.is_ok() {
            if let TurnBody::Broken(typo) = parsed.body {
                let span = self.span(parsed.body_start, parsed.rest);
                self.record.findings.push_with(Severity::Error, || {
                    broken_move::diagnose(typo, span).after_turns(index)
                });
            }
            match mover {
                Mover::Known(_) => {}
                Mover::NewlyNamed(colour, name) => {
                    let mut tag = Tag::new(TagKey::Name(colour), self.original(name.as_bytes()));
                    tag.is_unbracketed = true;
                    self.record.tags.set(tag);
                }
                Mover::Alias(name) => self.record.unbound_labels.push((index, name.to_owned())),
                Mover::Unresolved(error) => {
                    self.record.findings.push(error.after_turns(index));
                    self.record.line.set_broken(index);
                }
            }
        }
        Some(step)
    }

    /// Keeps a chess player's `1-0` after the last move as a comment. In `index` names it is a path.
    fn closing_score(&mut self, at: Input<'a>) -> Option<Input<'a>> {
        let rest = other_games::after_score(at)
            .filter(|_| self.line_content == LineContent::Turn && !self.surroundings.index)?;
        let span = self.span(at, rest);
        self.add_comment(span.text().to_owned(), span.bytes);
        self.report(TextFault::Score(span.text()).at(span.clone()));
        Some(rest)
    }

    /// Adds a turn whose holes start at `holes`, unless it begins another game.
    fn add_turn(
        &mut self,
        line: Input<'a>,
        at: Input<'a>,
        parsed: &ParsedTurn<'a>,
        by: Option<Colour>,
        holes: usize,
    ) -> ScanResult<'a> {
        let TurnPrefix { round, label, .. } = parsed.prefix;
        let origin = self.record.line.hole_names().get(holes).copied();
        let resigns = parsed.body == TurnBody::Resign;
        if !self.numbering.add_turn(round, by, origin, resigns) {
            self.record.line.hole_names_mut().truncate(holes);
            return Err(self.end_game_before(self.item_start(line, at)));
        }
        self.keep_pending();
        self.warn_of_open_bracket();
        self.suppression.take_if(|suppression| {
            *suppression == Suppression::Condition(ConditionScope::BarePaths)
        });
        // In chess a lone `;` starts a comment, so it ends a line of turns.
        let before = consumed(line, at).trim_ascii_end();
        let is_introduced =
            self.surroundings.line_of_turns && !self.surroundings.index && !before.ends_with(b";");
        let is_bare = parsed.body == TurnBody::Path && parsed.prefix.is_empty() && !is_introduced;
        self.after_bare_path = is_bare.then(|| self.offset(skip_markup(parsed.rest)));
        let holes = holes..self.record.line.hole_names().len();
        let turn = self.written_turn(at, parsed, by, holes);
        self.record.line.push(turn);
        self.surroundings.line_of_turns |= round.is_some() && label.is_none();
        self.line_content = LineContent::Turn;
        let mut played = std::mem::take(&mut self.record.line);
        let rest = self.read_marks(parsed.rest, &mut played);
        self.record.line = played;
        let ends_with_path = parsed.body == TurnBody::Path && rest.len() == parsed.rest.len();
        self.previous_line = if ends_with_path {
            PreviousLine::Path
        } else {
            PreviousLine::Other
        };
        Ok(rest)
    }

    /// The turn that starts at `at`. `holes` is where its path stands in its line's store.
    pub(super) fn written_turn(
        &self,
        at: Input<'a>,
        parsed: &ParsedTurn<'a>,
        by: Option<Colour>,
        holes: Range<usize>,
    ) -> Turn {
        Turn {
            round: parsed.prefix.round,
            by,
            action: parsed.action(holes),
            source: 0,
            start: self.byte_span(at, at).start,
            span: self.byte_span(parsed.body_start, parsed.rest),
        }
    }

    /// Adds the marks after the last turn of `line`. A glyph that stands for none is kept as a comment.
    pub(super) fn read_marks(&self, after: Input<'a>, line: &mut LineOfPlay) -> Input<'a> {
        let mut rest = after;
        let mut marks = String::new();
        let mut glyphs = Vec::new();
        let mut written = None;
        loop {
            let at = skip_markup(rest);
            let typed = grammar::marks(at).ok().filter(|_| marks.is_empty());
            let typed = typed.map(|(rest, marks)| (rest, Some(as_str(marks))));
            let Some((next, found)) = typed.or_else(|| other_games::glyph(at).ok()) else {
                break;
            };
            match found {
                Some(found) => {
                    marks.push_str(found);
                    written = Some((written.map_or(at, |(start, _)| start), next));
                }
                None => glyphs.push(self.span(at, next)),
            }
            rest = next;
        }
        if let Some((start, end)) = written {
            line.add_note(NoteKind::Marks, marks, self.byte_span(start, end));
        }
        for glyph in glyphs {
            line.add_note(NoteKind::Comment, glyph.text().to_owned(), glyph.bytes);
        }
        rest
    }

    /// The player of a turn, or `None` if the text is prose after all.
    fn mover_unless_prose(
        &mut self,
        at: Input<'a>,
        parsed: &mut ParsedTurn<'a>,
    ) -> Option<Mover<'a>> {
        if parsed.body == TurnBody::Missing {
            self.handle_missing_body(at, parsed)?;
        }
        let is_message = self.surroundings.is_message();
        if self.is_part_of_sentence(parsed) || (is_message && is_only_like_a_turn(at, parsed)) {
            return None;
        }
        match parsed.prefix.label {
            None => Some(Mover::Known(None)),
            Some(TurnLabel::Colour(colour)) => Some(Mover::Known(Some(colour))),
            // In a message, any word may stand before a colon.
            Some(TurnLabel::Words(words)) => self
                .mover(words, parsed)
                .filter(|mover| !is_message || !matches!(mover, Mover::Unresolved(_))),
        }
    }

    /// Handles a turn with no move in it. It becomes a broken move if it seems to continue the path on
    /// the line above. Otherwise it is prose (`None`), with a warning if a move seems to be meant.
    fn handle_missing_body(&mut self, at: Input<'a>, parsed: &mut ParsedTurn<'a>) -> Option<()> {
        let TurnPrefix { label, lead_in, .. } = parsed.prefix;
        if !lead_in && let Some(TurnLabel::Colour(colour)) = label {
            let prefix = consumed(at, parsed.body_start);
            if parsed.body_start.is_empty()
                || prefix.contains(&b'\n') && first_line(prefix).contains(&b':')
            {
                let span = self.span_of(first_line(prefix).trim_ascii_end());
                self.report(TextFault::EmptyTurn(colour).at(span));
            }
        }
        let is_player = |label| match label {
            TurnLabel::Colour(_) => true,
            TurnLabel::Words(words) => {
                self.player_tags().match_label(words) != LabelMatch::Nobody
                    || self.player_tags().foreign_colour(words).is_some()
            }
        };
        if lead_in || label.is_some_and(is_player) {
            self.warn_of_garbled_move(first_line(&at[..at.len().min(200)]));
        }
        if self.previous_line != PreviousLine::Path
            || self.line_content != LineContent::Nothing
            || !parsed.prefix.is_empty()
        {
            return None;
        }
        let after_hyphen = after_separator(at).map(skip_blanks);
        let (rest, _) = plausible_hole(after_hyphen.unwrap_or(at)).ok()?;
        let typo = match after_hyphen {
            Some(_) => MoveTypo::LeadingHyphen,
            None => at_line_end(skip_punctuation(rest)).then_some(MoveTypo::OneHole)?,
        };
        parsed.rest = skip(rest, |byte| byte.is_ascii_alphanumeric() || byte == b'-');
        parsed.body = TurnBody::Broken(typo);
        Some(())
    }

    /// Whether the words round a turn show that it is only part of a sentence.
    fn is_part_of_sentence(&self, parsed: &ParsedTurn<'a>) -> bool {
        let ParsedTurn { prefix, body, .. } = *parsed;
        let rest = parsed.rest;
        let bare = prefix.is_empty() && self.line_content != LineContent::Turn;
        let starts_with_word = |text| {
            word(skip_markup(text)).is_ok_and(|(after, _)| !skip_blanks(after).starts_with(b":"))
        };
        let next_is = |role| after_phrase(rest, role).is_some();
        let is_lettered = matches!(parsed.body_start, [b'a'..=b'z' | b'A'..=b'Z', ..]);
        let is_numbered = hole(parsed.body_start).is_ok_and(|(_, name)| !name.has_letter());
        let has_colour_label = matches!(prefix.label, Some(TurnLabel::Colour(_)));
        let skips_bare_paths = self
            .suppression
            .is_some_and(Suppression::affects_only_bare_paths);
        match body {
            TurnBody::Path if is_lettered && has_colour_label && !prefix.lead_in => false,
            _ if bare && (skips_bare_paths || self.previous_line == PreviousLine::OpenSentence) => {
                true
            }
            // "Resign? Never!" asks a question, and so does a player who says only "resign?".
            TurnBody::Pass | TurnBody::Resign if let Some(after) = rest.strip_prefix(b"?") => {
                starts_with_word(skip_any(after, b"?!"))
                    || (!after.starts_with(b"!")
                        && matches!(prefix.label, Some(TurnLabel::Words(_))))
            }
            TurnBody::Pass | TurnBody::Resign => next_is(Role::NotATurn),
            // "3-4 January", "2-1 to me".
            TurnBody::Path | TurnBody::Broken(_) if is_numbered && !self.surroundings.index => {
                let mut written = consumed(parsed.body_start, rest).iter();
                let is_talk =
                    self.surroundings.is_message() && !has_colour_label && !prefix.lead_in;
                (starts_with_word(rest) || body != TurnBody::Path || is_talk)
                    && !written.any(u8::is_ascii_alphabetic)
            }
            TurnBody::Path if prefix.lead_in => {
                after_phrase(skip_any(rest, b","), Role::Plan).is_some()
            }
            TurnBody::Path => bare && next_is(Role::ContinuesSentence) && !next_is(Role::LeadOut),
            _ => false,
        }
    }
}

/// Whether what parses as a turn at `at` is more likely prose, in a message: `31 passes`, `B2-`, `i7-4790K`.
fn is_only_like_a_turn(at: Input<'_>, parsed: &ParsedTurn<'_>) -> bool {
    let is_announced = parsed.prefix.label.is_some() || parsed.prefix.lead_in;
    let has_bare_number = !consumed(at, parsed.body_start)
        .iter()
        .any(u8::is_ascii_punctuation);
    let body = as_str(consumed(parsed.body_start, parsed.rest));
    let mut parts = body.split(|c: char| !c.is_alphanumeric());
    let is_lettered = parts
        .clone()
        .any(|part| plausible_hole(part.as_bytes()).is_ok());
    match parsed.body {
        _ if is_announced => false,
        TurnBody::Pass | TurnBody::Resign => {
            parsed.prefix.round.is_some() && (has_bare_number || words_follow(parsed.rest))
        }
        TurnBody::Broken(_) => {
            let is_joined = parts.clone().nth(1).is_some();
            let fits = is_lettered && is_joined && parts.all(|part| part.len() <= 4);
            !fits || !sentence::ends_sentence(parsed.rest)
        }
        _ => false,
    }
}
