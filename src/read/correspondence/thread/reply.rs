//! Adds a reply's new turns to an existing record, for `move --from`.

use super::fragments::{Fragment, FragmentParser};
use super::history_entry::{HistoryEntry, TurnSource};
use super::merge::{AcceptPolicy, ThreadMerger};
use super::merged_game::{HeldBack, HowToAccept, MergedGame};
use super::posts::Post;
use super::result_claims::ending_tags;
use super::{known_turns, order};
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::diagnostic::wording::thread::{HeldBackReason, ThreadFault};
use crate::ccn::record::{Record, TagOverrides};
use crate::read::correspondence::message::Message;

/// Who sent a new turn.
pub(crate) enum TurnSender {
    Named(String),
    /// Someone else's message says that this person sent it, as in a quote.
    Reported(String),
    /// The turn is the prepared answer in a conditional line.
    Prepared,
    Unknown,
}

/// The result of adding a reply to a record.
pub(crate) struct MergedReply {
    /// The record with what the reply adds. Its findings are those of the reply.
    pub record: Record,
    /// One for each new turn.
    pub senders: Vec<TurnSender>,
    /// The warning for each thing that was held back, and how to accept it if that is possible.
    pub held_back: Vec<(Diagnostic, Option<HowToAccept>)>,
}

fn reply_posts<'a>(
    record: &Record,
    reply: &'a [Message],
    merger: &mut ThreadMerger,
) -> Vec<Post<'a>> {
    let mut parser = FragmentParser::new(&merger.overrides);
    parser.set_known_tags(&record.tags);
    let posts_of = |message| order::ordered_posts(message, parser.fragments(message), merger);
    reply.iter().flat_map(posts_of).collect()
}

/// The threads that match a record best, first by the players' names and then by the turns. Threads
/// with no turns are left out.
pub(crate) fn best_matching_threads<'t>(
    record: &Record,
    threads: &'t [Vec<Message>],
    overrides: &TagOverrides,
) -> Vec<&'t [Message]> {
    let fit = |thread: &'t Vec<Message>| {
        let mut merger =
            ThreadMerger::from_record(record, thread, overrides, AcceptPolicy::Certain);
        let posts = reply_posts(record, thread, &mut merger);
        let history = &merger.merged.history;
        let names = merger.merged.players.named.len();
        let known = known_turns::find(history, &posts);
        let reaches_end = known_turns::reaches_last_round(history, &known);
        let mut fragments = posts.iter().flat_map(|post| &post.fragments);
        let has_turns = fragments.any(Fragment::has_turns);
        // A single name, or turns that stop before the last round, may be shared with another game,
        // and so count for nothing.
        let fit = (
            if names > 1 { names } else { 0 },
            if reaches_end { known.len() } else { 0 },
        );
        has_turns.then_some((fit, &thread[..]))
    };
    let fits: Vec<_> = threads.iter().filter_map(fit).collect();
    let best = fits.iter().map(|&(fit, _)| fit).max();
    let best_fits = fits.into_iter().filter(|&(fit, _)| Some(fit) == best);
    best_fits.map(|(_, thread)| thread).collect()
}

pub(crate) fn merge_reply(
    record: &Record,
    reply: &[Message],
    overrides: &TagOverrides,
    policy: AcceptPolicy,
) -> MergedReply {
    let mut merger = ThreadMerger::from_record(record, reply, overrides, policy);
    let posts = reply_posts(record, reply, &mut merger);
    for message in reply {
        merger.report_read_faults(message);
    }
    let known = match posts.len() {
        0 | 1 => Vec::new(),
        _ => known_turns::find(&merger.merged.history, &posts),
    };
    merger.merged.compare_with_known(&posts, &known);
    // The last post that the record has is read again, since part of it may have been held back.
    let first = known.last().map_or(0, |last| last.post_index);
    let mut own_turn_index = known
        .iter()
        .find(|found| found.post_index == first && found.index_in_post == 0)
        .map(|found| found.history_index);
    for post in &posts[first..] {
        if post.fragments.iter().any(Fragment::has_own_turns) {
            let latest_first = merger.merged.held_back.iter_mut().rev();
            let current = latest_first.take_while(|held| !held.is_outdated);
            current.for_each(|held| held.is_outdated = true);
        }
        merger.merge_post(post, own_turn_index.take());
    }
    let mut games = merger.finish();
    let has_rematch = games.len() > 1;
    let mut merged = games.swap_remove(0);
    if has_rematch {
        merged.report(ThreadFault::AnotherGame);
    }
    if policy == AcceptPolicy::Certain {
        merged.hold_back_uncertain_turns(record.line.len());
    }
    let mut merged_reply = merged.into_merged_reply(record);
    // Something that was held back before a turn that was then added has no `HowToAccept` yet.
    // Merge the reply again with `AcceptPolicy::All`, to see whether that would add more.
    let new = &merged_reply.record;
    let held_back = &mut merged_reply.held_back;
    if policy == AcceptPolicy::Certain
        && !new.findings.has_errors()
        && !held_back.is_empty()
        && held_back.iter().all(|(_, how)| how.is_none())
    {
        let all = merge_reply(new, reply, overrides, AcceptPolicy::All).record;
        let adds_more = all.line.len() > new.line.len() && all.replay().is_valid();
        held_back[0].1 = adds_more.then_some(HowToAccept::All);
    }
    merged_reply
}

impl MergedGame {
    /// Takes back the first uncertain new turn, and all after it. A turn is uncertain if it may be
    /// talk, if its message gives another move too, or if someone other than its player sent it.
    fn hold_back_uncertain_turns(&mut self, base_turns: usize) {
        let why_uncertain = |entry: &HistoryEntry| match entry.source {
            _ if entry.is_doubtful() => Some(HeldBackReason::RunsIntoSentence),
            _ if !entry.alternatives.is_empty() => Some(HeldBackReason::TwoMovesForOneTurn),
            TurnSource::OtherSender => {
                Some(HeldBackReason::SentBy(entry.author.name_or_id()?.into()))
            }
            _ => None,
        };
        let mut new = self.history.entries.iter().enumerate().skip(base_turns);
        let uncertain = new.find_map(|(index, entry)| Some((index, why_uncertain(entry)?)));
        let Some((index, why)) = uncertain else {
            return;
        };
        // Diagnostics about later turns depend on that turn, so drop them.
        let is_earlier = |found: &&Diagnostic| found.turn() <= Some(index + 1);
        let findings = &mut self.history.record.findings;
        let all = std::mem::take(findings);
        findings.extend(all.iter().filter(is_earlier).cloned());
        self.held_back.retain(|held| held.after <= index);
        self.abandoned = true;
        let alternatives = std::mem::take(&mut self.history.entries[index].alternatives);
        self.hold_back_from(index, why);
        for turn in alternatives {
            self.offer_move(turn, HeldBackReason::TwoMovesForOneTurn);
        }
    }

    fn into_merged_reply(mut self, old: &Record) -> MergedReply {
        let new = self.history.entries.iter().skip(old.line.len());
        let senders = new.map(|entry| match entry.author.name_or_id().map(str::to_owned) {
            _ if entry.source == TurnSource::ConditionalLine => TurnSender::Prepared,
            Some(name) if entry.is_author_reliable => TurnSender::Named(name),
            Some(name) => TurnSender::Reported(name),
            None => TurnSender::Unknown,
        });
        let senders = senders.collect();
        let turns = self.history.len();
        let is_open = |held: &mut HeldBack| {
            !held.is_outdated || (held.after == turns && held.how_to_accept.is_some())
        };
        let mut held_back = Vec::new();
        for held in self.held_back.extract_if(.., is_open) {
            let how_to_accept = held.how_to_accept.filter(|_| held.after == turns);
            held_back.push((held.warning, how_to_accept));
        }
        let is_complete = !self.abandoned;
        let mut record = self.into_record();
        record.thread = None;
        let new_tags = std::mem::replace(&mut record.tags, old.tags.clone());
        if is_complete {
            for tag in ending_tags(&new_tags) {
                record.tags.set(tag);
            }
        }
        MergedReply {
            record,
            senders,
            held_back,
        }
    }
}
