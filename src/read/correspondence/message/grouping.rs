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
        let one = self.root(one);
        let other = self.root(other);
        self.0[one.max(other)] = one.min(other);
    }
}

/// The threads, in the order of their first messages. `topic` reduces a subject to the part that is the
/// same throughout a thread.
pub(crate) fn threads(messages: Vec<Message>, topic: impl Fn(&str) -> String) -> Vec<Vec<Message>> {
    let mut messages = in_reply_order(without_copies(messages));
    mark_missing_parents(&mut messages);
    let no_envelope = Envelope::default();
    let envelopes: Vec<&Envelope> = messages
        .iter()
        .map(|message| message.envelope.as_ref().unwrap_or(&no_envelope))
        .collect();
    let mut sets = DisjointSets((0..messages.len()).collect());
    let mut by_id = HashMap::new();
    let mut by_board = HashMap::new();
    for (index, envelope) in envelopes.iter().enumerate() {
        match &envelope.board {
            // A command belongs to its board, whatever mail it answers.
            Some(board) => sets.join(index, *by_board.entry(board).or_insert(index)),
            None => {
                for id in &envelope.references {
                    sets.join(index, *by_id.entry(id).or_insert(index));
                }
            }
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
    for (index, envelope) in envelopes.iter().enumerate() {
        if envelope.board.is_some() {
            continue;
        }
        let is_known = |rest: &str| topics.contains(&topic(rest));
        let (subject, is_reply) = strip_any_prefixes(&envelope.subject, is_known);
        // A fresh mail with replies of its own starts a thread, even under an old subject.
        let stands_alone = !is_reply && envelope.references.is_empty() && sizes[index] > 1;
        let earlier = by_topic.insert(topic(subject), index);
        if let Some(earlier) = earlier.filter(|_| sizes[index] > 0 && !stands_alone) {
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

fn mark_missing_parents(messages: &mut [Message]) {
    let envelopes = messages.iter().flat_map(|mail| &mail.envelope);
    let ids: HashSet<String> = envelopes.filter_map(|mail| mail.id.clone()).collect();
    for envelope in messages.iter_mut().flat_map(|mail| &mut mail.envelope) {
        let parent = envelope.references.last();
        envelope.parent_is_missing =
            envelope.board.is_none() && parent.is_some_and(|id| !ids.contains(id));
    }
}

/// The words of a mail's own passages, after its subject.
fn body_words(mail: &Message) -> Vec<&str> {
    let own = mail.passages.iter().filter(|passage| !passage.is_quoted());
    let texts = own.skip(1).map(|passage| &passage.source.text);
    texts.flat_map(|text| text.split_whitespace()).collect()
}

/// A mailbox often holds a mail twice, as sent and as received. Two that differ are both kept.
fn without_copies(messages: Vec<Message>) -> Vec<Message> {
    let mut kept = Vec::<Message>::new();
    let mut by_id = HashMap::new();
    for message in messages {
        let id = message.envelope.as_ref().and_then(|mail| mail.id.clone());
        let first = id.map_or(kept.len(), |id| *by_id.entry(id).or_insert(kept.len()));
        // A mailing list adds a footer to its copy.
        let is_copy = kept
            .get(first)
            .map(|first| (body_words(first), body_words(&message)))
            .is_some_and(|(one, other)| one.starts_with(&other) || other.starts_with(&one));
        if !is_copy {
            kept.push(message);
        }
    }
    kept
}

/// Sorts each mail after those that it refers to, and otherwise by date. A cycle is broken at its
/// earliest mail.
fn in_reply_order(messages: Vec<Message>) -> Vec<Message> {
    let envelope = |index: usize| messages[index].envelope.as_ref();
    let by_id: HashMap<&String, usize> = (0..messages.len())
        .filter_map(|index| Some((envelope(index)?.id.as_ref()?, index)))
        .collect();
    let mut followers = vec![Vec::new(); messages.len()];
    let mut awaited = vec![0_usize; messages.len()];
    let mut dated = Vec::new();
    let mut date = i64::MIN;
    for (index, awaited) in awaited.iter_mut().enumerate() {
        let references = envelope(index).map_or(&[][..], |mail| &mail.references);
        for &earlier in references.iter().filter_map(|id| by_id.get(id)) {
            if earlier != index {
                followers[earlier].push(index);
                *awaited += 1;
            }
        }
        // A mail with no date stays behind the one before it.
        date = messages[index].time.unwrap_or(date);
        dated.push(Reverse((date, index)));
    }
    let mut all = BinaryHeap::from(dated.clone());
    let mut ready = all.clone();
    ready.retain(|&Reverse((_, index))| awaited[index] == 0);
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
