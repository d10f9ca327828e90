//! The moves of a passage, each with how it is written: as a turn, among words, or so that it cannot count.

use super::written_turn::WrittenTurn;
use crate::ccn::diagnostic::wording::not_played::UnplayedReason;
use crate::ccn::diagnostic::{Code, Diagnostic, Span};
use crate::ccn::parsers::fold::fold;
use crate::ccn::record::{LineOfPlay, MentionedMove, NoteKind, Record, Turn};
use crate::ccn::vocabulary::{self, Role};
use std::rc::Rc;

/// How many bytes on each side of a move are searched for words about it.
const NEAR: usize = 160;

/// How clearly a text means a move, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum MoveForm {
    /// Two holes with other words between them: `n12 goes up to m11`.
    HolesInWords,
    InSentence,
    /// A line or a sentence of its own, but with no hyphen, label or number: `n12 m11`, `I resign`.
    LooseTurn,
    Turn,
}

/// One move as someone wrote it.
#[derive(Clone)]
pub(super) struct SentMove {
    /// The record of its passage, or for a move among words a record of that move alone.
    record: Rc<Record>,
    index: usize,
    /// How many of its passage's turns stand before it.
    pub turns_before: usize,
    /// Whether it is one of those turns itself.
    pub is_turn_of_passage: bool,
    pub form: MoveForm,
    /// Why it cannot be played, whatever the game.
    pub excluded: Option<UnplayedReason>,
    /// Whether a word such as `meant` withdraws what its writer gave before.
    pub corrects: bool,
    /// Whether its sentence only weighs it, with a word such as `would` or `instead of`.
    pub is_musing: bool,
    /// How many lines with text it stands below the passage's previous move. None for the first.
    pub lines_below_previous: Option<usize>,
}

impl SentMove {
    /// The moves of a record in the order of its text.
    pub(super) fn all(record: &Rc<Record>) -> Vec<Self> {
        let turns = (0..record.line.len()).map(|index| Self::of_turn(record, index));
        let mentions = record.mentions.iter();
        let mentions = mentions.map(|mention| Self::of_mention(&record.line, mention));
        let mut moves: Vec<Self> = turns.chain(mentions).collect();
        moves.sort_by_key(|sent| sent.span().start);
        let text = record.line.source().map_or("", |source| &source.text);
        let between = |start: u32, end: u32| text.get(start as usize..end as usize);
        for at in 0..moves.len() {
            let previous = at.checked_sub(1).map(|at| moves[at].span().end);
            let next = moves.get(at + 1).map(|next| next.span().start);
            let sent = &mut moves[at];
            let before = between(previous.unwrap_or(0), sent.span().start).unwrap_or_default();
            let after = between(sent.span().end, next.unwrap_or(text.len() as u32));
            sent.lines_below_previous = previous.map(|_| line_distance(before));
            sent.read_words_around(before, after.unwrap_or_default());
        }
        moves
    }

    /// Looks for words of correction and of musing in the text up to the neighbouring moves.
    fn read_words_around(&mut self, before: &str, after: &str) {
        let before = &before[before.ceil_char_boundary(before.len().saturating_sub(NEAR))..];
        let after = &after[..after.floor_char_boundary(NEAR)];
        let is_stop = |c: char| ".!?,;\n".contains(c);
        let lead = before.rsplit(is_stop).next().unwrap_or_default();
        let rest = after.split(is_stop).next().unwrap_or_default();
        let has = vocabulary::mentions;
        let is_rejected = has(Role::Hindsight, lead);
        self.corrects =
            !is_rejected && (has(Role::Correction, before) || has(Role::Correction, rest));
        let follows_move = self.lines_below_previous == Some(0);
        let is_discussed = || {
            follows_move && vocabulary::strip(Role::ContinuesSentence, rest.trim_start()).is_some()
        };
        self.is_musing = !self.is_plain()
            && !self.corrects
            && (is_rejected
                || has(Role::Musing, lead)
                || has(Role::Musing, rest)
                || is_discussed());
    }

    fn of_turn(record: &Rc<Record>, index: usize) -> Self {
        let line = &record.line;
        let turn = line.turn(index);
        let is_introduced = turn.start < turn.span.start;
        let is_question = || {
            let mut notes = line.notes_on(index);
            !is_introduced && notes.any(|note| note.kind == NoteKind::Marks && note.text == "?")
        };
        let text = line
            .source()
            .and_then(|source| source.text.get(turn.span.range()));
        let is_doubtful =
            |found: &Diagnostic| found.is(Code::DoubtfulMove) && found.turn() == Some(index + 1);
        // In index names, a score such as `2-1` has the form of a move.
        let is_joined = fold(text.unwrap_or_default()).contains(['-', '>', ':'])
            && line.path(turn).iter().all(|hole| hole.has_letter());
        let form = if record.findings.iter().any(is_doubtful) || is_question() {
            MoveForm::InSentence
        } else if is_introduced || is_joined {
            MoveForm::Turn
        } else {
            MoveForm::LooseTurn
        };
        Self {
            record: Rc::clone(record),
            index,
            turns_before: index,
            is_turn_of_passage: true,
            form,
            excluded: None,
            corrects: false,
            is_musing: false,
            lines_below_previous: None,
        }
    }

    fn of_mention(passage: &LineOfPlay, mention: &MentionedMove) -> Self {
        let source = passage.source();
        let mut line = source.map_or_else(Default::default, |all| LineOfPlay::with_source(all, 1));
        let action = line.add_path(mention.holes.iter().copied());
        line.push(Turn {
            round: None,
            by: None,
            action,
            source: 0,
            start: mention.span.start,
            span: mention.span,
        });
        let record = Record {
            line,
            ..Record::default()
        };
        Self {
            record: Rc::new(record),
            index: 0,
            turns_before: mention.after,
            is_turn_of_passage: false,
            form: match mention.is_tight {
                true => MoveForm::InSentence,
                false => MoveForm::HolesInWords,
            },
            // What looks like a signature may be a divider, so the game decides there too.
            excluded: Some(mention.reason).filter(|reason| {
                !matches!(
                    reason,
                    UnplayedReason::InSentence | UnplayedReason::InSignature
                )
            }),
            corrects: false,
            is_musing: false,
            lines_below_previous: None,
        }
    }

    pub(super) fn written(&self) -> WrittenTurn<'_> {
        WrittenTurn {
            record: &self.record,
            index: self.index,
        }
    }

    fn span(&self) -> Span {
        self.written().turn().span
    }

    /// Whether it is a line or a sentence of its own.
    pub(super) fn is_plain(&self) -> bool {
        self.form >= MoveForm::LooseTurn
    }

    /// Whether it may be meant as a move, as far as its text shows.
    pub(super) fn is_likely_move(&self) -> bool {
        self.excluded.is_none() && self.form >= MoveForm::InSentence
    }

    /// Whether it is a further turn of its passage.
    pub(super) fn follows_turn(&self) -> bool {
        self.is_turn_of_passage && self.index > 0
    }

    /// The errors that reading found in it. They count only if it is played.
    pub(super) fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        let errors = self.record.findings.errors();
        errors.filter(|found| found.turn() == Some(self.index + 1) && belongs_to_turn(found))
    }
}

/// Whether a diagnostic of a passage is about the way in which one of its turns is written.
pub(super) fn belongs_to_turn(found: &Diagnostic) -> bool {
    found.is(Code::BrokenMove) || found.is(Code::DoubtfulMove)
}

/// How many lines with text begin in the gap between two moves, with that of the second move.
fn line_distance(gap: &str) -> usize {
    let Some((above, _)) = gap.rsplit_once('\n') else {
        return 0;
    };
    1 + above
        .split('\n')
        .skip(1)
        .filter(|line| !line.trim().is_empty())
        .count()
}
