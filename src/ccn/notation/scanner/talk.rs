//! Prose, and the words after a move.

use super::{Above, Held, Muted, Onward, Scanner};
use crate::ccn::diagnostic::wording::tags::TagFault;
use crate::ccn::diagnostic::wording::text::{Aside, TextFault, Unlabelled};
use crate::ccn::notation::lenient::mention::{find_move, find_styled_move};
use crate::ccn::notation::lenient::prose::{self, Reach};
use crate::ccn::notation::lenient::spelt::{bare_word, spelt};
use crate::ccn::notation::lenient::turn::{Body, turn};
use crate::ccn::notation::lenient::{bracket, comment, index};
use crate::ccn::notation::lexer::{hole, plausible_hole};
use crate::ccn::notation::token::{
    Input, as_str, at_line_end, blanks, consumed, line, phrase, starts_with_letter, undecorated,
};
use crate::ccn::record::{Action, Fit, NoteKind};
use crate::ccn::vocabulary::{self, Role};

impl<'a> Scanner<'a> {
    /// Reads the words after a move as a comment on it.
    pub(super) fn remark(&mut self, at: Input<'a>) -> Input<'a> {
        let end = memchr::memchr2(b'\n', b'{', at).map_or(at.len(), |end| end.max(1));
        let (words, rest) = (undecorated(&at[..end]), &at[end..]);
        match self.stray_hole(words) {
            Some(name) => {
                let error = TextFault::StrayHole(as_str(name)).at(self.site_of(name));
                let turns = self.record.line.len();
                if self
                    .record
                    .line
                    .last()
                    .is_some_and(|turn| turn.action != Action::Broken)
                {
                    self.record.line.set_broken(turns - 1);
                    self.record.findings.push(error.after_turns(turns - 1));
                }
            }
            None => {
                self.doubt_path_before(at);
                self.mention(words, Aside::AfterMove);
            }
        }
        self.note(
            NoteKind::Comment,
            self.original(words).to_owned(),
            self.site_of(words).span,
        );
        if let Some(reach) = prose::condition(words) {
            self.muted = Some(Muted::Condition(reach));
        }
        rest
    }

    /// Warns if `words` run straight on from a path that nothing introduces. Its language may be any.
    fn doubt_path_before(&mut self, words: Input<'a>) {
        let runs_on = self.after_bare_path.take() == Some(self.offset(words))
            && starts_with_letter(words)
            && phrase(words, Role::LeadOut).is_none();
        let line = &self.record.line;
        if let Some(turn) = line.last().filter(|_| runs_on) {
            let warning = TextFault::RunsOn(&line.spell(turn)).at(line.action_site(turn));
            self.record
                .findings
                .push(warning.after_turns(line.len() - 1));
        }
    }

    /// The hole name that some words start with, perhaps after one sign, `x` or `to`.
    fn stray_hole(&self, words: Input<'a>) -> Option<Input<'a>> {
        let sign = as_str(words)
            .chars()
            .next()
            .filter(|c| !c.is_alphanumeric() || *c == 'x')
            .map_or(0, char::len_utf8);
        let joiner = vocabulary::find(Role::To, words)
            .filter(|it| it.is_english)
            .map(|it| &words[it.length..]);
        let at = blanks(joiner.unwrap_or(&words[sign..]));
        let (rest, _) = plausible_hole(at)
            .or_else(|error| {
                if self.around.index {
                    hole(at)
                } else {
                    Err(error)
                }
            })
            .ok()?;
        Some(consumed(at, rest))
    }

    /// Reads the rest of a line that holds no turn.
    pub(super) fn prose(&mut self, start: Input<'a>, at: Input<'a>) -> Onward<'a> {
        let (mut words, mut rest) = at.split_at(line(at).len());
        let whole_line = self.held == Held::Nothing;
        if whole_line && prose::is_title(words) {
            if !self.record.line.is_empty() || (self.titled && !self.record.tags.is_empty()) {
                self.keep_pending();
                return Err(self.hand_over(start));
            }
            (self.titled, self.muted) = (true, None);
            self.note(
                NoteKind::Aside,
                self.original(undecorated(words)).to_owned(),
                self.site_of(words).span,
            );
            return Ok(rest);
        }
        if whole_line
            && blanks(start).starts_with(b"```")
            && words.iter().all(u8::is_ascii_alphanumeric)
        {
            return Ok(rest);
        }
        if !self.is_muted() {
            if whole_line && self.typed_tag(start, words)? {
                return Ok(rest);
            }
            if let Some(name) = bracket::unopened(words) {
                self.broken_tag(name, if whole_line { start } else { at }, words);
                return Ok(rest);
            }
            if let Some(sentence) = self.announcement(at, words) {
                (words, rest) = (consumed(at, sentence), sentence);
            }
        }
        // A comment that opens in the middle of a line may close on a later one.
        if let Some(brace) =
            memchr::memrchr(b'{', words).filter(|&brace| brace > 0 && !self.is_muted())
            && comment::braced(&at[brace + 1..]).is_ok_and(|(_, inside)| inside.contains(&b'\n'))
        {
            (words, rest) = at.split_at(brace);
        }
        self.mute_below(words, whole_line);
        self.warn_of_what_prose_holds(words);
        let begin = if whole_line { blanks(start) } else { at };
        let written =
            begin[..self.offset(words) + words.len() - self.offset(begin)].trim_ascii_end();
        self.note(
            NoteKind::Prose,
            self.original(written).to_owned(),
            self.site_of(written).span,
        );
        self.held = Held::TagOrComment;
        if at_line_end(rest) && prose::runs_on(words) {
            self.above = Above::OpenSentence;
        }
        Ok(rest)
    }

    /// The later sentence of a line in which a lead-in announces a move, as in `Thanks! I play d6-e7`.
    fn announcement(&self, at: Input<'a>, words: Input<'a>) -> Option<Input<'a>> {
        let head = &words[..words.len().min(400)];
        let after_stop = |sentence: &Input<'a>| {
            !at[..self.offset(sentence) - self.offset(at)]
                .trim_ascii_end()
                .ends_with(b":")
        };
        let mut later = prose::sentences(head)
            .skip(1)
            .filter(after_stop)
            .map(|it| &at[self.offset(it) - self.offset(at)..]);
        let sentence = later.find(|sentence| {
            let attempt = turn(sentence, self.around, &mut Vec::new());
            attempt.head.lead_in && attempt.body != Body::Missing
        })?;
        let before = consumed(at, sentence);
        let hedged = vocabulary::mentions(Role::If, as_str(before));
        (!hedged && !before.starts_with(b">") && find_move(before, false).is_none())
            .then_some(sentence)
    }

    /// Stops moves from being played below a line that opens a signature or a condition.
    fn mute_below(&mut self, words: Input<'a>, whole_line: bool) {
        if self.muted == Some(Muted::Condition(Reach::NextParagraph)) {
            self.muted = Some(Muted::Condition(Reach::Paragraph));
        }
        if self.muted != Some(Muted::Signature) {
            if whole_line
                && words.trim_ascii_end() == b"--"
                && self.original(words).starts_with("--")
            {
                self.muted = Some(if words.len() > 2 {
                    Muted::Signature
                } else {
                    Muted::MaybeSignature
                });
            } else if let Some(reach) = prose::condition(words) {
                self.muted = Some(Muted::Condition(reach));
            }
        }
    }

    /// Warns of a move, a tag, a pass or a resignation that has no effect where it stands.
    fn warn_of_what_prose_holds(&mut self, words: Input<'a>) {
        let place = match self.muted {
            Some(Muted::Signature) => Aside::Signature,
            Some(Muted::MaybeSignature) => Aside::MaybeSignature,
            Some(Muted::Condition(_)) => Aside::Condition,
            None if words.starts_with(b">") => Aside::Quote,
            None => Aside::Sentence,
        };
        self.mention(words, place);
        if self.muted.is_some() {
            return;
        }
        if let Some(name) = prose::outside_braces(words).find_map(prose::buried_tag) {
            self.report(TagFault::InSentence { name }.at(self.site_of(name.as_bytes())));
        }
        let (turn, in_earnest) = match bare_word(words) {
            Some((Action::Pass, in_earnest)) => (Unlabelled::Pass, in_earnest),
            Some((_, in_earnest)) => (Unlabelled::Resignation, in_earnest),
            None if self.around.index && index::starts_like_a_move(words) => {
                (Unlabelled::IndexPath, false)
            }
            None => return,
        };
        let line = as_str(words).trim();
        self.report(
            TextFault::NoLabel {
                line,
                turn,
                in_earnest,
            }
            .at(self.site_of(words)),
        );
    }

    /// Warns of a line that is introduced as a turn and goes from hole to hole, but has no path.
    pub(super) fn garbled_move(&mut self, line: Input<'a>) {
        if prose::goes_from_hole_to_hole(line) && find_move(line, false).is_none() {
            self.report(TextFault::Garbled(as_str(line)).at(self.site_of(line)));
        }
    }

    /// `pass` or `resign` after a player's name.
    fn spelt_turn(&self, words: Input<'a>) -> Option<Input<'a>> {
        let (name, value) = prose::typed_tag(words)?;
        let verb = &value[..value.len() - spelt(value)?.rest.len()];
        (self.cast().fit(name) != Fit::Nobody).then_some(verb)
    }

    /// Warns of a move that some words mention.
    pub(super) fn mention(&mut self, words: Input<'a>, place: Aside) {
        let in_part = |part: Input<'a>| Some(&part[find_styled_move(part, self.around.index)?]);
        let Some(mentioned) = prose::outside_braces(words)
            .find_map(in_part)
            .or_else(|| self.spelt_turn(words))
        else {
            return;
        };
        self.report(TextFault::NotPlayed(as_str(mentioned), place).at(self.site_of(mentioned)));
    }
}
