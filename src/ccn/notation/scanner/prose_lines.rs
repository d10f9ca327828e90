//! Prose, and the words after a move.

use super::{LineContent, PreviousLine, ScanResult, Scanner, Suppression};
use crate::ccn::diagnostic::wording::not_played::UnplayedReason;
use crate::ccn::diagnostic::wording::tags::TagFault;
use crate::ccn::diagnostic::wording::text::{MentionContext, TextFault, UnlabelledTurn};
use crate::ccn::notation::lenient::action_words::{action_word, unlabelled_action};
use crate::ccn::notation::lenient::mention::{find_move, find_styled_move};
use crate::ccn::notation::lenient::prose::{self, ConditionScope};
use crate::ccn::notation::lenient::turn::{TextKind, TurnBody, parse_turn};
use crate::ccn::notation::lenient::{bracketed_tag, comment, index_paths, sentence};
use crate::ccn::parsers::lexer::hole;
use crate::ccn::parsers::token::{
    Input, after_phrase, as_str, at_line_end, consumed, first_line, skip_blanks,
    starts_with_letter, trim_markup_end,
};
use crate::ccn::record::{Action, LabelMatch, NoteKind};
use crate::ccn::vocabulary::{self, Role};

impl<'a> Scanner<'a> {
    /// Reads the words after a move as a comment on it.
    pub(super) fn read_words_after_move(&mut self, at: Input<'a>) -> Input<'a> {
        let end = memchr::memchr2(b'\n', b'{', at).map_or(at.len(), |end| end.max(1));
        let later_turn = self.sentence_with_turn(at, &at[..end]);
        let end = later_turn.map_or(end, |sentence| at.len() - sentence.len());
        let words = trim_markup_end(&at[..end]);
        let rest = &at[end..];
        match self
            .stray_hole(words)
            .filter(|_| !self.surroundings.is_message())
        {
            Some(name) => {
                let error = TextFault::StrayHole(as_str(name)).at(self.span_of(name));
                let line = &mut self.record.line;
                if line
                    .last()
                    .is_some_and(|turn| turn.action != Action::Broken)
                {
                    let last = line.len() - 1;
                    line.set_broken(last);
                    self.record.findings.push(error.after_turns(last));
                }
            }
            None => {
                self.warn_if_path_starts_sentence(at);
                self.warn_of_mentioned_move(words, MentionContext::AfterMove);
            }
        }
        self.note_piece(NoteKind::Comment, words);
        self.suppress_if_condition(words);
        rest
    }

    fn suppress_if_condition(&mut self, words: Input<'a>) {
        let kind = self.surroundings.kind;
        if let Some(scope) = prose::condition_scope(words)
            && (kind == TextKind::Record || sentence::condition_runs_on(words, kind))
        {
            self.suppression = Some(Suppression::Condition(scope));
        }
    }

    /// Warns if `words` directly follow a path with no number or label, since the path may be the start
    /// of a sentence. This needs no vocabulary, so it works in every language.
    fn warn_if_path_starts_sentence(&mut self, words: Input<'a>) {
        let runs_on = self.after_bare_path.take() == Some(self.offset(words))
            && starts_with_letter(words)
            && after_phrase(words, Role::LeadOut).is_none();
        let line = &self.record.line;
        if let Some(turn) = line.last().filter(|_| runs_on) {
            let warning = TextFault::RunsIntoSentence(&line.spell(turn)).at(line.action_span(turn));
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
            .filter(|found| found.is_english)
            .map(|found| &words[found.length..]);
        let at = skip_blanks(joiner.unwrap_or(&words[sign..]));
        let (rest, name) = hole(at).ok()?;
        (name.is_plausible() || self.surroundings.index).then(|| consumed(at, rest))
    }

    /// Reads the rest of a line that holds no turn.
    pub(super) fn read_prose(&mut self, start: Input<'a>, at: Input<'a>) -> ScanResult<'a> {
        let (mut words, mut rest) = at.split_at(first_line(at).len());
        let whole_line = self.line_content == LineContent::Nothing;
        if whole_line && prose::is_title(words) {
            if !self.record.line.is_empty() || (self.has_title && !self.record.tags.is_empty()) {
                self.keep_pending();
                return Err(self.end_game_before(start));
            }
            self.has_title = true;
            self.suppression = None;
            let title = self.original(trim_markup_end(words)).to_owned();
            self.note(NoteKind::OwnLineComment, title, self.span_of(words).bytes);
            return Ok(rest);
        }
        if whole_line
            && skip_blanks(start).starts_with(b"```")
            && words.iter().all(u8::is_ascii_alphanumeric)
        {
            return Ok(rest);
        }
        if !self.is_suppressed() {
            if whole_line && self.read_typed_tag(start, words)? {
                return Ok(rest);
            }
            if let Some(name) = bracketed_tag::unopened_tag_name(words)
                && self.may_be_broken_tag(name, words)
            {
                self.report_broken_tag(name, self.item_start(start, at), words);
                return Ok(rest);
            }
            let later_turn = match self.surroundings.kind {
                TextKind::Record => self.sentence_with_lead_in(at, words),
                _ => self.sentence_with_turn(at, words),
            };
            if let Some(sentence) = later_turn {
                (words, rest) = at.split_at(at.len() - sentence.len());
            }
        }
        // A comment that opens in the middle of a line may close on a later one.
        if let Some(brace) =
            memchr::memrchr(b'{', words).filter(|&brace| brace > 0 && !self.is_suppressed())
            && !(self.surroundings.is_message() && words[..brace].ends_with(b":-"))
            && comment::braced(&at[brace + 1..]).is_ok_and(|(_, inside)| inside.contains(&b'\n'))
        {
            (words, rest) = at.split_at(brace);
        }
        let reason = self.suppression.map(|suppression| match suppression {
            Suppression::Condition(_) => UnplayedReason::UnderIf,
            _ => UnplayedReason::InSignature,
        });
        let span = self.span_of(words).bytes;
        self.suppressed.extend(reason.map(|reason| (span, reason)));
        self.update_suppression(words, whole_line);
        self.warn_of_ignored_content(words);
        let begin = if whole_line { skip_blanks(start) } else { at };
        let written =
            begin[..self.offset(words) + words.len() - self.offset(begin)].trim_ascii_end();
        self.note_piece(NoteKind::Prose, written);
        self.line_content = LineContent::TagOrComment;
        if at_line_end(rest) && prose::ends_mid_sentence(words, !self.surroundings.is_message()) {
            self.previous_line = PreviousLine::OpenSentence;
        }
        Ok(rest)
    }

    /// A sentence after the first of a line, if a lead-in announces a move in it: `Thanks! I play d6-e7`.
    fn sentence_with_lead_in(&self, at: Input<'a>, words: Input<'a>) -> Option<Input<'a>> {
        let head = &words[..words.len().min(400)];
        let after_stop = |sentence: &Input<'a>| {
            !at[..self.offset(sentence) - self.offset(at)]
                .trim_ascii_end()
                .ends_with(b":")
        };
        let mut later = prose::sentences(head)
            .skip(1)
            .filter(after_stop)
            .map(|later| &at[self.offset(later) - self.offset(at)..]);
        let sentence = later.find(|sentence| {
            let parsed = parse_turn(sentence, self.surroundings, &mut Vec::new());
            parsed.prefix.lead_in && parsed.body != TurnBody::Missing
        })?;
        let before = consumed(at, sentence);
        let hedged = vocabulary::mentions(Role::If, as_str(before));
        (!hedged && !before.starts_with(b">") && find_move(before, false).is_none())
            .then_some(sentence)
    }

    /// In a message, a sentence after the start of `words` that is a turn: `Morning! n12-m11`.
    fn sentence_with_turn(&self, at: Input<'a>, words: Input<'a>) -> Option<Input<'a>> {
        /// Each turn has the rest of its line searched again. Moves on a longer one count as in a sentence.
        const LONGEST_LINE: usize = 4096;
        if !self.surroundings.is_message() || words.len() > LONGEST_LINE {
            return None;
        }
        let starts = sentence::message_sentences(words).map(|later| words.len() - later.len());
        let start = starts.filter(|&start| start > 0).find(|&start| {
            let parsed = parse_turn(&at[start..], self.surroundings, &mut Vec::new());
            let is_whole = matches!(
                parsed.body,
                TurnBody::Path | TurnBody::Pass | TurnBody::Resign
            ) && sentence::ends_sentence(parsed.rest);
            let is_announced = parsed.prefix.lead_in && parsed.body != TurnBody::Missing;
            let is_on_line = at.len() - parsed.body_start.len() < words.len();
            is_on_line && (is_whole || is_announced)
        })?;
        let is_in_braces = sentence::is_in_braces(as_str(words), &(start..start));
        (!is_in_braces).then(|| &at[start..])
    }

    /// Stops moves from being played below a line that opens a signature or a condition.
    fn update_suppression(&mut self, words: Input<'a>, whole_line: bool) {
        if self.suppression == Some(Suppression::Condition(ConditionScope::NextParagraph)) {
            self.suppression = Some(Suppression::Condition(ConditionScope::Paragraph));
        }
        let is_page = self.surroundings.kind == TextKind::Page;
        if is_page {
            self.suppression = None;
        } else if self.suppression == Some(Suppression::Signature) {
            return;
        }
        if whole_line
            && !is_page
            && words.trim_ascii_end() == b"--"
            && self.original(words).starts_with("--")
        {
            self.suppression = Some(match words {
                b"--" => Suppression::MaybeSignature,
                _ => Suppression::Signature,
            });
        } else {
            self.suppress_if_condition(words);
        }
    }

    /// Warns of a move, a tag, a pass or a resignation that has no effect where it stands.
    fn warn_of_ignored_content(&mut self, words: Input<'a>) {
        let context = match self.suppression {
            Some(Suppression::Signature) => MentionContext::Signature,
            Some(Suppression::MaybeSignature) => MentionContext::MaybeSignature,
            Some(Suppression::Condition(_)) => MentionContext::Condition,
            None if words.starts_with(b">") => MentionContext::Quote,
            None => MentionContext::Sentence,
        };
        self.warn_of_mentioned_move(words, context);
        if self.suppression.is_some() {
            return;
        }
        if let Some(name) = prose::outside_braces(words).find_map(prose::tag_in_sentence) {
            self.report(TagFault::InSentence { name }.at(self.span_of(name.as_bytes())));
        }
        let (turn, has_subject) = match unlabelled_action(words) {
            Some((Action::Pass, has_subject)) => (UnlabelledTurn::Pass, has_subject),
            Some((_, has_subject)) => (UnlabelledTurn::Resignation, has_subject),
            None if self.surroundings.index && index_paths::starts_like_a_move(words) => {
                (UnlabelledTurn::IndexPath, false)
            }
            None if self.surroundings.is_message()
                && [Role::IResign, Role::MustResign]
                    .iter()
                    .any(|&role| vocabulary::mentions(role, as_str(words))) =>
            {
                (UnlabelledTurn::Resignation, true)
            }
            None => return,
        };
        let line = as_str(words).trim();
        self.report(
            TextFault::NoLabel {
                line,
                turn,
                has_subject,
            }
            .at(self.span_of(words)),
        );
    }

    /// Warns of a line that is introduced as a turn and goes from hole to hole, but has no path.
    pub(super) fn warn_of_garbled_move(&mut self, line: Input<'a>) {
        if prose::goes_from_hole_to_hole(line)
            && find_move(line, false).is_none()
            && !self.surroundings.is_message()
        {
            self.report(TextFault::MoveInWords(as_str(line)).at(self.span_of(line)));
        }
    }

    /// `pass` or `resign` after a player's name.
    fn action_word_after_name(&self, words: Input<'a>) -> Option<Input<'a>> {
        let (name, value) = prose::typed_tag(words)?;
        let verb = &value[..value.len() - action_word(value)?.rest.len()];
        (self.player_tags().match_label(name) != LabelMatch::Nobody).then_some(verb)
    }

    /// Warns of a move that some words mention.
    pub(super) fn warn_of_mentioned_move(&mut self, words: Input<'a>, context: MentionContext) {
        let in_part =
            |part: Input<'a>| Some(&part[find_styled_move(part, self.surroundings.index)?]);
        let in_text = prose::outside_braces(words).find_map(in_part);
        // A message's paths become mentions, and the game decides which of them need a warning.
        let is_judged_later = |found: &Input<'a>| {
            self.surroundings.is_message() && found.iter().any(u8::is_ascii_digit)
        };
        let found = in_text.filter(|found| !is_judged_later(found));
        if let Some(found) = found.or_else(|| self.action_word_after_name(words)) {
            self.report(TextFault::NotPlayed(as_str(found), context).at(self.span_of(found)));
        }
    }
}
