//! Groups a message's fragments into posts, oldest first, for a given order of its headings.

use super::fragments::Fragment;
use crate::ccn::diagnostic::Diagnostic;
use crate::read::correspondence::message::{Message, Section};
use std::cmp::Reverse;
use std::sync::Arc;

/// What the headings in a message's text mean. A heading is a line such as `On Monday, Ana wrote:`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum HeadingOrder {
    /// Each heading begins an older message, as in a reply above the mail that it answers.
    NewestFirst,
    /// Each heading begins a later message, as in a log.
    OldestFirst,
    /// The headings only divide one person's text.
    OneText,
}

/// One person's text with what it quotes. A forum page or a log has many posts, other messages one.
pub(super) struct Post<'a> {
    pub message: &'a Message,
    /// Oldest first, so a quote comes before the text around it.
    pub fragments: Vec<Fragment<'a>>,
    /// Whether the unquoted text is known to have one author. Pasted text may have several.
    pub has_one_author: bool,
    /// Whether only a heading in someone else's message names the author, as in a forwarded log.
    pub is_author_reported: bool,
    /// The warning that the order of the message's posts was a guess.
    pub order_warning: Option<Diagnostic>,
}

/// Starts a new post at each heading of a log, and at each quote on a page of posts.
pub(super) fn split_into_posts<'a>(
    message: &'a Message,
    fragments: &[Fragment<'a>],
    order: HeadingOrder,
) -> Vec<Post<'a>> {
    let mut fragments = fragments.to_vec();
    let has_turn_on_top = has_turn_above_headings(&fragments);
    match order {
        HeadingOrder::NewestFirst => add_headings_to_ages(&mut fragments),
        HeadingOrder::OldestFirst => {}
        HeadingOrder::OneText => {
            for fragment in &mut fragments {
                if fragment.passage.depth == 0 {
                    fragment.author = Arc::clone(&message.author);
                }
            }
        }
    }
    let is_log = order == HeadingOrder::OldestFirst;
    let is_page = message.is_page || is_page_of_posts(&fragments);
    let mut groups: Vec<Vec<Fragment<'a>>> = vec![Vec::new()];
    let mut depth = 0;
    let mut headings_above = 0;
    for fragment in fragments {
        let passage = fragment.passage;
        let is_headed = is_log
            && passage.headings_above != headings_above
            && (passage.depth == 0 || depth == 0);
        let opens_quote = is_page && passage.depth > 0 && depth == 0;
        match groups.last_mut() {
            Some(group) if group.is_empty() || !(is_headed || opens_quote) => group.push(fragment),
            _ => groups.push(vec![fragment]),
        }
        depth = passage.depth;
        headings_above = passage.headings_above;
    }
    let is_sent = message.is_mail_or_chat();
    let into_post = |mut fragments: Vec<Fragment<'a>>| {
        let is_below_heading = |first: &Fragment<'_>| first.passage.headings_above > 0;
        let is_headed = is_log && fragments.first().is_some_and(is_below_heading);
        let is_quoted_turn = |fragment: &Fragment<'_>| fragment.is_quoted() && fragment.has_turns();
        let is_reply = !is_page && fragments.iter().any(is_quoted_turn);
        put_oldest_first(&mut fragments);
        Post {
            message,
            fragments,
            has_one_author: match is_headed {
                true => !is_page,
                false => is_sent || is_reply,
            },
            is_author_reported: is_headed && (is_sent || has_turn_on_top),
            order_warning: None,
        }
    };
    groups.into_iter().map(into_post).collect()
}

pub(super) fn bodies_with_turns<'f, 'a>(
    all: &'f [Fragment<'a>],
) -> impl Iterator<Item = &'f Fragment<'a>> {
    all.iter()
        .filter(|fragment| fragment.is_body() && fragment.has_turns())
}

/// Whether the body has an unquoted turn above its first heading.
pub(super) fn has_turn_above_headings(fragments: &[Fragment<'_>]) -> bool {
    bodies_with_turns(fragments).any(|fragment| !fragment.passage.is_quoted())
}

/// Makes each fragment older by the number of headings above it. Headings with no turns or tags
/// between them count as one.
fn add_headings_to_ages(fragments: &mut [Fragment<'_>]) {
    let mut levels: Vec<usize> = fragments
        .iter()
        .filter(|fragment| {
            fragment.passage.headings_above > 0
                && (fragment.record.holds_game() || fragment.has_turns())
        })
        .map(|fragment| fragment.passage.headings_above)
        .collect();
    levels.sort_unstable();
    levels.dedup();
    for fragment in fragments {
        let headings_above = fragment.passage.headings_above;
        if headings_above > 0 {
            let levels_above = levels.partition_point(|&level| level <= headings_above);
            fragment.age += levels_above.max(1);
        }
    }
}

fn put_oldest_first(fragments: &mut [Fragment<'_>]) {
    // Within one age the order is attachment, subject, body. The subject comes last if it is a
    // reply's, or if the body has several turns: its move is then taken to be the newest.
    let is_long = |fragment: &Fragment<'_>| {
        fragment.age == 0 && fragment.is_body() && fragment.turn_count() > 1
    };
    let has_long_body = fragments.iter().any(is_long);
    fragments.sort_by_key(|fragment| {
        let rank = match fragment.passage.section {
            Section::Attachment => 0,
            Section::Subject if fragment.is_reply_subject || has_long_body => 3,
            Section::Subject => 1,
            Section::Body | Section::Forwarded | Section::OutsideText => 2,
        };
        (Reverse(fragment.age), rank)
    });
}

/// Whether unquoted turns stand both above and below a quoted turn, as on a forum page. A single
/// reply has its own turns only above or only below its quote.
fn is_page_of_posts(fragments: &[Fragment<'_>]) -> bool {
    let mut from_own = bodies_with_turns(fragments).skip_while(|fragment| fragment.is_quoted());
    let Some(mut own) = from_own.next() else {
        return false;
    };
    let mut after_quote = false;
    from_own.any(|fragment| {
        if fragment.is_quoted() {
            after_quote = true;
            return false;
        }
        // Turns under different headings do not count: in a log, the headings separate the posts.
        let under_one_heading = fragment.passage.headings_above == own.passage.headings_above;
        own = fragment;
        std::mem::take(&mut after_quote) && under_one_heading
    })
}
