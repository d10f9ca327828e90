//! Tags, bracketed or typed, and the games that they begin.

use super::{Above, Held, NextGame, Onward, Scanner};
use crate::ccn::diagnostic::Site;
use crate::ccn::diagnostic::wording::tags::TagFault;
use crate::ccn::notation::escape::unescape;
use crate::ccn::notation::lenient::bracket::{Bracket, bracket, near_miss, unwrapped};
use crate::ccn::notation::lenient::mention::find_move;
use crate::ccn::notation::lenient::prose;
use crate::ccn::notation::token::{Input, as_str, consumed, decoration, gap};
use crate::ccn::notation::{self, fold};
use crate::ccn::record::{Key, Tag};
use crate::game::board::Coords;

impl<'a> Scanner<'a> {
    /// Reads the brackets at `at`, unless they are prose.
    pub(super) fn bracket(&mut self, line: Input<'a>, at: Input<'a>) -> Option<Onward<'a>> {
        let (rest, found) = bracket(at).ok()?;
        let start = if self.held == Held::Nothing { line } else { at };
        match found {
            Bracket::Tag { name, value } => {
                let key = Key::of(name);
                if self.begins_game(key, name, value, rest) {
                    // Broken tags just above head the new game. Typed ones were chat.
                    if self
                        .pending
                        .as_ref()
                        .is_some_and(|pending| !pending.findings.has_errors())
                    {
                        self.keep_pending();
                    }
                    return Some(Err(self.hand_over(start)));
                }
                // A tag that closes this game shows that the lines above it are this game's too.
                self.keep_pending();
                if key == Key::Other {
                    self.misspelt(name, |it| it.site_of(name.as_bytes()));
                }
                let site = self.value_site(value);
                let written = site.text();
                let value = if value.contains(&b'\n') {
                    unescape(&unwrapped(written))
                } else {
                    unescape(written)
                };
                self.add_tag(Tag::read(name, value, site));
            }
            Bracket::Broken { name } => self.broken_tag(name, start, consumed(at, rest)),
            Bracket::NearMiss { name } => {
                self.misspelt(name, |it| it.site_of(name.as_bytes()));
                return None;
            }
        }
        (self.muted, self.above, self.held) = (None, Above::Other, Held::TagOrComment);
        Some(Ok(rest))
    }

    /// Where a value stands, with any zero-width characters at its start.
    fn value_site(&self, value: Input<'a>) -> Site {
        let mut site = self.site_of(value);
        let before = &self.source.text[..site.span.start as usize];
        site.span.start = before
            .trim_end_matches(|c: char| {
                !c.is_ascii() && fold(c.encode_utf8(&mut [0; 4])).is_empty()
            })
            .len() as u32;
        site
    }

    fn begins_game(&self, key: Key, name: &str, value: Input<'a>, rest: Input<'a>) -> bool {
        // A result may stand above a game and again below it.
        let restates = |old: &&Tag| {
            old.key == Key::Result
                && !self.record.line.is_empty()
                && (old.value == "*" || old.value == as_str(value))
                && matches!(gap(rest), [] | [b'[', ..])
        };
        let repeated = self
            .record
            .tags
            .find(key, name)
            .filter(|old| !restates(old));
        // `Red: hello` above a record is chat, not the header of an empty game.
        repeated.is_some_and(|old| !old.typed || !self.record.line.is_empty())
            || !(self.record.line.is_empty() || (key.is_closing() && closes_game(rest)))
    }

    pub(super) fn add_tag(&mut self, mut tag: Tag) {
        if !tag.key.is_free_text() && !tag.value.is_ascii() {
            tag.value = fold(&tag.value).into_owned();
        }
        if tag.key == Key::Coords && self.context.coords.is_none() {
            self.around.index = Coords::parse(tag.value.trim()) == Some(Coords::Index);
        }
        if let Err(error) = self.record.tags.admit(tag) {
            self.report(error);
        }
    }

    pub(super) fn broken_tag(&mut self, name: &str, start: Input<'a>, written: Input<'a>) {
        if !self.record.line.is_empty() && !Key::of(name).is_closing() {
            if self
                .pending
                .as_ref()
                .is_some_and(|pending| !pending.findings.has_errors())
            {
                self.keep_pending();
            }
            self.begin_pending(start);
        }
        self.report(TagFault::Broken { name }.at(self.site_of(written)));
    }

    pub(super) fn misspelt(&mut self, name: &str, site: impl FnOnce(&Self) -> Site) {
        if let Some(meant) = near_miss(name) {
            self.report(TagFault::Misspelt { name, meant }.at(site(self)));
        }
    }

    /// Takes a line such as `Rules: fast` as a tag where it can be one. True if it did.
    pub(super) fn typed_tag(
        &mut self,
        start: Input<'a>,
        line: Input<'a>,
    ) -> Result<bool, NextGame<'a>> {
        let Some((name, value)) = prose::typed_tag(line) else {
            return Ok(false);
        };
        let (key, under_way) = (Key::of(name), !self.record.line.is_empty());
        let unquoted = |value: &str| value.trim_matches(['"', '“', '”']).to_owned();
        let mut tag = Tag::read(name, unquoted(self.original(value)), self.site_of(value));
        tag.typed = true;
        if !key.is_free_text() {
            tag.value = unquoted(as_str(value).trim_end_matches('.'));
        }
        let is_tag = match key {
            Key::Other => {
                let as_meant = |meant: &str| Tag::new(Key::of(meant), tag.value.clone());
                if near_miss(name)
                    .map(as_meant)
                    .is_some_and(|meant| !meant.key.is_free_text() && meant.canonical().is_some())
                {
                    self.misspelt(name, |it| it.site_of(name.as_bytes()));
                }
                false
            }
            Key::Name(_) => prose::is_name(&tag.value) && find_move(value, false).is_none(),
            Key::Rules | Key::Seats => true,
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
            self.late_tag(start, line, &tag);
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

    fn late_tag(&mut self, start: Input<'a>, line: Input<'a>, tag: &Tag) {
        if !tag.key.is_closing() {
            self.begin_pending(start);
        }
        if !tag.key.is_free_text() {
            self.report(notation::late_tag(tag, self.site_of(line)));
        }
    }
}

/// Whether a `Result` or `Termination` after the moves is that game's: no header goes on from it.
fn closes_game(after: Input<'_>) -> bool {
    let next_tag = |rest| {
        let rest = decoration(rest);
        match bracket(decoration(rest.strip_prefix(b"\n").unwrap_or(rest))) {
            Ok((rest, Bracket::Tag { name, .. })) => Some((rest, Key::of(name))),
            _ => None,
        }
    };
    let next = next_tag(after).and_then(|(rest, key)| {
        if key.is_closing() {
            next_tag(rest)
        } else {
            Some((rest, key))
        }
    });
    next.is_none_or(|(_, key)| key == Key::Version)
}
