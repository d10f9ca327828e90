//! Merges a thread's posts, one by one, into its games.

use super::author_text::{AuthorText, PostProgress};
use super::fragments::Fragment;
use super::history_entry::HistoryEntry;
use super::matching::HistoryCursor;
use super::merged_game::MergedGame;
use super::players::KnownPlayers;
use super::posted_turn::{PostedTurn, belongs_to_turn};
use super::posts::Post;
use super::{subject, tags};
use crate::ccn::diagnostic::wording::thread::ThreadFault;
use crate::ccn::diagnostic::{InputSpan, Severity};
use crate::ccn::record::{Record, TagKey, TagOverrides, Tags};
use crate::read::correspondence::message::{Message, Section};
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

/// The existing record that `move --from` adds a reply to.
#[derive(Clone, Copy)]
pub(super) struct BaseRecord {
    /// How many turns the record has. The reply may not replace any of them.
    pub turn_count: usize,
    pub policy: AcceptPolicy,
}

/// The state of a merge. Other files of this folder add methods for turns, results and rematches.
pub(super) struct ThreadMerger<'a> {
    pub overrides: &'a TagOverrides,
    /// The current game.
    pub merged: MergedGame,
    /// The thread's games before the current one.
    pub earlier_games: Vec<MergedGame>,
    /// The tags, prose and diagnostics seen so far, so that they are ignored when they are quoted.
    pub seen: HashSet<String>,
    /// None unless a reply is being added to an existing record.
    pub base: Option<BaseRecord>,
    /// Tags that came after the end of the current game, and so belong to the next.
    pub next_game_tags: Tags,
    /// The tags that opened a rematch, kept until they are passed to the parser.
    pub rematch_tags: Option<Tags>,
    trial_budget: usize,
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

impl<'a> ThreadMerger<'a> {
    pub(super) fn new(messages: &[Message], overrides: &'a TagOverrides) -> Self {
        let mut merged = MergedGame::new(KnownPlayers::of_thread(messages));
        merged.history.record.tags.apply(overrides);
        Self::from_game(merged, overrides)
    }

    fn from_game(merged: MergedGame, overrides: &'a TagOverrides) -> Self {
        Self {
            overrides,
            merged,
            earlier_games: Vec::new(),
            seen: HashSet::new(),
            base: None,
            next_game_tags: Tags::default(),
            rematch_tags: None,
            trial_budget: TRIAL_BUDGET,
        }
    }

    /// Starts from the turns and tags of `record`, to add `reply` to it.
    pub(super) fn from_record(
        record: &Record,
        reply: &[Message],
        overrides: &'a TagOverrides,
        policy: AcceptPolicy,
    ) -> Self {
        let mut merger = Self::new(reply, overrides);
        let turns = record.line.len();
        merger.base = Some(BaseRecord {
            turn_count: turns,
            policy,
        });
        let history = &mut merger.merged.history;
        history.record.tags = record.tags.clone();
        history.record.line = record.line.clone();
        history.entries.resize_with(turns, HistoryEntry::default);
        history.replay_from_start();
        merger.merged.players.read_names(&record.tags);
        merger
    }

    pub(super) fn finish(mut self) -> Vec<MergedGame> {
        self.merged.close_claim(false);
        self.merged
            .warn_of_ambiguous_numbering(self.base.map_or(0, |base| base.turn_count));
        self.earlier_games.push(self.merged);
        self.earlier_games
    }

    pub(super) fn take_rematch_tags(&mut self) -> Option<Tags> {
        self.rematch_tags.take()
    }

    /// Reads posts on a copy of the game. None once the thread has used up `TRIAL_BUDGET`.
    pub(super) fn try_posts(&mut self, posts: &[Post<'_>]) -> Option<OrderTrial> {
        let start = self.merged.history.len();
        let faults = self.merged.error_and_irregular_counts();
        self.trial_budget = self.trial_budget.checked_sub(start + self.seen.len())?;
        let mut copy = ThreadMerger {
            seen: self.seen.clone(),
            base: self.base,
            ..ThreadMerger::from_game(self.merged.clone(), self.overrides)
        };
        posts.iter().for_each(|post| copy.merge_post(post, None));
        let merged = copy.earlier_games.first().unwrap_or(&copy.merged);
        let history = &merged.history;
        let now = merged.error_and_irregular_counts();
        let is_legal = history.game().is_some() && now[0] == faults[0] && !copy.merged.abandoned;
        let is_legal_turn =
            |entry: &&HistoryEntry| entry.before.is_some() && entry.refusal.is_none();
        Some(OrderTrial {
            is_legal,
            is_regular: is_legal && now == faults && copy.earlier_games.is_empty(),
            legal_turns: history.entries.iter().take_while(is_legal_turn).count(),
            added_turns: (start..history.len())
                .map(|index| history.written(index).spell())
                .collect(),
        })
    }

    pub(super) fn merge_message(&mut self, message: &Message, posts: &[Post<'_>]) {
        self.report_read_faults(message);
        if message
            .envelope
            .as_ref()
            .is_some_and(|envelope| envelope.parent_is_missing)
        {
            self.report_missing_parent(posts.iter().flat_map(|post| &post.fragments));
        }
        for post in posts {
            self.merge_post(post, None);
            let headings = post
                .fragments
                .iter()
                .filter_map(|fragment| fragment.passage.heading);
            let dated = headings.filter_map(|heading| heading.stamp.unambiguous_time());
            let times = dated.filter(|_| message.time.is_none()).chain(message.time);
            times.for_each(|time| self.merged.note_time(time));
        }
        let log = &mut self.merged.log;
        log.messages += if message.envelope.is_some() {
            1
        } else {
            posts.len()
        };
        log.subject = log.subject.take().or_else(|| subject::title(message));
    }

    pub(super) fn report_read_faults(&mut self, message: &Message) {
        let faults = message.findings.iter().cloned();
        faults.for_each(|fault| self.merged.report(fault));
    }

    /// Reports that a mail answers a missing one, unless its first turn is numbered, is already in
    /// the history, or is a quote of a legal next turn.
    fn report_missing_parent<'f>(&mut self, mut fragments: impl Iterator<Item = &'f Fragment<'f>>) {
        let history = &self.merged.history;
        if let Some(first) = fragments.find(|fragment| fragment.has_turns()) {
            let written = first.written(0);
            let fits_history = first.first_round().is_some()
                || history.occurrences(written).next().is_some()
                || (first.is_quoted() && history.accepts(written));
            if !fits_history && history.len() > 0 {
                self.merged
                    .report(ThreadFault::AnswersMissingMessage(written.span()));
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
        let claim = self.merged.claim.as_ref().map(|claim| claim.made_after);
        post.order_warning
            .iter()
            .for_each(|warning| self.merged.report(warning.clone()));
        let mut own_turn_index = own_turn_index.map(|next| HistoryCursor { next, age: 0 });
        for fragment in &post.fragments {
            // A mail may send several whole games, one under another or each in a file.
            let is_whole_game = post.message.envelope.is_some()
                && !fragment.is_quoted()
                && (fragment.has_header() || fragment.first_round() == Some(1))
                && fragment.has_turns();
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
            if !fragment.is_quoted() && fragment.has_turns() {
                progress.cursor = own_turn_index.take().or(progress.cursor);
            }
            self.merge_turns(fragment, remaining, &mut progress);
            remaining = &remaining[fragment.turn_count()..];
            self.merge_result(fragment, &progress.text);
            self.merge_prose_and_findings(fragment, &progress.text);
        }
        self.finish_text(&progress.text);
        if self.merged.has_claim_lapsed(claim) {
            self.merged.close_claim(true);
        }
    }

    /// Adds a fragment's tags to the game, except `Result` and `Termination`.
    fn merge_tags(&mut self, fragment: &Fragment<'_>, starts_game: bool) {
        let mut has_names = false;
        for tag in fragment
            .record
            .tags
            .iter()
            .filter(|tag| !tag.key.is_about_ending())
        {
            let value = tag.canonical().unwrap_or_else(|| tag.value.clone());
            let is_new = self.seen.insert(format!("[{} {value}", tag.name()));
            if fragment.is_quoted() && !is_new && !starts_game {
                continue;
            }
            let history = &mut self.merged.history;
            let is_existing_record = self.base.is_some();
            if history.is_finished() && !fragment.has_turns() && !tag.is_unbracketed {
                self.next_game_tags.set(tag.clone());
            } else if let Some(found) =
                tags::add_tag(history, tag, self.overrides, is_existing_record)
            {
                self.merged.report(found);
            }
            has_names |= matches!(tag.key, TagKey::Name(_) | TagKey::Sets);
        }
        if has_names {
            self.merged
                .players
                .read_names(&self.merged.history.record.tags);
        }
    }

    /// Keeps a fragment's prose, and those of its diagnostics that do not belong to a turn.
    fn merge_prose_and_findings(&mut self, fragment: &Fragment<'_>, text: &AuthorText) {
        let mut is_new = |what: &str, span: Option<&InputSpan>| {
            let words: Vec<&str> = span
                .iter()
                .flat_map(|span| span.text().split_whitespace())
                .collect();
            self.seen.insert(format!("{what} {}", words.join(" "))) || !fragment.is_quoted()
        };
        if fragment.passage.section != Section::Subject {
            let prose = fragment.record.prose().into_iter();
            self.merged
                .log
                .prose
                .extend(prose.filter(|span| is_new("prose", Some(span))));
        }
        let others = fragment
            .record
            .findings
            .iter()
            .filter(|found| !belongs_to_turn(found));
        let others: Vec<_> = others
            .filter(|found| is_new(found.code(), found.span()))
            .cloned()
            .collect();
        let could_be_the_move = self.base.is_some()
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
