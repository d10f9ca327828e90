//! A message's fragments as posts, each oldest first, under one of the orders that it may have.

use super::fragments::Fragment;
use crate::ccn::diagnostic::Diagnostic;
use crate::read::correspondence::message::{Message, Section};
use std::cmp::Reverse;
use std::sync::Arc;

/// What the headings in a message's text mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    /// Each begins an older message.
    NewestFirst,
    /// Each begins a later message, as in a log.
    OldestFirst,
    /// They only divide one text.
    OneText,
}

/// One person's words with what they quote. A page or a log has many, and any other message one.
pub(super) struct Post<'a> {
    pub message: &'a Message,
    /// A quote comes before the text round it.
    pub fragments: Vec<Fragment<'a>>,
    /// Whether its own text is known to be one person's. Pasted text may hold many posts.
    pub has_one_voice: bool,
    /// Whether its author's name is the word of someone else in the game.
    pub is_hearsay: bool,
    /// The warning that the order of the message's posts was a guess.
    pub doubt: Option<Diagnostic>,
}

impl Post<'_> {
    /// Whether messages before it are known not to be lost.
    pub(super) fn follows_closely(&self) -> bool {
        let answers_present = |it: &crate::read::correspondence::message::Envelope| {
            !it.references.is_empty() && !it.answers_absent
        };
        self.message.chat.is_some() || self.message.envelope.as_ref().is_some_and(answers_present)
    }
}

pub(super) fn arrange<'a>(
    message: &'a Message,
    fragments: &[Fragment<'a>],
    order: Order,
) -> Vec<Post<'a>> {
    let mut fragments = fragments.to_vec();
    let speaks_first = speaks_first(&fragments);
    match order {
        Order::NewestFirst => add_headings_to_ages(&mut fragments),
        Order::OldestFirst => {}
        Order::OneText => {
            let unmarked = fragments.iter_mut().filter(|it| it.passage.depth == 0);
            unmarked.for_each(|fragment| fragment.author = Arc::clone(&message.author));
        }
    }
    let (is_log, is_page) = (order == Order::OldestFirst, is_page(&fragments));
    let mut groups: Vec<Vec<Fragment<'a>>> = vec![Vec::new()];
    let (mut depth, mut behind) = (0, 0);
    for fragment in fragments {
        let passage = fragment.passage;
        let is_headed = is_log && passage.behind != behind && (passage.depth == 0 || depth == 0);
        let opens_quote = is_page && passage.depth > 0 && depth == 0;
        match groups.last_mut() {
            Some(group) if group.is_empty() || !(is_headed || opens_quote) => group.push(fragment),
            _ => groups.push(vec![fragment]),
        }
        (depth, behind) = (passage.depth, passage.behind);
    }
    let is_sent = message.envelope.is_some() || message.chat.is_some();
    let into_post = |mut fragments: Vec<Fragment<'a>>| {
        let is_headed = is_log && fragments.first().is_some_and(|it| it.passage.behind > 0);
        let is_reply = !is_page && fragments.iter().any(|it| it.is_quoted() && it.has_turns());
        put_oldest_first(&mut fragments);
        Post {
            message,
            fragments,
            has_one_voice: if is_headed {
                !is_page
            } else {
                is_sent || is_reply
            },
            is_hearsay: is_headed && (is_sent || speaks_first),
            doubt: None,
        }
    };
    groups.into_iter().map(into_post).collect()
}

/// Whether a turn stands in the text above every heading, outside any quote.
pub(super) fn speaks_first(fragments: &[Fragment<'_>]) -> bool {
    let mut with_turns = fragments.iter().filter(|it| it.has_turns() && it.is_body());
    with_turns.any(|it| it.passage.depth == 0 && it.passage.behind == 0)
}

/// Headings with nothing of the game between them count as one.
fn add_headings_to_ages(fragments: &mut [Fragment<'_>]) {
    let of_game = fragments.iter().filter(|it| it.record.holds_game());
    let mut levels: Vec<usize> = of_game.map(|it| it.passage.behind).collect();
    levels.retain(|&level| level > 0);
    levels.sort_unstable();
    levels.dedup();
    for fragment in fragments.iter_mut().filter(|it| it.passage.behind > 0) {
        let behind = fragment.passage.behind;
        fragment.age += levels.partition_point(|&level| level <= behind).max(1);
    }
}

fn put_oldest_first(fragments: &mut [Fragment<'_>]) {
    // A subject's move is the newest, unless the body adds just one more.
    let is_long = |it: &Fragment<'_>| it.age == 0 && it.is_body() && it.turn_count() > 1;
    let has_long_body = fragments.iter().any(is_long);
    fragments.sort_by_key(|fragment| {
        let rank = match fragment.passage.part {
            Section::Attachment => 0,
            Section::Subject if fragment.is_reply_subject || has_long_body => 3,
            Section::Subject => 1,
            Section::Body => 2,
        };
        (Reverse(fragment.age), rank)
    });
}

/// A reply has its own moves on one side of what it quotes. A page of posts has them on both.
fn is_page(fragments: &[Fragment<'_>]) -> bool {
    let bodies = fragments.iter().filter(|it| it.has_turns() && it.is_body());
    let mut from_own = bodies.skip_while(|it| it.is_quoted());
    let Some(mut own) = from_own.next() else {
        return false;
    };
    let mut after_quote = false;
    from_own.any(|fragment| {
        if fragment.is_quoted() {
            after_quote = true;
            return false;
        }
        // In a log, the headings part the posts.
        let under_one_heading = fragment.passage.behind == own.passage.behind;
        own = fragment;
        std::mem::take(&mut after_quote) && under_one_heading
    })
}
