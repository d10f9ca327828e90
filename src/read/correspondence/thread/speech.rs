//! What is known while one post is read, and one author's text within it.

use super::fragments::Fragment;
use super::locate::Cursor;
use super::posts::Post;
use crate::game::board::Colour;
use crate::read::correspondence::message::{Author, Section};
use std::sync::Arc;

/// How many later turns of a post are searched for what they show of a quoted one.
pub(super) const LOOKAHEAD: usize = 8;

/// How far a post has been read.
#[derive(Default)]
pub(super) struct PostState {
    pub cursor: Option<Cursor>,
    /// The post quotes a version of this turn that has been replaced.
    pub stale: Option<usize>,
    pub began_game: bool,
    pub speech: Speech,
}

/// How much of a text may be played.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Scope {
    /// Its author's turn, and nothing after it.
    #[default]
    OwnTurn,
    /// Any history, up to its author's last turn.
    Restatement,
    /// A first message, an attached record, or text that many may have written.
    Whole,
}

/// One author's text in a post: the sender's own, an attachment, or one quote.
#[derive(Default)]
pub(super) struct Speech {
    pub author: Arc<Author>,
    /// The age and kind of its fragments. None before the first.
    source: Option<(usize, bool)>,
    pub scope: Scope,
    /// The author's colour, once it is known or their turn has shown it.
    pub colour: Option<Colour>,
    /// How long the history was when the text began.
    pub start: usize,
    pub turns_read: usize,
    /// It has given a turn of its author's, new or not.
    pub has_spoken: bool,
    /// It has added one.
    pub has_played: bool,
    /// Once a turn is held back, where in the game the next would have stood.
    pub stopped: Option<usize>,
    /// No message before it is lost, so a turn that only it gives has no other sender.
    pub follows_closely: bool,
    pub is_in_chat: bool,
    /// Who sent the post that it stands in.
    pub carrier: Arc<Author>,
    /// Its author's name comes from the mail or the chat, and not from someone's text.
    pub is_firsthand: bool,
}

impl Speech {
    pub(super) fn new(post: &Post<'_>, fragment: &Fragment<'_>, start: usize) -> Self {
        let is_attached = fragment.passage.part == Section::Attachment;
        let is_shared = !post.has_one_voice && !fragment.is_quoted();
        Self {
            author: Arc::clone(&fragment.author),
            source: Some((fragment.age, is_attached)),
            scope: if is_attached || is_shared {
                Scope::Whole
            } else {
                Scope::OwnTurn
            },
            start,
            follows_closely: post.follows_closely() && !post.is_hearsay,
            is_in_chat: post.message.chat.is_some(),
            carrier: Arc::clone(&post.message.author),
            is_firsthand: fragment.author.is_known() && !fragment.is_quoted() && !post.is_hearsay,
            ..Self::default()
        }
    }

    pub(super) fn goes_on_with(&self, fragment: &Fragment<'_>) -> bool {
        let is_attached = fragment.passage.part == Section::Attachment;
        self.source == Some((fragment.age, is_attached)) && self.author == fragment.author
    }

    pub(super) fn is_quoted(&self) -> bool {
        self.source.is_some_and(|source| source.0 > 0)
    }

    /// Who answers for a new turn in it. A quote of a message that is
    /// not lost is its carrier's word.
    pub(super) fn sender(&self) -> &Arc<Author> {
        if self.is_quoted() && self.follows_closely {
            &self.carrier
        } else {
            &self.author
        }
    }
}
