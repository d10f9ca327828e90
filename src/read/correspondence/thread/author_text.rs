//! The state that is kept while one post is read, and while one author's text in it is read.

use super::fragments::Fragment;
use super::history::History;
use super::matching::HistoryCursor;
use super::posts::Post;
use crate::game::board::Colour;
use crate::read::correspondence::message::{Author, Envelope, Section};
use std::sync::Arc;

/// How far a post has been read.
#[derive(Default)]
pub(super) struct PostProgress {
    pub cursor: Option<HistoryCursor>,
    /// The index of a turn that the post quotes in a version that has since been replaced.
    pub outdated_quote: Option<usize>,
    /// Whether this post has started a new game.
    pub began_game: bool,
    /// The text that is being read.
    pub text: AuthorText,
}

impl PostProgress {
    /// Whether the post has just given the history's last turn, in text older than `fragment`.
    pub(super) fn follows_older_quote(&self, history: &History, fragment: &Fragment<'_>) -> bool {
        self.cursor
            .is_some_and(|cursor| cursor.next == history.len() && cursor.age > fragment.age)
    }
}

/// Which of a text's new turns may be played.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum PlayScope {
    /// Only the author's turn, and nothing after it.
    #[default]
    OwnTurn,
    /// The text restates the game: every turn up to the author's last.
    Restatement,
    /// Every turn: the text is a first message or an attached record, or may have several authors.
    AllTurns,
}

/// One author's text in a post: the sender's own, an attachment, or one quote.
#[derive(Default)]
pub(super) struct AuthorText {
    pub author: Arc<Author>,
    /// The age of its fragments, and whether they are attached. None before the first fragment.
    age_and_attachment: Option<(usize, bool)>,
    pub scope: PlayScope,
    /// The author's colour, if it was known before or a turn in this text has shown it.
    pub colour: Option<Colour>,
    /// The index of the first turn that this text adds or replaces: at first, the history's length.
    pub start_index: usize,
    pub turns_read: usize,
    /// Whether the text has given a turn of its author's, new or repeated.
    pub gave_own_turn: bool,
    /// Whether the text has added or replaced a turn of its author's.
    pub added_own_turn: bool,
    /// If the rest of the text is not to be played, the index that its next turn would have had.
    pub next_unplayed_index: Option<usize>,
    /// Whether the message before the post is present. A quoted turn that is not in the history
    /// then cannot come from a lost message.
    pub has_previous_message: bool,
    pub is_in_chat: bool,
    /// Who is taken to have sent a new turn in this text: normally its author. But if no message is
    /// lost, the person quoted never sent a quoted turn that is new, so it is whoever sent the quote.
    pub sender: Arc<Author>,
    /// Whether the author is known other than from a quote or heading in someone else's message.
    pub is_author_reliable: bool,
}

impl AuthorText {
    pub(super) fn new(post: &Post<'_>, fragment: &Fragment<'_>, start_index: usize) -> Self {
        let is_attached = fragment.passage.section == Section::Attachment;
        let is_shared = !post.has_one_author && !fragment.is_quoted();
        let is_in_chat = post.message.chat.is_some();
        let envelope = post.message.envelope.as_ref();
        let has_parent = envelope.is_some_and(Envelope::has_parent);
        let has_previous_message = (is_in_chat || has_parent) && !post.is_author_reported;
        let sender = match fragment.is_quoted() && has_previous_message {
            true => &post.message.author,
            false => &fragment.author,
        };
        Self {
            author: Arc::clone(&fragment.author),
            age_and_attachment: Some((fragment.age, is_attached)),
            scope: if is_attached || is_shared {
                PlayScope::AllTurns
            } else {
                PlayScope::OwnTurn
            },
            start_index,
            has_previous_message,
            is_in_chat,
            sender: Arc::clone(sender),
            is_author_reliable: fragment.author.is_known()
                && !fragment.is_quoted()
                && !post.is_author_reported,
            ..Self::default()
        }
    }

    /// Whether `fragment` is a further part of this text.
    pub(super) fn continues_with(&self, fragment: &Fragment<'_>) -> bool {
        let is_attached = fragment.passage.section == Section::Attachment;
        self.age_and_attachment == Some((fragment.age, is_attached))
            && self.author == fragment.author
    }

    pub(super) fn is_quoted(&self) -> bool {
        self.age_and_attachment.is_some_and(|(age, _)| age > 0)
    }
}
