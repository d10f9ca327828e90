//! Every word that decides how text is read, with a row for each language.
//!
//! Words match in any letter case, with or without their apostrophes. They are only an aid: rules that
//! must hold in every language depend on the shape of the text instead.

pub(crate) mod calendar;
mod languages;
mod phrases;

pub(crate) use phrases::first_char;

use crate::game::board::Colour;
use languages::LANGUAGES;
use phrases::PhraseTrie;
use std::sync::OnceLock;

/// What a word or a phrase does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// Announces a move: `I play`.
    LeadIn,
    /// May stand before a lead-in: `so`.
    Filler,
    /// Announces a move that stands alone after it: `OK`.
    Assent,
    /// Announces a move if a colon follows: `Move`.
    MoveLabel,
    /// Follows a move that is meant: `your turn`.
    LeadOut,
    /// Stands between a colour and its move: `plays`.
    Plays,
    Round,
    /// Heads a game, with its number.
    Game,
    Pass,
    Resign,
    /// The same in the first person.
    IPass,
    IResign,
    /// May be meant as a resignation, but is never played.
    MustResign,
    /// A typo for `pass`. These are listed, since many ordinary words are as near to `pass`.
    PassTypo,
    If,
    /// An `if` that is sure to be about the other player's move. Short words such as `si` have other meanings.
    IfYou,
    Then,
    /// Opens a side line.
    Or,
    /// May stand before an `if`.
    Conjunction,
    /// Stands between two holes in a sentence.
    To,
    /// Does so too, but is too common a word to make a record's line a broken move.
    Via,
    /// Stands before the first of those holes.
    From,
    /// Stands before a hole that a piece hops over.
    Over,
    /// Withdraws what its writer gave before: `I meant`.
    Correction,
    /// Shows that the move after it is not the one meant: `instead of`, `should have`.
    Hindsight,
    /// Shows that a move is only thought of: `would`, `tempting`.
    Musing,
    /// Stands between the players in a game's title.
    Versus,
    /// A draw, as a result.
    Draw,
    /// What a chat program adds in brackets to a name or a text: `edited`.
    ChatMark,
    /// Heads a message that a chat program has forwarded.
    Forwarded,
    /// What a forum shows beside a writer's name: `Member`.
    Rank,
    /// After a path with no label, makes it the subject of a sentence.
    ContinuesSentence,
    /// After a lead-in and a path, makes it only a plan.
    Plan,
    /// Shows `pass` or `resign` to be part of a sentence.
    NotATurn,
    /// A word that cannot end a sentence, such as `about`, so the next line continues it.
    NeverEndsSentence,
    /// Ends a sentence although its last word usually cannot: `for playing`.
    EndsSentence,
    /// Starts a remark, and never a player's name: `thanks`.
    NeverStartsName,
    /// After a colour in brackets, shows a remark: `[Green to move]`.
    Remark,
    /// An ordinary word that lies one letter from a tag's name.
    NotATagName,
    /// A common word. Where a PBeM command would have a user or a password, it shows a sentence instead.
    CommonWord,
    /// Accepts a result that another player has claimed.
    Agree,
    /// Starts the subject of a reply or a forwarded mail.
    ReplyPrefix,
    /// What a mail filter puts before a subject.
    FilterTag,
    /// What labels and folders for deleted mail and for drafts are called.
    Trash,
    Drafts,
    FromHeader,
    DateHeader,
    SubjectHeader,
    OtherHeader,
    /// Part of a line such as `Original Message`.
    Message,
    /// The verb of a line that introduces an earlier message.
    Wrote,
}

const ROLES: usize = Role::Wrote as usize + 1;

/// A phrase at the start of a text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PhraseMatch {
    /// In bytes.
    pub length: usize,
    pub is_english: bool,
}

/// The phrases of a role, each with whether it is English. They are built on first use, since most
/// files need none.
fn phrases(role: Role) -> &'static PhraseTrie<bool> {
    static GATHERED: [OnceLock<PhraseTrie<bool>>; ROLES] = [const { OnceLock::new() }; ROLES];
    GATHERED[role as usize].get_or_init(|| gather(&[role]))
}

fn gather(roles: &[Role]) -> PhraseTrie<bool> {
    let mut phrases = PhraseTrie::new();
    for (row, language) in LANGUAGES.iter().enumerate() {
        for (_, patterns) in language
            .words
            .iter()
            .filter(|words| roles.contains(&words.0))
        {
            phrases.add(patterns, row == 0);
        }
    }
    phrases
}

/// The longest phrase of a role that `text` starts with. The text may be of any length.
pub(crate) fn find(role: Role, text: &[u8]) -> Option<PhraseMatch> {
    let (length, is_english) = phrases(role).longest(text)?;
    Some(PhraseMatch { length, is_english })
}

/// What follows the longest phrase of a role that `text` starts with.
pub(crate) fn strip(role: Role, text: &str) -> Option<&str> {
    text.get(find(role, text.as_bytes())?.length..)
}

/// Whether `words` are, whole, a phrase of this role.
pub(crate) fn is(role: Role, words: &str) -> bool {
    strip(role, words) == Some("")
}

/// Whether a phrase of this role stands anywhere in `text`.
pub(crate) fn mentions(role: Role, text: &str) -> bool {
    phrases(role).occurs_in(text)
}

/// Whether a text has a word that counts even where no hole is named, such as `resign` or `agreed`.
pub(crate) fn mentions_word_of_play(text: &str) -> bool {
    use Role::{Agree, Draw, IPass, IResign, Pass, PassTypo, Resign};
    static GATHERED: OnceLock<PhraseTrie<bool>> = OnceLock::new();
    let roles = [Pass, IPass, PassTypo, Resign, IResign, Agree, Draw];
    GATHERED.get_or_init(|| gather(&roles)).occurs_in(text)
}

/// The colour that `text` starts by naming, in any language, and the length of that name.
pub(crate) fn find_colour(text: &[u8]) -> Option<(usize, Colour)> {
    static GATHERED: OnceLock<PhraseTrie<Colour>> = OnceLock::new();
    let gather = || {
        let mut phrases = PhraseTrie::new();
        for language in LANGUAGES {
            for (names, colour) in language.colours.iter().zip(Colour::ALL) {
                phrases.add(names, colour);
            }
        }
        phrases
    };
    GATHERED.get_or_init(gather).longest(text)
}

/// The colour that a word names, in any language.
pub(crate) fn colour(word: &str) -> Option<Colour> {
    let (length, colour) = find_colour(word.as_bytes())?;
    (length == word.len()).then_some(colour)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_phrase_wins_and_ends_with_a_word() {
        assert_eq!(strip(Role::LeadIn, "I’ll GO with d6"), Some(" d6"));
        assert_eq!(strip(Role::LeadIn, "My **move** is: d6"), Some(": d6"));
        assert_eq!(strip(Role::LeadIn, "I played d6"), None);
        assert_eq!(strip(Role::LeadIn, "我走d6"), Some("d6"));
        assert!(is(Role::IResign, "Я сдаюсь") && !is(Role::Pass, "pass2"));
        assert!(mentions(Role::Wrote, "Ana写道：") && !mentions(Role::If, "motif"));
    }

    #[test]
    fn no_word_names_two_colours() {
        for language in LANGUAGES {
            for (names, wanted) in language.colours.iter().zip(Colour::ALL) {
                for name in names.split('|') {
                    assert_eq!(colour(name), Some(wanted), "{name}");
                }
            }
        }
    }
}
