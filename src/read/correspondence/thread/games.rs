//! The games of all the threads of one input, each under the record that overrules it, if there is one.

use super::Thread;
use super::merge::ThreadMerger;
use super::origins::{GameMessages, RECORDS_CAN_OVERRULE};
use super::other_subjects::UnplacedThreads;
use crate::ccn::diagnostic::{Code, Diagnostic, Severity};
use crate::ccn::notation::is_edited;
use crate::ccn::record::{Record, TagOverrides};
use crate::ccn::replay::compare::rules_of;
use crate::ccn::replay::rename;
use std::collections::{HashMap, HashSet, VecDeque};

/// Records by their `ThreadId`, each with the name of its file.
pub(crate) type OverrulingRecords = HashMap<String, (String, Record)>;

/// A game, and where it was read from.
struct GameWithMessages {
    record: Record,
    origin: GameMessages,
}

impl GameWithMessages {
    fn ids(&self) -> &[String] {
        self.record.thread.as_ref().map_or(&[], |log| &log.ids)
    }
}

/// The threads of an input, and their games as far as they have been read.
struct GamesOfThreads<'a> {
    threads: &'a [Thread],
    overrides: &'a TagOverrides,
    keeps_messages: bool,
    /// For each thread, its first game and any rematches; the last may hold no game. A thread that
    /// has joined another has none.
    games: Vec<Vec<GameWithMessages>>,
    unplaced: UnplacedThreads<'a>,
}

impl<'a> GamesOfThreads<'a> {
    /// A thread whose moves start no game joins one whose game they continue.
    fn read(threads: &'a [Thread], overrides: &'a TagOverrides, keeps_messages: bool) -> Self {
        let read = |thread, others: &[&Thread]| {
            let mut merger = ThreadMerger::new(thread, overrides);
            merger.origins.keeps_messages = keeps_messages;
            merge_games(merger, thread, others)
        };
        let games: Vec<_> = threads.iter().map(|thread| read(thread, &[]).0).collect();
        let first_games = games.iter().map(|games| &games[0].record);
        let mut all = Self {
            threads,
            overrides,
            keeps_messages,
            unplaced: UnplacedThreads::new(threads, first_games),
            games,
        };
        for (index, thread) in threads.iter().enumerate() {
            let has_turns = |game: &GameWithMessages| game.record.replay().turns() > 0;
            if !all.continuations(index).is_empty()
                && all.games[index].first().is_some_and(has_turns)
            {
                all.games[index] = all.with_continuations(index, |others| read(thread, others));
            }
        }
        all
    }

    /// The indices of the threads that may go on with a game of the one at `index`.
    fn continuations(&self, index: usize) -> Vec<usize> {
        let mut near = self.unplaced.near(&self.threads[index]);
        near.retain(|&other| other != index && !self.games[other].is_empty());
        near
    }

    /// Calls `read` with those threads, and drops the games of the ones that have joined.
    fn with_continuations(
        &mut self,
        index: usize,
        read: impl FnOnce(&[&Thread]) -> (Vec<GameWithMessages>, Vec<bool>),
    ) -> Vec<GameWithMessages> {
        let tried = self.continuations(index);
        let (mut games, joined) = read(&Vec::from_iter(
            tried.iter().map(|&other| &self.threads[other]),
        ));
        for (other, _) in tried.into_iter().zip(joined).filter(|pair| pair.1) {
            let parts = std::mem::take(&mut self.games[other]);
            let ids = parts.iter().filter_map(|part| part.ids().first().cloned());
            games[0]
                .record
                .thread
                .get_or_insert_default()
                .joined_ids
                .extend(ids);
        }
        games
    }

    /// Reads again each game that a record names. An id is first that of the game which it begins.
    fn apply(&mut self, records: &OverrulingRecords) {
        let first_ids = self
            .games
            .iter()
            .flatten()
            .filter_map(|game| game.ids().first());
        let mut taken: HashSet<String> = first_ids.cloned().collect();
        for index in 0..self.threads.len() {
            let mut waiting = VecDeque::from(std::mem::take(&mut self.games[index]));
            while let Some(game) = waiting.pop_front() {
                let ids = game.ids().iter().enumerate();
                let mut named = ids.filter(|(_, id)| records.contains_key(*id));
                let id = named.find(|&(at, id)| taken.insert(id.clone()) || at == 0);
                let Some((file, record)) = id.map(|(_, id)| &records[id]) else {
                    self.games[index].push(game);
                    continue;
                };
                let mut games = self.overrule(index, game, record).into_iter();
                self.games[index].extend(games.next().map(|mut overruled| {
                    overruled.record.thread.get_or_insert_default().overruled_by =
                        Some(file.clone());
                    overruled
                }));
                games.rev().for_each(|rematch| waiting.push_front(rematch));
            }
        }
    }

    /// The game under its record, and then any rematch that only shows once the record has ended it.
    fn overrule(
        &mut self,
        index: usize,
        mut game: GameWithMessages,
        record: &Record,
    ) -> Vec<GameWithMessages> {
        if is_outdated(record, &game.record) {
            for tag in record.tags.iter().filter(|tag| tag.key.is_free_text()) {
                game.record.tags.set(tag.clone());
            }
            return vec![game];
        }
        let mut thread = game.record.thread.take();
        if !record.replay().is_valid() {
            // The fault is the record's, so nothing is to be taken from the thread.
            thread.iter_mut().for_each(|log| log.ids.clear());
            game.record = Record {
                thread,
                ..record.clone()
            };
            return vec![game];
        }
        // A record that has been converted may name holes otherwise than its thread does.
        let coords = game.record.tags.coords().unwrap_or_default();
        let is_converted =
            record.tags.coords().unwrap_or_default() != coords && game.record.replay().turns() > 0;
        let renamed = is_converted.then(|| rename(record, coords).ok()).flatten();
        let mut merger =
            game.origin
                .merger_under(renamed.as_ref().unwrap_or(record), self.overrides, None);
        merger.origins.keeps_messages = self.keeps_messages;
        let read = |others: &[&Thread]| merge_games(merger, &game.origin.thread, others);
        let mut games = self.with_continuations(index, read);
        let overruled = &mut games[0].record;
        let warnings = warnings_about_copied_turns(&game.record, overruled);
        overruled.findings.extend(warnings);
        overruled.findings.append(record.findings.clone());
        overruled.mentions.clone_from(&record.mentions);
        if let Some((log, first_reading)) = overruled.thread.as_mut().zip(thread) {
            log.messages = log.messages.max(first_reading.messages);
            log.joined_ids.extend(first_reading.joined_ids);
            (log.ids, log.subject) = (first_reading.ids, first_reading.subject);
        }
        games
    }
}

/// Whether a record is only an earlier copy of its thread, which has since changed: a player has
/// corrected a turn, or the mail with the rules has turned up.
fn is_outdated(record: &Record, thread: &Record) -> bool {
    let differs = |index| record.line.ends_at(index) != thread.line.ends_at(index);
    let shared = record.line.len().min(thread.replay().turns());
    let has_changed = (0..shared).any(differs) || rules_of(record) != rules_of(thread);
    has_changed && !is_edited(record)
}

/// The thread's warnings about turns that its record has only copied, and that reading under the record has not given again.
fn warnings_about_copied_turns(alone: &Record, overruled: &Record) -> Vec<Diagnostic> {
    let is_shared = |&index: &usize| alone.line.ends_at(index) == overruled.line.ends_at(index);
    let outcome = alone.replay();
    let mut shared = (0..outcome.turns()).take_while(is_shared).count();
    // A move that was taken for a second try at one of the last turns may be a later turn after all.
    if shared < alone.line.len().max(overruled.line.len()) {
        shared = shared.saturating_sub(outcome.game().map_or(0, |game| game.players().count()));
    }
    let is_new = |found: &Diagnostic| {
        let mut again = overruled.findings.iter();
        !again.any(|other| {
            other.message() == found.message()
                || (other.is(Code::Overruled) && other.subject_turn() == found.subject_turn())
        })
    };
    let warnings = alone
        .findings
        .iter()
        .filter(|found| found.severity() == Severity::Warning);
    warnings
        .filter(|found| found.turn() <= Some(shared) && is_new(found))
        .cloned()
        .collect()
}

/// The games of one thread. Then, for each of the `others`, whether it has joined the thread.
fn merge_games(
    mut merger: ThreadMerger,
    thread: &Thread,
    others: &[&Thread],
) -> (Vec<GameWithMessages>, Vec<bool>) {
    let joined = merger.merge_thread(thread, others);
    let dropped: usize = thread.chats().map(|chat| chat.dropped_messages).sum();
    merger.merged.log.messages += dropped;
    merger.merged.log.prose_lines += dropped;
    let origins = std::mem::take(&mut merger.origins);
    let games = merger.into_games();
    let origins = origins.finish(thread, games.len());
    let games = games
        .into_iter()
        .zip(origins)
        .map(|(mut game, (origin, ids))| {
            game.settle_last_turn();
            game.close();
            game.log.ids = ids;
            let record = game.into_record();
            GameWithMessages { record, origin }
        });
    (games.collect(), joined)
}

pub(crate) fn games_of_threads(
    threads: &[Thread],
    overrides: &TagOverrides,
    records: &OverrulingRecords,
) -> Vec<Record> {
    let mut all = GamesOfThreads::read(threads, overrides, !records.is_empty());
    if RECORDS_CAN_OVERRULE {
        all.apply(records);
    }
    all.games
        .into_iter()
        .flatten()
        .map(|game| game.record)
        .collect()
}

/// The messages of the game that a record's `ThreadId` names, and the threads that may go on with it.
pub(super) fn game_of_record<'a>(
    record: &Record,
    threads: &'a [Thread],
    overrides: &'a TagOverrides,
) -> Option<(GameMessages, Vec<&'a Thread>)> {
    let id = record.tags.thread_id().filter(|_| RECORDS_CAN_OVERRULE)?;
    let mut all = GamesOfThreads::read(threads, overrides, true);
    let found = all.games.iter().enumerate().flat_map(|(index, games)| {
        let rank = |game: &GameWithMessages| game.ids().iter().position(|own| own == id);
        (0..games.len()).filter_map(move |number| Some((rank(&games[number])?, index, number)))
    });
    let (_, index, number) = found.min()?;
    let others = all
        .continuations(index)
        .into_iter()
        .map(|other| &threads[other]);
    Some((
        all.games[index].swap_remove(number).origin,
        others.collect(),
    ))
}
