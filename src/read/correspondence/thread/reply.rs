//! Adding a reply to a record.

use super::entry::Warrant;
use super::fragments::Parser;
use super::merge::{Merger, Trust};
use super::posts::Post;
use super::scoresheet::{HeldBack, Remedy, Scoresheet};
use super::{catch_up, order};
use crate::ccn::diagnostic::wording::thread::{ThreadFault, Withheld};
use crate::ccn::diagnostic::{Diagnostic, Findings};
use crate::ccn::record::{Overrides, Record};
use crate::read::correspondence::message::Message;

/// Where a new turn came from.
pub(crate) enum Sender {
    Named(String),
    /// Someone else's text says that this person sent it.
    Reported(String),
    /// It is the answer in a conditional line.
    Prepared,
    Unknown,
}

pub(crate) struct Extension {
    /// The record with what the reply adds. Its findings are those of the reply.
    pub record: Record,
    /// One for each new turn.
    pub senders: Vec<Sender>,
    /// What is not certain, each with how to accept it if it can be.
    pub held_back: Vec<(Diagnostic, Option<Remedy>)>,
}

fn posts<'a>(record: &Record, reply: &'a [Message], merger: &mut Merger<'_>) -> Vec<Post<'a>> {
    let mut parser = Parser::new(merger.overrides);
    parser.recast(&record.tags);
    let each = reply
        .iter()
        .map(|it| order::posts(it, parser.fragments(it), merger));
    each.flatten().collect()
}

/// Those of several threads that have turns and fit a record best, by
/// its names and then by its turns.
pub(crate) fn threads_of<'t>(
    record: &Record,
    threads: &'t [Vec<Message>],
    overrides: &Overrides,
) -> Vec<&'t [Message]> {
    let fit = |thread: &'t Vec<Message>| {
        let mut merger = Merger::continuing(record, thread, overrides, Trust::Certain);
        let posts = posts(record, thread, &mut merger);
        let (history, names) = (&merger.sheet.history, merger.sheet.players.named_count());
        let known = catch_up::known_turns(history, &posts);
        let reaches_end = known
            .last()
            .is_some_and(|it| it.turn + history.player_count() >= history.len());
        let has_turns = posts
            .iter()
            .flat_map(|it| &it.fragments)
            .any(|it| it.has_turns());
        // One name, or an opening move, may well be shared with another game.
        let fit = (
            if names > 1 { names } else { 0 },
            if reaches_end { known.len() } else { 0 },
        );
        has_turns.then_some((fit, &thread[..]))
    };
    let fits: Vec<_> = threads.iter().filter_map(fit).collect();
    let best = fits.iter().map(|it| it.0).max();
    fits.into_iter()
        .filter(|it| Some(it.0) == best)
        .map(|it| it.1)
        .collect()
}

pub(crate) fn extend(
    record: &Record,
    reply: &[Message],
    overrides: &Overrides,
    trust: Trust,
) -> Extension {
    let mut merger = Merger::continuing(record, reply, overrides, trust);
    let posts = posts(record, reply, &mut merger);
    reply.iter().for_each(|message| merger.note_faults(message));
    let known = match posts.len() {
        0 | 1 => Vec::new(),
        _ => catch_up::known_turns(&merger.sheet.history, &posts),
    };
    merger.sheet.compare_with_known(&posts, &known);
    // The last post that the record has is read again: part of it may have been held back.
    let first = known.last().map_or(0, |last| last.post);
    let mut own_turn = known
        .iter()
        .find(|it| it.post == first && it.place == 0)
        .map(|it| it.turn);
    for post in &posts[first..] {
        if post
            .fragments
            .iter()
            .any(|it| !it.is_quoted() && it.has_turns())
        {
            let current = merger
                .sheet
                .held_back
                .iter_mut()
                .rev()
                .take_while(|it| !it.is_outdated);
            current.for_each(|it| it.is_outdated = true);
        }
        merger.post(post, own_turn.take());
    }
    let mut sheets = merger.finish();
    let has_rematch = sheets.len() > 1;
    let mut sheet = sheets.swap_remove(0);
    if has_rematch {
        sheet.report(ThreadFault::AnotherGame);
    }
    if trust == Trust::Certain {
        sheet.keep_what_is_certain(record.line.len());
    }
    let mut extension = sheet.into_extension(record);
    // Where a turn has been added since, only trying shows whether the rest can still be accepted.
    let (new, held_back) = (&extension.record, &mut extension.held_back);
    if trust == Trust::Certain
        && !new.findings.has_errors()
        && !held_back.is_empty()
        && held_back.iter().all(|it| it.1.is_none())
    {
        let all = extend(new, reply, overrides, Trust::All).record;
        let adds_more = all.line.len() > new.line.len() && all.replay().is_valid();
        held_back[0].1 = adds_more.then_some(Remedy::All);
    }
    extension
}

impl Scoresheet {
    /// Takes back the first new turn that someone else sent or that may be talk, and all after it.
    fn keep_what_is_certain(&mut self, settled: usize) {
        let mut new = self.history.entries.iter().enumerate().skip(settled);
        let doubt = new.find_map(|(index, entry)| match entry.warrant {
            _ if entry.is_doubtful() => Some((index, Withheld::RunsIntoSentence)),
            _ if !entry.rivals.is_empty() => Some((index, Withheld::OneOfTwo)),
            Warrant::Proxy => Some((index, Withheld::SentBy(entry.author.shown()?.to_owned()))),
            _ => None,
        });
        let Some((index, why)) = doubt else { return };
        // What went wrong later rests on that turn.
        let is_earlier = |found: &&Diagnostic| found.turn() <= Some(index + 1);
        let mut earlier = Findings::default();
        earlier.extend(
            self.history
                .record
                .findings
                .iter()
                .filter(is_earlier)
                .cloned(),
        );
        self.history.record.findings = earlier;
        self.held_back.retain(|it| it.after <= index);
        self.abandoned = true;
        let rivals = std::mem::take(&mut self.history.entries[index].rivals);
        self.hold_back_from(index, why);
        for turn in rivals {
            let (remedy, why) = (Remedy::Move(turn.spelt.clone()), Withheld::OneOfTwo);
            self.withhold(ThreadFault::HeldBack { turn, why }, Some(remedy));
        }
    }

    fn into_extension(mut self, old: &Record) -> Extension {
        let new = self.history.entries.iter().skip(old.line.len());
        let senders = new.map(|entry| match entry.author.shown().map(str::to_owned) {
            _ if entry.warrant == Warrant::Prepared => Sender::Prepared,
            Some(name) if entry.is_firsthand => Sender::Named(name),
            Some(name) => Sender::Reported(name),
            None => Sender::Unknown,
        });
        let (senders, turns) = (senders.collect(), self.history.len());
        let is_open =
            |it: &mut HeldBack| !it.is_outdated || (it.after == turns && it.remedy.is_some());
        let open = self.held_back.extract_if(.., is_open);
        let held_back = open
            .map(|it| (it.warning, it.remedy.filter(|_| it.after == turns)))
            .collect();
        let is_complete = !self.abandoned;
        let new = self.into_record();
        let mut tags = old.tags.clone();
        let closing = new
            .tags
            .iter()
            .filter(|tag| tag.key.is_closing() && is_complete);
        closing.for_each(|tag| tags.set(tag.clone()));
        Extension {
            record: Record {
                tags,
                thread: None,
                ..new
            },
            senders,
            held_back,
        }
    }
}
