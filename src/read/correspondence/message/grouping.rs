//! Sorts mails into threads, and each thread into the order of its replies.

use super::{Envelope, Message, parties, strip_any_prefixes, strip_reply_prefixes};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

/// Disjoint sets of message indices.
struct DisjointSets(Vec<usize>);

impl DisjointSets {
    fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    /// The earlier root stays the root, so a set's root is its first message.
    fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.root(one), self.root(other));
        self.0[one.max(other)] = one.min(other);
    }
}

/// The threads, in the order of their first messages. `topic` reduces a
/// subject to what all of a thread's share.
pub(crate) fn threads(messages: Vec<Message>, topic: impl Fn(&str) -> String) -> Vec<Vec<Message>> {
    let mut messages = in_reply_order(without_copies(messages));
    mark_absent_parents(&mut messages);
    let nowhere = Envelope::default();
    let envelopes: Vec<&Envelope> = messages
        .iter()
        .map(|message| message.envelope.as_ref().unwrap_or(&nowhere))
        .collect();
    let mut sets = DisjointSets((0..messages.len()).collect());
    let (mut by_id, mut by_board) = (HashMap::new(), HashMap::new());
    for (index, envelope) in envelopes.iter().enumerate() {
        match &envelope.board {
            // A command belongs to its board, whatever mail it answers.
            Some(board) => sets.join(index, *by_board.entry(board).or_insert(index)),
            None => envelope
                .references
                .iter()
                .for_each(|id| sets.join(index, *by_id.entry(id).or_insert(index))),
        }
        if let Some(id) = &envelope.id {
            sets.join(index, *by_id.entry(id).or_insert(index));
        }
    }
    let mut sizes = vec![0; messages.len()];
    (0..messages.len()).for_each(|index| sizes[sets.root(index)] += 1);
    let topics: HashSet<String> = envelopes
        .iter()
        .map(|envelope| topic(strip_reply_prefixes(&envelope.subject).0))
        .filter(|topic| !topic.is_empty())
        .collect();
    let mut by_topic = HashMap::new();
    for (index, envelope) in envelopes
        .iter()
        .enumerate()
        .filter(|it| it.1.board.is_none())
    {
        let is_known = |rest: &str| topics.contains(&topic(rest));
        let (subject, is_reply) = strip_any_prefixes(&envelope.subject, is_known);
        // A fresh mail with replies of its own starts a thread, even under an old subject.
        let stands_alone = !is_reply && envelope.references.is_empty() && sizes[index] > 1;
        if let Some(earlier) = by_topic
            .insert(topic(subject), index)
            .filter(|_| sizes[index] > 0 && !stands_alone)
        {
            sets.join(index, earlier);
        }
    }
    let mut threads: Vec<Vec<Message>> = messages.iter().map(|_| Vec::new()).collect();
    for (index, message) in messages.into_iter().enumerate() {
        threads[sets.root(index)].push(message);
    }
    threads.retain(|thread| !thread.is_empty());
    threads.into_iter().flat_map(parties::split).collect()
}

fn mark_absent_parents(messages: &mut [Message]) {
    let ids: HashSet<String> = messages
        .iter()
        .filter_map(|message| message.envelope.as_ref()?.id.clone())
        .collect();
    for envelope in messages
        .iter_mut()
        .filter_map(|message| message.envelope.as_mut())
    {
        envelope.answers_absent = envelope.board.is_none()
            && envelope
                .references
                .last()
                .is_some_and(|id| !ids.contains(id));
    }
}

/// A mailbox often holds a mail twice, as sent and as received. Two that differ are both kept.
fn without_copies(messages: Vec<Message>) -> Vec<Message> {
    let (mut kept, mut by_id) = (Vec::<Message>::new(), HashMap::new());
    for message in messages {
        let words = |message: &'_ Message| -> Vec<String> {
            let body = message
                .passages
                .iter()
                .filter(|passage| !passage.is_quoted())
                .skip(1);
            body.flat_map(|passage| passage.source.text.split_whitespace().map(str::to_owned))
                .collect()
        };
        let id = message
            .envelope
            .as_ref()
            .and_then(|envelope| envelope.id.clone());
        let first = id.map_or(kept.len(), |id| *by_id.entry(id).or_insert(kept.len()));
        // A mailing list adds a footer to its copy.
        let is_copy = kept
            .get(first)
            .map(|first| (words(first), words(&message)))
            .is_some_and(|(one, other)| one.starts_with(&other) || other.starts_with(&one));
        if !is_copy {
            kept.push(message);
        }
    }
    kept
}

/// Each mail after those that it follows, and otherwise by date. A
/// cycle is broken at its earliest mail.
fn in_reply_order(messages: Vec<Message>) -> Vec<Message> {
    let envelope = |index: usize| messages[index].envelope.as_ref();
    let by_id: HashMap<&String, usize> = (0..messages.len())
        .filter_map(|index| Some((envelope(index)?.id.as_ref()?, index)))
        .collect();
    let (mut followers, mut awaited) = (
        vec![Vec::new(); messages.len()],
        vec![0_usize; messages.len()],
    );
    let (mut dated, mut date) = (Vec::new(), i64::MIN);
    for (index, awaited) in awaited.iter_mut().enumerate() {
        let references = envelope(index)
            .into_iter()
            .flat_map(|envelope| &envelope.references);
        for &earlier in references
            .filter_map(|id| by_id.get(id))
            .filter(|&&earlier| earlier != index)
        {
            followers[earlier].push(index);
            *awaited += 1;
        }
        // A mail with no date stays behind the one before it.
        date = messages[index].time.unwrap_or(date);
        dated.push(Reverse((date, index)));
    }
    let mut ready: BinaryHeap<_> = dated
        .iter()
        .copied()
        .filter(|entry| awaited[entry.0.1] == 0)
        .collect();
    let mut all: BinaryHeap<_> = dated.iter().copied().collect();
    let mut waiting: Vec<Option<Message>> = messages.into_iter().map(Some).collect();
    let mut ordered = Vec::new();
    while let Some(Reverse((_, index))) = ready.pop().or_else(|| all.pop()) {
        ordered.extend(waiting[index].take());
        for follower in std::mem::take(&mut followers[index]) {
            awaited[follower] -= 1;
            if awaited[follower] == 0 {
                ready.push(dated[follower]);
            }
        }
    }
    ordered
}
