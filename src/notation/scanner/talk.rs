//! Prose, and the words after a move.

use super::{Above, Held, Muted, Scanner, Step};
use crate::diagnostic::text::quoted;
use crate::diagnostic::{Code, Diagnostic};
use crate::notation::prose::{self, Reach};
use crate::notation::token::{
    Input, at_line_end, blanks, hole, is_one_of, line, plausible_hole, text, undecorated, word,
};
use crate::notation::turn::{Body, turn};
use crate::notation::{bracket, comment};
use crate::record::{Action, Fit, NoteKind};

impl<'a> Scanner<'a> {
    /// Reads the words after a move as a comment on it.
    #[cold]
    pub(super) fn remark(&mut self, at: Input<'a>) -> Input<'a> {
        let end = memchr::memchr2(b'\n', b'{', at).map_or(at.len(), |end| end.max(1));
        let (words, rest) = (undecorated(&at[..end]), &at[end..]);
        match self.stray_hole(words) {
            Some(name) => {
                let error = Diagnostic::new(Code::StrayHole, format!("{} follows the move, but is not joined to it", quoted(text(name))))
                    .at(self.site_of(name), "a landing, or a comment?")
                    .advise("join it with a hyphen if the piece goes on; put it between { and } if it is a comment");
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
            None => self.mention(words, "in the words after another move"),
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

    /// The hole name that some words start with, perhaps after one sign, `x` or `to`.
    fn stray_hole(&self, words: Input<'a>) -> Option<Input<'a>> {
        let sign = text(words)
            .chars()
            .next()
            .filter(|c| !c.is_alphanumeric() || *c == 'x')
            .map_or(0, char::len_utf8);
        let joiner = word(words)
            .ok()
            .filter(|it| is_one_of(it.1, &["to"]))
            .map(|it| it.0);
        let at = blanks(joiner.unwrap_or(&words[sign..]));
        let (rest, _) = plausible_hole(at)
            .or_else(|error| {
                if self.setting.index {
                    hole(at)
                } else {
                    Err(error)
                }
            })
            .ok()?;
        Some(&at[..at.len() - rest.len()])
    }

    /// Reads the rest of a line that holds no turn.
    #[cold]
    pub(super) fn prose(&mut self, start: Input<'a>, at: Input<'a>) -> Step<'a> {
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
                (words, rest) = (&at[..at.len() - sentence.len()], sentence);
            }
        }
        // A comment that opens in the middle of a line may close on a later one.
        if let Some(brace) =
            memchr::memrchr(b'{', words).filter(|&brace| brace > 0 && !self.is_muted())
            && comment::braced(&at[brace + 1..]).is_ok_and(|(_, inside)| inside.contains(&b'\n'))
        {
            (words, rest) = at.split_at(brace);
        }
        self.heed(words, whole_line);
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
            let attempt = turn(sentence, self.setting, &mut Vec::new());
            attempt.head.lead_in && attempt.body != Body::Missing
        })?;
        let before = &at[..at.len() - sentence.len()];
        let hedged = text(before)
            .split(|c: char| !c.is_alphabetic())
            .any(|word| word.eq_ignore_ascii_case("if"));
        (!hedged && !before.starts_with(b">") && prose::find_move(before, false).is_none())
            .then_some(sentence)
    }

    /// Notes what a line of prose means for itself and the lines below.
    fn heed(&mut self, words: Input<'a>, whole_line: bool) {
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
        let place = match self.muted {
            Some(Muted::Signature | Muted::MaybeSignature) => "in a signature",
            Some(Muted::Condition(_)) => "in the lines that run on from `If`",
            None if words.starts_with(b">") => "in a quote",
            None => "in a sentence",
        };
        self.mention(words, place);
        if let Some(name) = prose::outside_braces(words)
            .find_map(prose::buried_tag)
            .filter(|_| self.muted.is_none())
        {
            let warning = Diagnostic::new(
                Code::TagInSentence,
                format!(
                    "this {} tag stands in a sentence, so it has no effect",
                    quoted(name)
                ),
            )
            .at(self.site_of(name.as_bytes()), "taken as prose")
            .advise("to make it count, put it on a line of its own above the first move");
            self.report(warning);
        }
        let is_index_path = words.contains(&b'-')
            && words
                .trim_ascii()
                .split(|&byte| byte == b'-')
                .all(|name| matches!(hole(name), Ok(([], _))));
        let index_path = (self.setting.index && is_index_path && words[0].is_ascii_digit())
            .then_some(("move", false));
        if let Some((verb, in_earnest)) = prose::bare_word(words)
            .or(index_path)
            .filter(|_| self.muted.is_none())
        {
            let code = if in_earnest {
                Code::MoveNotPlayed
            } else {
                Code::BareWord
            };
            let found = Diagnostic::new(
                code,
                format!(
                    "{} is not a turn: it has no label",
                    quoted(text(words).trim())
                ),
            )
            .at(self.site_of(words), "taken as prose")
            .advise(format!(
                "to {verb}, give the colour, as in `G: {}`",
                if index_path.is_some() {
                    "112-103"
                } else {
                    verb
                }
            ));
            self.report(found);
        }
    }

    /// Warns of a line that is introduced as a turn and goes from hole to hole, but has no path.
    pub(super) fn garbled_move(&mut self, line: Input<'a>) {
        if prose::goes_from_hole_to_hole(line) && prose::find_move(line, false).is_none() {
            let warning = Diagnostic::new(
                Code::MoveNotPlayed,
                format!(
                    "{} is not written as a move, so it is not played",
                    quoted(text(line))
                ),
            )
            .at(self.site_of(line), "taken as prose")
            .advise("to play it, join its holes with hyphens, as in `d6-e7`");
            self.report(warning);
        }
    }

    /// `pass` or `resign` after a player's name.
    fn spelt_turn(&self, words: Input<'a>) -> Option<Input<'a>> {
        let (name, value) = prose::typed_tag(words)?;
        let (_, verb) = word(value).ok()?;
        (is_one_of(verb, &["pass", "resign"]) && self.cast().fit(name) != Fit::Nobody)
            .then_some(verb.as_bytes())
    }

    /// Warns of a move that some words mention.
    pub(super) fn mention(&mut self, words: Input<'a>, place: &str) {
        let in_part = |part: Input<'a>| Some(&part[prose::find_move(part, self.setting.index)?]);
        let Some(mentioned) = prose::outside_braces(words)
            .find_map(in_part)
            .or_else(|| self.spelt_turn(words))
        else {
            return;
        };
        let help = match (self.muted, words.starts_with(b">")) {
            (Some(Muted::Signature), _) => "to play it, put it above the `-- ` line",
            (Some(Muted::Condition(_)), _) => {
                "to play it, put it on a line of its own with a blank line above"
            }
            (_, true) => "`--thread` reads quotes",
            _ => "to play it, put it on a line of its own with its label",
        };
        let warning = Diagnostic::new(
            Code::MoveNotPlayed,
            format!(
                "{} stands {place}, so it is not played",
                quoted(text(mentioned))
            ),
        )
        .at(self.site_of(mentioned), "not played")
        .advise(format!(
            "{help}; to only mention it, put it between {{ and }}"
        ));
        self.report(warning);
    }
}
