//! Whose word counts for what. A message may normally play only its author's turn.

use super::candidate::TurnCandidate;
use super::fragments::{Fragment, MoveInPost};
use super::merge::{AcceptPolicy, ThreadMerger};
use super::posts::Post;
use super::sent_move::MoveForm;
use crate::ccn::diagnostic::wording::not_played::UnplayedReason;
use crate::ccn::diagnostic::wording::thread::SenderMismatch;
use crate::ccn::record::TurnTime;
use crate::game::board::Colour;
use crate::read::correspondence::message::{Author, Envelope, Section};
use std::collections::HashSet;
use std::sync::Arc;

/// On a page, a move that stands this many lines below the previous one is in another post.
pub(super) const LINES_BETWEEN_POSTS: usize = 3;

/// How far a post has been read.
#[derive(Default)]
pub(super) struct PostProgress {
    /// The index after that of the last turn that the post has given.
    pub cursor: Option<usize>,
    /// The age of the text that gave the post's last move.
    pub last_age: usize,
    /// The index of the first turn for which the post gave a new move.
    pub first_added: Option<usize>,
    /// Whether this post has started a new game.
    pub began_game: bool,
    /// The text that is being read.
    pub text: AuthorText,
}

impl PostProgress {
    /// Notes that the text gives a new move for the turn at `index`.
    pub(super) fn note_own_move(&mut self, index: usize, candidate: &TurnCandidate, age: usize) {
        self.cursor = Some(index + 1);
        self.last_age = age;
        self.first_added.get_or_insert(index);
        let text = &mut self.text;
        text.start_index = text.start_index.min(index);
        text.has_added_move = true;
        if candidate.shows_player && text.scope != PlayScope::AllTurns {
            text.colour = candidate.by.or(text.colour);
            text.gave_own_turn = true;
            text.added_own_turn = true;
        }
    }
}

/// Which of a text's new turns may be played.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum PlayScope {
    /// Only the author's turn, and nothing after it.
    #[default]
    OwnTurn,
    /// The text restates the game: every turn up to the author's last.
    Restatement,
    /// Every turn: the text is a first message or an attached record, or may have several authors.
    AllTurns,
}

/// One author's text in a post: the sender's own, an attachment, or one quote.
#[derive(Default)]
pub(super) struct AuthorText {
    pub author: Arc<Author>,
    /// The age of its fragments, and whether they are attached. None before the first fragment.
    age_and_attachment: Option<(usize, bool)>,
    pub scope: PlayScope,
    /// The author's colour, if it was known before or a turn in this text has shown it.
    pub colour: Option<Colour>,
    /// The index of the first turn that this text adds or replaces: at first, the history's length.
    pub start_index: usize,
    /// Whether the text has given a turn of its author's, new or repeated.
    pub gave_own_turn: bool,
    /// Whether the text has given a new move for its author.
    pub added_own_turn: bool,
    /// Whether it has given a new move for anyone.
    pub has_added_move: bool,
    has_repeated_turn: bool,
    /// Whether the rest of the text is not to be played, unless it corrects something.
    pub is_stopped: bool,
    /// Whether it is attached, or stands under a record's tags.
    pub is_record: bool,
    /// Whether the message before the post is present. A quoted turn that is not in the history
    /// then cannot come from a lost message.
    pub has_previous_message: bool,
    pub answers_lost_message: bool,
    /// Who is taken to have sent a new turn in this text: normally its author. But if no message is
    /// lost, the person quoted never sent a quoted turn that is new, so it is whoever sent the quote.
    pub sender: Arc<Author>,
    /// Whether the author is known other than from a quote or heading in someone else's message.
    pub is_author_reliable: bool,
    /// When the text was written, by its heading or its message.
    pub time: Option<TurnTime>,
}

fn time_of(post: &Post<'_>, fragment: &Fragment<'_>) -> Option<TurnTime> {
    let is_own = !fragment.is_quoted() && !post.is_author_reported;
    let of_message = post.message.time.map(|sent| TurnTime {
        sent,
        is_upper_bound: !is_own,
    });
    let heading = fragment
        .passage
        .heading
        .filter(|_| !is_own || of_message.is_none());
    let of_heading = heading.and_then(|heading| heading.stamp.unambiguous_time());
    // A quote under a heading may be older than that heading.
    let of_heading = of_heading.map(|sent| TurnTime {
        sent,
        is_upper_bound: fragment.passage.depth > 0,
    });
    of_heading.or(of_message)
}

impl AuthorText {
    pub(super) fn new(post: &Post<'_>, fragment: &Fragment<'_>, start_index: usize) -> Self {
        let is_attached = fragment.passage.section == Section::Attachment;
        let is_shared = !post.has_one_author && !fragment.is_quoted();
        let envelope = post.message.envelope.as_ref();
        let has_parent = post.message.is_in_chat || envelope.is_some_and(Envelope::has_parent);
        let has_previous_message = has_parent && !post.is_author_reported;
        let sender = match fragment.is_quoted() && has_previous_message {
            true => &post.message.author,
            false => &fragment.author,
        };
        Self {
            author: Arc::clone(&fragment.author),
            age_and_attachment: Some((fragment.age, is_attached)),
            scope: match is_attached || is_shared {
                true => PlayScope::AllTurns,
                false => PlayScope::OwnTurn,
            },
            colour: None,
            start_index,
            gave_own_turn: false,
            added_own_turn: false,
            has_added_move: false,
            has_repeated_turn: false,
            is_stopped: false,
            is_record: is_attached,
            has_previous_message,
            answers_lost_message: envelope.is_some_and(|mail| mail.parent_is_missing),
            sender: Arc::clone(sender),
            is_author_reliable: fragment.author.is_known()
                && !fragment.is_quoted()
                && !post.is_author_reported,
            time: time_of(post, fragment),
        }
    }

    /// Whether `fragment` is a further part of this text.
    pub(super) fn continues_with(&self, fragment: &Fragment<'_>) -> bool {
        let is_attached = fragment.passage.section == Section::Attachment;
        self.age_and_attachment == Some((fragment.age, is_attached))
            && self.author == fragment.author
    }

    pub(super) fn is_quoted(&self) -> bool {
        self.age_and_attachment.is_some_and(|(age, _)| age > 0)
    }
}

impl ThreadMerger {
    /// Notes a repeat of the turn at `index`. A text that starts by repeating an earlier turn may be
    /// a restatement of the game.
    pub(super) fn note_repeat(
        &self,
        index: usize,
        repeat: &TurnCandidate,
        progress: &mut PostProgress,
    ) {
        let history = &self.merged.history;
        let text = &mut progress.text;
        progress.last_age = text.age_and_attachment.map_or(0, |(age, _)| age);
        if !repeat.sent.is_plain() {
            return;
        }
        let by = history.mover(index);
        let is_last_turn = index + 1 == history.len();
        if !std::mem::replace(&mut text.has_repeated_turn, true) && !text.has_added_move {
            let is_bare = repeat.sent.written().turn().round.is_none() && !text.is_quoted();
            let goes_back = !is_last_turn || !history.is_same_player(by, text.colour);
            let restates = index == 0 || (goes_back && !text.has_previous_message);
            let is_alone = !text.author.is_known() && !self.is_on_page;
            if is_last_turn && is_bare && self.is_reply() && is_alone {
                // This is the reply that gave the record's last turn, read again.
                text.colour = by;
                text.scope = PlayScope::OwnTurn;
            } else if text.scope == PlayScope::OwnTurn && restates {
                text.scope = PlayScope::Restatement;
            }
        }
        // Its player may send the last round's turn again, and then their next.
        text.gave_own_turn |= history.is_same_player(by, text.colour) && !history.is_due(by);
    }

    /// Why the text may not give another move for the turn at `index`. If it may, the candidate
    /// learns what that shows of its sender.
    pub(super) fn objection_to_version(
        &mut self,
        index: usize,
        candidate: &mut TurnCandidate,
        text: &AuthorText,
    ) -> Option<UnplayedReason> {
        let merged = &mut self.merged;
        let by = merged.history.mover(index);
        candidate.by = by;
        candidate.shows_player = text.scope == PlayScope::OwnTurn;
        let played = merged.history.recent(index).and_then(|turn| turn.played());
        let first_sender = played.map(|played| Arc::clone(&played.sender));
        if merged.may_be_player(&text.sender, by) || merged.plays(&text.sender, by) {
            return None;
        }
        // If two people send a colour's first turn, its player is the one who sends more moves.
        let is_more_active = first_sender.is_some_and(|first| {
            merged.players.move_count(&text.sender) > merged.players.move_count(&first)
        });
        if !(text.colour.is_none() && merged.players.is_player_because_of(index) && is_more_active)
        {
            return Some(UnplayedReason::NotSendersTurn);
        }
        let name = text.sender.name_or_id().unwrap_or_default();
        let turn = merged.history.recent_mut(index);
        for earlier in turn.into_iter().flat_map(|turn| &mut turn.candidates) {
            earlier.mismatch = Some(SenderMismatch::PlayedBy(name.to_owned()));
        }
        None
    }

    /// Why the text may not give a move as the next turn. If it may, the candidate learns whether
    /// its sender is its player.
    pub(super) fn objection_to_next(
        &mut self,
        remaining: &[MoveInPost<'_>],
        candidate: &mut TurnCandidate,
        progress: &mut PostProgress,
    ) -> Option<UnplayedReason> {
        let posted = remaining[0];
        let sent = posted.sent;
        let merged = &self.merged;
        let history = &merged.history;
        let text = &mut progress.text;
        let by = candidate.by;
        let mismatch = by.and_then(|by| merged.why_not_player(&text.sender, by));
        let is_own = mismatch.is_none()
            && (text.colour.is_none() || history.is_same_player(by, text.colour));
        let is_legal = candidate.is_legal || history.game().is_none();
        // A quote with no known author may combine several messages. Its further turns are played
        // if the next newer turn of the post would be illegal without them.
        let is_needed = || {
            let is_newer = |later: &&MoveInPost<'_>| {
                later.fragment.age < posted.fragment.age && later.sent.is_plain()
            };
            let next_newer = remaining.iter().take(8).find(is_newer);
            !text.author.is_known()
                && !text.has_previous_message
                && next_newer.is_some_and(|next| !history.accepts(next.sent.written()))
        };
        let is_after_own = match text.scope {
            PlayScope::OwnTurn => text.gave_own_turn && !(sent.is_plain() && is_needed()),
            PlayScope::Restatement => {
                let is_last = || !self.has_later_own_turn(remaining, text);
                text.gave_own_turn && text.author.is_known() && is_last()
            }
            // A sentence may name several moves, but one line holds one person's words.
            PlayScope::AllTurns => {
                let is_one_message =
                    text.is_author_reliable || sent.lines_below_previous == Some(0);
                !sent.is_plain()
                    && text.has_added_move
                    && is_one_message
                    && !history.is_same_player(by, history.mover(history.len().wrapping_sub(1)))
            }
        };
        let is_extra = !is_own || text.scope == PlayScope::AllTurns;
        let is_forced = self.accepts_all() && candidate.is_legal && sent.is_plain();
        let is_bare_resignation = sent.written().resigns() && sent.form < MoveForm::Turn;
        let is_stray = || {
            let is_first = merged.upcoming.iter().all(|one| one.mismatch.is_none());
            !is_legal && text.scope == PlayScope::OwnTurn && !text.is_quoted() && is_first
        };
        let reason = if is_after_own && is_extra && !is_forced {
            UnplayedReason::FollowsOwnTurn
        } else if mismatch.is_some()
            && (!sent.is_plain() || is_bare_resignation || is_stray())
            && !is_forced
        {
            UnplayedReason::NotSendersTurn
        } else if is_bare_resignation && posted.fragment.is_on_page && !is_forced {
            UnplayedReason::NoSender
        } else if self.lacks_reliable_sender(posted, candidate, text) {
            self.awaits_player |= sent.is_plain();
            candidate.is_quiet = !candidate.is_legal;
            UnplayedReason::NoSender
        } else {
            return self.note_sender(posted, candidate, mismatch, text);
        };
        let stops = matches!(
            reason,
            UnplayedReason::FollowsOwnTurn | UnplayedReason::NoSender
        );
        text.is_stopped |=
            stops && (sent.is_plain() || candidate.is_legal) && !posted.fragment.is_on_page;
        Some(reason)
    }

    /// Whether a restatement goes on to another turn of its author's.
    fn has_later_own_turn(&self, remaining: &[MoveInPost<'_>], text: &AuthorText) -> bool {
        let history = &self.merged.history;
        let Some(mut replayer) = history.replayer.clone() else {
            return true;
        };
        let near = remaining.iter().take(4 * history.player_count());
        let own_text = near.take_while(|later| text.continues_with(later.fragment));
        own_text.filter(|later| later.sent.is_plain()).any(|later| {
            let written = later.sent.written();
            let by = written.turn().by.or(replayer.game.to_move());
            replayer.take(written.record, written.turn()).ok();
            history.is_same_player(by, text.colour)
        })
    }

    /// Marks a next turn that someone sends for another player. It counts with a warning, but is not
    /// certain enough to add to a record. A record or a restatement may carry everyone's turns.
    fn note_sender(
        &mut self,
        posted: MoveInPost<'_>,
        candidate: &mut TurnCandidate,
        mismatch: Option<SenderMismatch>,
        text: &AuthorText,
    ) -> Option<UnplayedReason> {
        let by = candidate.by;
        let is_single_turn = posted.fragment.turn_count() == 1 && !text.is_quoted();
        let is_among_others = text.scope != PlayScope::OwnTurn && !is_single_turn;
        let is_responsible =
            !is_among_others || (text.has_previous_message && text.scope != PlayScope::AllTurns);
        let is_own = mismatch.is_none()
            && (text.colour.is_none() || self.merged.history.is_same_player(by, text.colour));
        candidate.shows_player = is_own && (text.scope != PlayScope::AllTurns || is_single_turn);
        candidate.shows_player &= text.scope != PlayScope::Restatement || text.colour.is_some();
        candidate.mismatch = mismatch.filter(|_| is_responsible && self.merged.history.len() > 0);
        if let Some(colour) = by.filter(|_| candidate.mismatch.is_some() && candidate.is_legal) {
            self.merged.reassign_colour(colour, &text.sender);
        }
        let mut is_certain = candidate.mismatch.is_none() || self.merged.plays(&text.sender, by);
        if is_certain
            && !is_among_others
            && let Some(why) = by.and_then(|by| self.name_mismatch(by, text))
        {
            candidate.mismatch = Some(why);
            // A person's names often differ, so this holds back only a resignation.
            is_certain = !posted.sent.written().resigns();
        }
        let is_held_back =
            !is_certain && candidate.is_legal && self.policy == Some(AcceptPolicy::Certain);
        self.awaits_player |= is_held_back;
        is_held_back.then_some(UnplayedReason::SentForAnother)
    }

    /// The record's name for `colour`, if a reply's sender does not resemble that name and no
    /// writer is known to play the colour.
    fn name_mismatch(&self, colour: Colour, text: &AuthorText) -> Option<SenderMismatch> {
        let name = self.merged.history.record.tags.name_of(colour)?;
        let is_new =
            self.is_reply() && text.is_author_reliable && self.merged.player_of(colour).is_none();
        // A nickname or an address usually shares its first two letters with a word of the name.
        let resembles = |own: &str| !word_starts(own).is_disjoint(&word_starts(name));
        let address = text.author.id.as_deref();
        let user = address.and_then(|address| address.split('@').next());
        let is_alike =
            || text.author.display_name().is_some_and(resembles) || user.is_some_and(resembles);
        (is_new && !is_alike()).then(|| SenderMismatch::PlayedBy(name.to_owned()))
    }

    /// Whether a reply's turn must be held back, since nothing shows that its player sent it. This is
    /// asked of a turn for whoever made the record's last move, unless that player moves twice in a
    /// row, and of any turn after one that was held back.
    fn lacks_reliable_sender(
        &self,
        posted: MoveInPost<'_>,
        candidate: &TurnCandidate,
        text: &AuthorText,
    ) -> bool {
        if self.policy != Some(AcceptPolicy::Certain) {
            return false;
        }
        let merged = &self.merged;
        let history = &merged.history;
        let by = candidate.by;
        let ends_with_own =
            |turns: usize| turns > 0 && history.is_same_player(history.mover(turns - 1), by);
        let is_only_one_left = ends_with_own(history.len()) && !posted.sent.written().resigns();
        let has_no_player =
            |by| merged.player_of(by).is_none() && history.record.tags.name_of(by).is_none();
        let is_plausible = by.is_some_and(has_no_player) && text.scope == PlayScope::OwnTurn;
        let lines = posted.sent.lines_below_previous;
        let is_own_post = posted.fragment.is_on_page
            && !text.is_quoted()
            && lines.is_none_or(|lines| lines >= LINES_BETWEEN_POSTS);
        let is_from_player = is_own_post
            || (text.is_author_reliable && (merged.plays(&text.author, by) || is_plausible));
        let is_last_mover = ends_with_own(self.base_turns) && !is_only_one_left;
        (!is_from_player && is_last_mover)
            || (self.awaits_player && (!is_from_player || !candidate.is_legal))
    }
}

/// The first two letters of each word, in lower case.
fn word_starts(name: &str) -> HashSet<String> {
    let words = name.split(|c: char| !c.is_alphabetic());
    let start = |word: &str| word.to_lowercase().chars().take(2).collect();
    words.filter(|word| !word.is_empty()).map(start).collect()
}
