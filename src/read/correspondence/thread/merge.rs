//! Merges a thread's posts, one by one, into its games.

use super::author_text::{AuthorText, PostProgress};
use super::fragments::Fragment;
use super::history_entry::HistoryEntry;
use super::matching::HistoryCursor;
use super::merged_game::MergedGame;
use super::players::KnownPlayers;
use super::posted_turn::{PostedTurn, belongs_to_turn};
use super::posts::Post;
use super::subject;
use crate::ccn::diagnostic::wording::thread::ThreadFault;
use crate::ccn::diagnostic::{InputSpan, Severity};
use crate::ccn::record::{Record, TagOverrides, Tags};
use crate::read::correspondence::message::{Message, Section};
use crate::text::join;
use std::collections::HashSet;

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
    /// The thread's games before the current one.
    pub earlier_games: Vec<MergedGame>,
    /// The tags, prose and diagnostics seen so far, so that they are ignored when they are quoted.
    pub seen: HashSet<String>,
    /// None unless a reply is being added to an existing record.
    pub policy: Option<AcceptPolicy>,
    /// How many turns that record has. The reply may not replace any of them.
    pub base_turns: usize,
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
    pub(super) fn new(messages: &[Message], overrides: &TagOverrides) -> Self {
        let mut merged = MergedGame::new(KnownPlayers::of_thread(messages));
        merged.history.record.tags.apply(overrides);
        Self {
            overrides: overrides.clone(),
            merged,
            ..Self::default()
        }
    }

    /// Starts from the turns and tags of `record`, to add `reply` to it.
    pub(super) fn from_record(
        record: &Record,
        reply: &[Message],
        overrides: &TagOverrides,
        policy: AcceptPolicy,
    ) -> Self {
        let mut merger = Self::new(reply, overrides);
        merger.policy = Some(policy);
        merger.base_turns = record.line.len();
        let history = &mut merger.merged.history;
        history.record.tags = record.tags.clone();
        history.record.line = record.line.clone();
        history.entries = vec![HistoryEntry::default(); merger.base_turns];
        history.replay_from_start();
        merger.merged.players.read_names(&record.tags);
        merger
    }

    pub(super) fn finish(mut self) -> Vec<MergedGame> {
        self.merged.close_claim(false);
        self.merged.warn_of_ambiguous_numbering(self.base_turns);
        self.earlier_games.push(self.merged);
        self.earlier_games
    }

    pub(super) fn is_reply(&self) -> bool {
        self.policy.is_some()
    }

    pub(super) fn accepts_all(&self) -> bool {
        self.policy == Some(AcceptPolicy::All)
    }

    /// Reads posts on a copy of the game. None once the thread has used up `TRIAL_BUDGET`.
    pub(super) fn try_posts(&mut self, posts: &[Post<'_>]) -> Option<OrderTrial> {
        let start = self.merged.history.len();
        let cost = self.trial_cost + start + self.seen.len();
        self.trial_cost = (cost <= TRIAL_BUDGET).then_some(cost)?;
        let mut copy = Self {
            overrides: self.overrides.clone(),
            merged: self.merged.clone(),
            seen: self.seen.clone(),
            policy: self.policy,
            base_turns: self.base_turns,
            ..Self::default()
        };
        posts.iter().for_each(|post| copy.merge_post(post, None));
        let merged = copy.earlier_games.first().unwrap_or(&copy.merged);
        let history = &merged.history;
        let has_new_error = merged.error_count != self.merged.error_count;
        let is_legal = history.game().is_some() && !has_new_error && !copy.merged.abandoned;
        let has_new_irregular = merged.irregular_count != self.merged.irregular_count;
        let is_legal_turn =
            |entry: &&HistoryEntry| entry.before.is_some() && entry.refusal.is_none();
        Some(OrderTrial {
            is_legal,
            is_regular: is_legal && !has_new_irregular && copy.earlier_games.is_empty(),
            legal_turns: history.entries.iter().take_while(is_legal_turn).count(),
            added_turns: (start..history.len())
                .map(|index| history.written(index).spell())
                .collect(),
        })
    }

    pub(super) fn merge_message(&mut self, message: &Message, posts: &[Post<'_>]) {
        self.report_read_faults(message);
        let envelope = message.envelope.as_ref();
        if envelope.is_some_and(|envelope| envelope.parent_is_missing) {
            self.report_missing_parent(posts);
        }
        for post in posts {
            self.merge_post(post, None);
            let fragments = post.fragments.iter();
            let headings = fragments.filter_map(|fragment| fragment.passage.heading);
            let dated = headings.filter_map(|heading| heading.stamp.unambiguous_time());
            let times = dated.filter(|_| message.time.is_none()).chain(message.time);
            times.for_each(|time| self.merged.note_time(time));
        }
        let log = &mut self.merged.log;
        log.messages += if envelope.is_some() { 1 } else { posts.len() };
        log.subject = log.subject.take().or_else(|| subject::title(message));
    }

    pub(super) fn report_read_faults(&mut self, message: &Message) {
        let faults = message.findings.iter().cloned();
        faults.for_each(|fault| self.merged.report(fault));
    }

    /// Reports that a mail answers a missing one, unless its first turn is numbered, is already in
    /// the history, or is a quote of a legal next turn.
    fn report_missing_parent(&mut self, posts: &[Post<'_>]) {
        let history = &self.merged.history;
        let mut fragments = posts.iter().flat_map(|post| &post.fragments);
        if let Some(first) = fragments.find(|fragment| fragment.has_turns()) {
            let written = first.written(0);
            let fits_history = first.first_round().is_some()
                || history.occurrences(written).next().is_some()
                || (first.is_quoted() && history.accepts(written));
            if !fits_history && history.len() > 0 {
                let fault = ThreadFault::AnswersMissingMessage(written.span());
                self.merged.report(fault);
            }
        }
    }

    /// Merges one post. `own_turn_index` is the index of its first unquoted turn, if the history is
    /// known to have that turn already.
    pub(super) fn merge_post(&mut self, post: &Post<'_>, own_turn_index: Option<usize>) {
        let posted_turns = PostedTurn::all(&post.fragments);
        let mut progress = PostProgress::default();
        let mut remaining = &posted_turns[..];
        let mut games_sent = None;
        let claimed_after = self.merged.claim.as_ref().map(|claim| claim.made_after);
        if let Some(warning) = &post.order_warning {
            self.merged.report(warning.clone());
        }
        let mut own_cursor = own_turn_index.map(|next| HistoryCursor { next, age: 0 });
        for fragment in &post.fragments {
            // A mail may send several whole games, one under another or each in a file.
            let is_whole_game = post.message.envelope.is_some()
                && fragment.has_own_turns()
                && (fragment.has_header() || fragment.first_round() == Some(1));
            let section = fragment.passage.section;
            let is_another = is_whole_game && games_sent.replace(section) == Some(section);
            let starts_game = self.starts_new_game(fragment, &progress, is_another);
            if starts_game {
                self.begin_next_game(fragment);
                progress = PostProgress {
                    began_game: true,
                    ..PostProgress::default()
                };
            }
            self.merge_tags(fragment, starts_game);
            if !progress.text.continues_with(fragment) {
                self.finish_text(&progress.text);
                progress.text = AuthorText::new(post, fragment, self.merged.history.len());
            }
            if fragment.has_own_turns() {
                progress.cursor = own_cursor.take().or(progress.cursor);
            }
            self.merge_turns(fragment, remaining, &mut progress);
            remaining = &remaining[fragment.turn_count()..];
            self.merge_result(fragment, &progress.text);
            self.merge_prose_and_findings(fragment, &progress.text);
        }
        self.finish_text(&progress.text);
        // A claim lapses if the post plays on without renewing it.
        if let Some(claim) = &self.merged.claim
            && Some(claim.made_after) == claimed_after
            && self.merged.history.len() > claim.made_after
        {
            self.merged.close_claim(true);
        }
    }

    /// Keeps a fragment's prose, and those of its diagnostics that do not belong to a turn.
    fn merge_prose_and_findings(&mut self, fragment: &Fragment<'_>, text: &AuthorText) {
        let mut is_new = |what: &str, span: Option<&InputSpan>| {
            let written = span.map_or("", InputSpan::text);
            let words = join(written.split_whitespace(), " ");
            self.seen.insert(format!("{what} {words}")) || !fragment.is_quoted()
        };
        if fragment.passage.section != Section::Subject {
            let mut prose = fragment.record.prose();
            prose.retain(|span| is_new("prose", Some(span)));
            self.merged.log.prose.extend(prose);
        }
        let findings = fragment.record.findings.iter();
        let others: Vec<_> = findings
            .filter(|found| !belongs_to_turn(found) && is_new(found.code(), found.span()))
            .cloned()
            .collect();
        let could_be_the_move = self.is_reply()
            && !text.is_quoted()
            && !text.gave_own_turn
            && self.merged.history.len() == text.start_index;
        for found in others {
            if could_be_the_move && found.severity() == Severity::Warning {
                self.merged.offer_mentioned_moves(found);
            } else {
                self.merged.report(found);
            }
        }
    }
}
