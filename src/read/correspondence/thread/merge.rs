//! Merges a thread's posts, one by one, into its games.

use super::Thread;
use super::authorship::{AuthorText, PlayScope, PostProgress};
use super::choice::RECENT_TURNS;
use super::fragments::{Fragment, FragmentParser, MoveInPost};
use super::history::History;
use super::known_turns::KnownMoves;
use super::merged_game::MergedGame;
use super::origins::MessagesByGame;
use super::overruling::OverrulingState;
use super::players::KnownPlayers;
use super::posts::Post;
use super::rematch::pairing;
use super::sent_move::belongs_to_turn;
use super::{order, subject};
use crate::ccn::diagnostic::wording::not_played::UnplayedReason;
use crate::ccn::diagnostic::wording::thread::ThreadFault;
use crate::ccn::diagnostic::{Code, Diagnostic, InputSpan};
use crate::ccn::record::{PathEnds, Record, TagOverrides, Tags};
use crate::read::correspondence::message::{Message, Section};
use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

/// How many turns and `seen` entries may be copied, over a whole thread, to try orders of posts.
const TRIAL_BUDGET: usize = 1 << 20;

/// Which of a reply's new turns and results are added to a record.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum AcceptPolicy {
    /// Only those that are certain. The rest are held back.
    Certain,
    /// Every legal turn, whoever sent it, and any result.
    All,
}

/// The state of a merge. Other files of this folder add methods for turns, results and rematches.
#[derive(Default)]
pub(super) struct ThreadMerger {
    pub overrides: TagOverrides,
    /// The current game.
    pub merged: MergedGame,
    /// The thread's other games.
    pub earlier_games: Vec<MergedGame>,
    /// Hashes of the tags, prose and diagnostics seen so far, so that they are ignored when they are quoted.
    seen: HashSet<u64>,
    /// For each move that was not a repeat, how many turns and posts came before its latest writing.
    pub written_before: HashMap<PathEnds, (usize, usize)>,
    pub posts_read: usize,
    /// Whether the message that is being read is a page.
    pub is_on_page: bool,
    /// None unless a reply is being added to an existing record.
    pub policy: Option<AcceptPolicy>,
    /// How many turns that record has. The reply may not replace any of them.
    pub base_turns: usize,
    /// Set if that record overrules the thread. With no `policy`, the thread is then read as any other.
    pub overruling: Option<OverrulingState>,
    /// Which messages each game was read from.
    pub origins: MessagesByGame,
    /// The moves of the reply that the record has already.
    pub known: KnownMoves,
    /// Whether a reply's turn was held back for its sender. The next turn is then added only if it
    /// reliably comes from its own player.
    pub awaits_player: bool,
    /// Tags that came after the end of the current game, and so belong to the next.
    pub next_game_tags: Tags,
    /// The tags that opened a rematch, kept until they are passed to the parser.
    pub rematch_tags: Option<Tags>,
    /// How much of `TRIAL_BUDGET` has been used.
    trial_cost: usize,
}

/// The result of reading posts, in one possible order, on a copy of the game.
pub(super) struct OrderTrial {
    pub is_legal: bool,
    /// Legal, with no rematch and no turn replaced, held back or sent for another player.
    pub is_regular: bool,
    /// How many turns from the start of the game are legal.
    pub legal_turns: usize,
    /// The spellings of the turns that the posts added.
    pub added_turns: Vec<String>,
}

impl ThreadMerger {
    pub(super) fn new(thread: &Thread, overrides: &TagOverrides) -> Self {
        let mut merger = Self {
            overrides: overrides.clone(),
            ..Self::default()
        };
        merger.merged.players = KnownPlayers::of_thread(thread);
        merger.merged.history.record.tags.apply(overrides);
        merger.merged.history.replay_from_start();
        merger
    }

    /// Starts from the turns and tags of `record`, to go on with those of `reply`.
    pub(super) fn from_record(
        record: &Record,
        reply: &Thread,
        overrides: &TagOverrides,
        policy: Option<AcceptPolicy>,
    ) -> Self {
        let mut merger = Self::new(reply, overrides);
        merger.policy = policy;
        merger.base_turns = record.line.len();
        let merged = &mut merger.merged;
        merged.history = History::of_record(record, RECENT_TURNS);
        merged.closed_turns = record.line.len();
        merged.senders = policy.map(|_| Vec::new());
        merged.players.read_names(&record.tags);
        merger
    }

    pub(super) fn is_reply(&self) -> bool {
        self.policy.is_some()
    }

    pub(super) fn accepts_all(&self) -> bool {
        self.policy == Some(AcceptPolicy::All)
    }

    /// Whether these words, of this kind, are seen for the first time.
    pub(super) fn is_first_sight(&mut self, kind: &str, words: &str) -> bool {
        let mut hasher = DefaultHasher::new();
        kind.hash(&mut hasher);
        words
            .split_whitespace()
            .for_each(|word| word.hash(&mut hasher));
        self.seen.insert(hasher.finish())
    }

    /// A copy on which posts can be tried.
    pub(super) fn for_trial(&self) -> Self {
        Self {
            overrides: self.overrides.clone(),
            merged: self.merged.clone(),
            seen: self.seen.clone(),
            written_before: self.written_before.clone(),
            posts_read: self.posts_read,
            policy: self.policy,
            base_turns: self.base_turns,
            overruling: self.overruling,
            ..Self::default()
        }
    }

    /// Reads posts on a copy of the game. None once the thread has used up `TRIAL_BUDGET`.
    pub(super) fn try_posts(&mut self, posts: &[Post<'_>]) -> Option<OrderTrial> {
        let start = self.merged.history.len();
        let size = start + self.seen.len() + self.written_before.len();
        let log = &self.merged.log;
        let cost = self.trial_cost + size + log.other_moves.len() + log.unjudged_turns.len();
        self.trial_cost = (cost <= TRIAL_BUDGET).then_some(cost)?;
        let mut copy = self.for_trial();
        copy.merged.close_turns(start.saturating_sub(1));
        let before = (copy.merged.fault_count, copy.merged.irregular_count);
        posts.iter().for_each(|post| copy.merge_post(post));
        let has_rematch = !copy.earlier_games.is_empty();
        let is_abandoned = copy.merged.abandoned;
        let mut merged = copy.earlier_games.into_iter().next().unwrap_or(copy.merged);
        if !merged.abandoned {
            merged.play_waiting_move(None);
        }
        let history = &merged.history;
        let is_illegal = |&index: &usize| {
            history
                .recent(index)
                .is_some_and(|turn| turn.refusal.is_some() || turn.before.is_none())
        };
        let legal_turns = (0..history.len()).find(is_illegal).unwrap_or(history.len());
        let added = (start..history.len()).map(|index| history.written(index).spell());
        let added_turns = added.collect();
        merged.close();
        let is_legal =
            merged.history.game().is_some() && merged.fault_count == before.0 && !is_abandoned;
        Some(OrderTrial {
            is_legal,
            is_regular: is_legal && merged.irregular_count == before.1 && !has_rematch,
            legal_turns,
            added_turns,
        })
    }

    /// Merges a thread, and by their times the mails of those `others` that go on with its game.
    /// Returns for each of the others whether it does.
    pub(super) fn merge_thread(&mut self, thread: &Thread, others: &[&Thread]) -> Vec<bool> {
        thread.notes().for_each(|note| self.report_of_input(note));
        self.merged.log.subject = thread.chat_title().map(str::to_owned);
        let mut other_mails = Vec::new();
        for (index, other) in others.iter().enumerate() {
            other_mails.extend(other.mails().map(|mail| (index, mail)));
        }
        other_mails.sort_by_key(|(_, mail)| mail.time.unwrap_or(i64::MAX));
        let mut other_mails = other_mails.into_iter().peekable();
        let mut has_joined = vec![None; others.len()];
        let mut parser =
            FragmentParser::for_messages(&self.overrides, &self.merged.history.record.tags);
        // A reply's posts are put in the order in which `KnownMoves` found them.
        let mut orderer = (self.is_reply() || self.is_overruled()).then(|| self.for_trial());
        let mut messages = thread.messages().peekable();
        let mut has_begun = false;
        loop {
            let next_time = messages.peek().map(|next| next.time);
            let is_earlier = |(_, mail): &(usize, &Message)| {
                next_time.is_none_or(|next| mail.time.is_some() && mail.time < next)
            };
            if let Some((index, mail)) = other_mails.next_if(is_earlier) {
                if has_begun && has_joined[index] != Some(false) {
                    let posts = order::ordered_posts(mail, parser.fragments(mail), self);
                    has_joined[index] = has_joined[index].or_else(|| self.is_continued_by(&posts));
                    if has_joined[index] == Some(true) {
                        self.merge_message(mail, &posts);
                    }
                }
            } else if let Some(message) = messages.next() {
                let fragments = parser.fragments(&message);
                let posts =
                    order::ordered_posts(&message, fragments, orderer.as_mut().unwrap_or(self));
                self.merge_message(&message, &posts);
                has_begun = true;
            } else {
                return has_joined
                    .iter()
                    .map(|&joined| joined == Some(true))
                    .collect();
            }
            if let Some(tags) = self.rematch_tags.take() {
                parser.set_known_tags(&tags);
            }
        }
    }

    /// Reports what reading the input found. A note on its encoding or its passwords is given once.
    fn report_of_input(&mut self, found: Diagnostic) {
        let is_note = found.is(Code::EncodingGuessed) || found.is(Code::PasswordBlanked);
        if !is_note || self.is_first_sight(found.code(), "") {
            self.report_unless_settled(found);
        }
    }

    fn merge_message(&mut self, message: &Message, posts: &[Post<'_>]) {
        let faults = message.findings.iter().cloned();
        faults.for_each(|fault| self.report_of_input(fault));
        self.merge_bad_links(message, posts);
        for span in &message.struck_moves {
            self.merged
                .list(Some(span.clone()), UnplayedReason::StruckOut);
        }
        let envelope = message.envelope.as_ref();
        if envelope.is_some_and(|envelope| envelope.parent_is_missing)
            && !self.is_reply()
            && !self.is_settled_by_record()
        {
            self.report_missing_parent(posts);
        }
        for post in posts {
            self.merge_post(post);
            let fragments = post.fragments.iter();
            let headings = fragments.filter_map(|fragment| fragment.passage.heading);
            let dated = headings.filter_map(|heading| heading.stamp.unambiguous_time());
            let times = dated.filter(|_| message.time.is_none()).chain(message.time);
            times.for_each(|time| self.merged.note_time(time));
        }
        self.origins.finish_message(message);
        if self.merged.history.len() > 0 && self.merged.players.first_addressee.is_none() {
            self.merged.players.first_addressee = envelope.and_then(|mail| mail.addressee.clone());
        }
        let log = &mut self.merged.log;
        log.messages += if envelope.is_some() { 1 } else { posts.len() };
        log.subject = log.subject.take().or_else(|| subject::title(envelope?));
    }

    /// A link that cannot be read may hide the latest turn, unless it is quoted or a move follows it.
    fn merge_bad_links(&mut self, message: &Message, posts: &[Post<'_>]) {
        for link in &message.bad_links {
            let is_new = self.is_first_sight("link", link.error.message());
            match link.is_quoted {
                true if is_new => self.report_unless_settled(link.error.clone().into_warning()),
                true => {}
                false if self.is_settled_by_record() => {
                    self.report_unless_settled(link.error.clone())
                }
                false => self.merged.bad_links.push(link.error.clone()),
            }
        }
        let mut fragments = posts.iter().flat_map(|post| &post.fragments);
        if fragments.any(|one| !one.is_quoted() && !one.record.line.is_empty()) {
            for error in std::mem::take(&mut self.merged.bad_links).iter() {
                self.merged.report(error.clone().into_warning());
            }
        }
    }

    /// Reports that a mail answers a missing one, unless its first turn is numbered, is already in
    /// the history, or is a quote of a legal next turn.
    fn report_missing_parent(&mut self, posts: &[Post<'_>]) {
        let history = &self.merged.history;
        let mut fragments = posts.iter().flat_map(|post| &post.fragments);
        if let Some((first, written)) = fragments.find_map(|one| Some((one, one.first_move()?))) {
            let fits_history = first.first_round().is_some()
                || history.occurrences(written).next().is_some()
                || (first.is_quoted() && history.accepts(written));
            if !fits_history && history.len() > 0 {
                let fault = ThreadFault::AnswersMissingMessage(written.span());
                self.merged.report(fault);
            }
        }
    }

    fn merge_post(&mut self, post: &Post<'_>) {
        let moves = MoveInPost::all(&post.fragments);
        let mut remaining = &moves[..];
        let mut progress = PostProgress::default();
        let mut last_game = None;
        let claimed_after = self.merged.claim.as_ref().map(|claim| claim.made_after);
        // The tags and results of a post that a record has left behind were dealt with then.
        let is_past = self.known.goes_on_after(moves.len());
        self.posts_read += 1;
        self.is_on_page = post.message.is_page;
        if let Some(warning) = post.order_warning.as_ref().filter(|_| !is_past) {
            self.merged.report(warning.clone());
        }
        for fragment in &post.fragments {
            let is_read = !is_past
                && !matches!(
                    fragment.passage.section,
                    Section::Forwarded | Section::OutsideText
                );
            let is_whole_game = !fragment.is_quoted()
                && !fragment.record.line.is_empty()
                && (fragment.has_header() || fragment.first_round() == Some(1));
            let game_above = is_whole_game.then(|| last_game.replace(fragment)).flatten();
            if is_read && self.return_to_game_of(fragment) {
                progress = PostProgress::default();
            }
            let starts_game =
                is_read && self.starts_new_game(fragment, &progress, post, game_above);
            if starts_game {
                self.begin_next_game(fragment);
                progress = PostProgress {
                    began_game: true,
                    ..PostProgress::default()
                };
            }
            self.origins.add_fragment(
                self.merged.number,
                post.message,
                fragment,
                &self.written_before,
            );
            if is_read {
                self.merge_tags(fragment, starts_game);
            }
            if self.merged.history.len() == 0 {
                self.merged.title = pairing(&fragment.record).map(str::to_owned);
            }
            if !progress.text.continues_with(fragment) {
                progress.text = AuthorText::new(post, fragment, self.merged.history.len());
            }
            self.merge_moves(fragment, remaining, &mut progress, is_read);
            remaining = &remaining[fragment.moves.len()..];
            if is_read {
                self.merge_result(fragment, &progress.text);
                self.merge_prose_and_findings(fragment);
            }
        }
        // A claim lapses if the post plays on without renewing it.
        if let Some(claim) = &self.merged.claim
            && Some(claim.made_after) == claimed_after
            && self.merged.history.len() > claim.made_after
        {
            self.merged.close_claim(true);
        }
    }

    /// Merges a fragment's moves, and with `has_lines` its conditional lines. `remaining` has the
    /// moves, and then the post's later ones.
    fn merge_moves(
        &mut self,
        fragment: &Fragment<'_>,
        remaining: &[MoveInPost<'_>],
        progress: &mut PostProgress,
        has_lines: bool,
    ) {
        let merged = &self.merged;
        let text = &mut progress.text;
        if !fragment.moves.is_empty() {
            text.colour = merged.colour_of_sender(text);
        }
        text.is_record |=
            fragment.has_header() && fragment.record.line.len() > 1 && !fragment.is_on_page;
        if merged.history.len() == 0
            && fragment.turn_count() > 1
            && text.scope != PlayScope::AllTurns
        {
            text.scope = match merged.log.messages == 0 || text.colour.is_none() {
                true => PlayScope::AllTurns,
                false => PlayScope::Restatement,
            };
        }
        if has_lines {
            self.merge_conditional_lines(fragment, 0, progress);
        }
        for (at, sent) in fragment.moves.iter().enumerate() {
            if !self.merge_known_move(remaining[at], progress) {
                self.merge_move(&remaining[at..], progress);
            }
            if has_lines && sent.is_turn_of_passage {
                self.merge_conditional_lines(fragment, sent.turns_before + 1, progress);
            }
        }
    }

    /// Keeps a fragment's prose, and those of its diagnostics that do not belong to a turn. What is
    /// quoted again counts once.
    fn merge_prose_and_findings(&mut self, fragment: &Fragment<'_>) {
        let is_new = |merger: &mut Self, kind: &str, span: Option<&InputSpan>| {
            merger.is_first_sight(kind, span.map_or("", InputSpan::text)) || !fragment.is_quoted()
        };
        if fragment.passage.section != Section::Subject {
            for line in fragment.record.prose() {
                if is_new(self, "prose", Some(&line)) {
                    self.merged.note_prose(line);
                }
            }
        }
        for found in fragment.record.findings.iter() {
            if !belongs_to_turn(found) && is_new(self, found.code(), found.span()) {
                self.report_unless_settled(found.clone());
            }
        }
    }
}
