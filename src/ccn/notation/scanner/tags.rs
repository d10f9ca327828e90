//! Tags, bracketed or typed, and the games that they begin.

use super::{LineContent, NextGame, PreviousLine, ScanResult, Scanner};
use crate::ccn::diagnostic::InputSpan;
use crate::ccn::diagnostic::wording::tags::TagFault;
use crate::ccn::notation;
use crate::ccn::notation::escape::unescape;
use crate::ccn::notation::lenient::bracketed_tag::{
    BracketedTag, intended_tag_name, join_lines, read_tag,
};
use crate::ccn::notation::lenient::mention::find_move;
use crate::ccn::notation::lenient::prose;
use crate::ccn::parsers::fold::fold;
use crate::ccn::parsers::token::{Input, as_str, consumed, skip_markup, skip_wrapping};
use crate::ccn::record::{Tag, TagKey};
use crate::game::board::Coords;

impl<'a> Scanner<'a> {
    /// Reads the brackets at `at`, unless they are prose.
    pub(super) fn read_brackets(
        &mut self,
        line: Input<'a>,
        at: Input<'a>,
    ) -> Option<ScanResult<'a>> {
        let (rest, found) = read_tag(at).ok()?;
        let start = self.item_start(line, at);
        let is_message = self.surroundings.is_message();
        match found {
            // With no quotes, brackets may stand for a picture, as `[red arrow]` does.
            BracketedTag::Tag { name, value }
                if is_message
                    && !at[..self.offset(value) - self.offset(at)]
                        .iter()
                        .any(is_quote)
                    && (TagKey::of(name).is_free_text()
                        || Tag::new(TagKey::of(name), as_str(value))
                            .canonical()
                            .is_none())
                    && !(name.starts_with(char::is_uppercase)
                        && matches!(
                            TagKey::of(name),
                            TagKey::Name(_) | TagKey::Rules | TagKey::Seats
                        )) =>
            {
                return None;
            }
            BracketedTag::Broken { name } if !self.may_be_broken_tag(name, consumed(at, rest)) => {
                return None;
            }
            BracketedTag::Tag { name, value } => {
                let key = TagKey::of(name);
                if self.begins_game(key, name, value, rest) {
                    self.keep_pending_unless_broken();
                    return Some(Err(self.end_game_before(start)));
                }
                // A tag that closes this game shows that the lines above it are this game's too.
                self.keep_pending();
                if key == TagKey::Other {
                    self.warn_if_misspelt(name, |this| this.span_of(name.as_bytes()));
                }
                let span = self.value_span(value);
                let value = match value.contains(&b'\n') {
                    true => unescape(&join_lines(span.text())).into_owned(),
                    false => unescape(span.text()).into_owned(),
                };
                self.add_tag(Tag::with_span(name, value, span));
            }
            BracketedTag::Broken { name } => {
                self.report_broken_tag(name, start, consumed(at, rest))
            }
            BracketedTag::Misspelt { name } => {
                self.warn_if_misspelt(name, |this| this.span_of(name.as_bytes()));
                return None;
            }
        }
        self.suppression = None;
        self.previous_line = PreviousLine::Other;
        self.line_content = LineContent::TagOrComment;
        Some(Ok(rest))
    }

    /// Broken tags just above a new game are part of its header. Typed ones were only talk in this game.
    fn keep_pending_unless_broken(&mut self) {
        if !self.pending.iter().any(|tags| tags.findings.has_errors()) {
            self.keep_pending();
        }
    }

    /// Where a value stands, with any zero-width characters at its start.
    fn value_span(&self, value: Input<'a>) -> InputSpan {
        let mut span = self.span_of(value);
        let before = &self.source.text[..span.bytes.start as usize];
        let is_zero_width = |c: char| !c.is_ascii() && fold(c.encode_utf8(&mut [0; 4])).is_empty();
        span.bytes.start = before.trim_end_matches(is_zero_width).len() as u32;
        span
    }

    fn begins_game(&self, key: TagKey, name: &str, value: Input<'a>, rest: Input<'a>) -> bool {
        // A result may stand above a game and again below it.
        let restates = |old: &&Tag| {
            old.key == TagKey::Result
                && !self.record.line.is_empty()
                && (old.value == "*" || old.value == as_str(value))
                && matches!(skip_wrapping(rest), [] | [b'[', ..])
        };
        let repeated = self
            .record
            .tags
            .find(key, name)
            .filter(|old| !restates(old));
        // `Red: hello` above a record is chat, not the header of an empty game.
        repeated.is_some_and(|old| !old.is_unbracketed || !self.record.line.is_empty())
            || !(self.record.line.is_empty() || (key.is_about_ending() && closes_game(rest)))
    }

    pub(super) fn add_tag(&mut self, mut tag: Tag) {
        if !tag.key.is_free_text() && !tag.value.is_ascii() {
            tag.value = fold(&tag.value).into();
        }
        if tag.key == TagKey::Coords && self.context.coords.is_none() {
            self.surroundings.index = Coords::parse(tag.value.trim()) == Some(Coords::Index);
        }
        if let Err(error) = self.record.tags.add_checked(tag) {
            self.report(error);
        }
    }

    /// In a message, only a tag that would change the game is an error if it is broken.
    pub(super) fn may_be_broken_tag(&self, name: &str, written: Input<'a>) -> bool {
        !self.surroundings.is_message()
            || (!TagKey::of(name).is_free_text() && written.iter().skip(1).any(is_quote))
    }

    pub(super) fn report_broken_tag(&mut self, name: &str, start: Input<'a>, written: Input<'a>) {
        if !self.record.line.is_empty() && !TagKey::of(name).is_about_ending() {
            self.keep_pending_unless_broken();
            self.begin_pending(start);
        }
        self.report(TagFault::Broken { name }.at(self.span_of(written)));
    }

    pub(super) fn warn_if_misspelt(&mut self, name: &str, span: impl FnOnce(&Self) -> InputSpan) {
        if let Some(meant) = intended_tag_name(name) {
            self.report(TagFault::Misspelt { name, meant }.at(span(self)));
        }
    }

    /// Reads a line such as `Rules: fast` as a tag, if it can be one. Returns whether it did.
    pub(super) fn read_typed_tag(
        &mut self,
        start: Input<'a>,
        line: Input<'a>,
    ) -> Result<bool, NextGame<'a>> {
        let Some((name, value)) = prose::typed_tag(line) else {
            return Ok(false);
        };
        let key = TagKey::of(name);
        let under_way = !self.record.line.is_empty();
        let unquoted = |value: &str| value.trim_matches(['"', '“', '”']).to_owned();
        let mut tag = Tag::with_span(name, unquoted(self.original(value)), self.span_of(value));
        tag.is_unbracketed = true;
        if !key.is_free_text() {
            tag.value = unquoted(as_str(value).trim_end_matches('.')).into();
        }
        let is_tag = match key {
            TagKey::Other => {
                let as_meant = |meant: &str| Tag::new(TagKey::of(meant), tag.value.clone());
                let meant = intended_tag_name(name).map(as_meant);
                if meant.is_some_and(|tag| !tag.key.is_free_text() && tag.canonical().is_some()) {
                    self.warn_if_misspelt(name, |this| this.span_of(name.as_bytes()));
                }
                false
            }
            TagKey::Name(_) => prose::is_name(&tag.value) && find_move(value, false).is_none(),
            TagKey::Rules | TagKey::Seats => true,
            _ if self.surroundings.is_message() => tag.canonical().is_some(),
            // "First: sorry for the wait" is a sentence.
            _ => {
                tag.canonical().is_some()
                    || !tag.value.contains(' ')
                    || tag.value.contains(['=', '+', ':'])
            }
        };
        if !is_tag {
            return Ok(false);
        }
        if under_way {
            self.report_late_tag(start, line, &tag);
            return Ok(false);
        }
        match self.record.tags.get(key) {
            Some(_) if key.is_free_text() => return Ok(false),
            Some(old) if old.canonical() != tag.canonical() => return Err(NextGame(start)),
            Some(_) => {}
            None => self.add_tag(tag),
        }
        Ok(true)
    }

    fn report_late_tag(&mut self, start: Input<'a>, line: Input<'a>, tag: &Tag) {
        if !tag.key.is_about_ending() {
            self.begin_pending(start);
        }
        if !tag.key.is_free_text() {
            self.report(notation::late_tag(tag, self.span_of(line)));
        }
    }
}

/// Whether a byte may be part of a quotation mark.
fn is_quote(byte: &u8) -> bool {
    b"\"'".contains(byte) || !byte.is_ascii()
}

/// Whether a `Result` or `Termination` after the moves closes that game, rather than opening the header
/// of the next. `after` is the text after the tag.
fn closes_game(after: Input<'_>) -> bool {
    let next_tag = |rest| {
        let rest = skip_markup(rest);
        match read_tag(skip_markup(rest.strip_prefix(b"\n").unwrap_or(rest))) {
            Ok((rest, BracketedTag::Tag { name, .. })) => Some((rest, TagKey::of(name))),
            _ => None,
        }
    };
    let next = match next_tag(after) {
        Some((rest, key)) if key.is_about_ending() => next_tag(rest),
        other => other,
    };
    next.is_none_or(|(_, key)| key == TagKey::Version)
}
