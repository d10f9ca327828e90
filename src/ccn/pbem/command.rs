//! A game's commands: `chinesecheckers VERB BOARD USER PASSWORD ACTION`.

use super::words::{DRESS, Opening, Word, Words, anchors, start_of};
use std::ops::Range;

pub(super) const GAME: &str = "chinesecheckers";

/// Verbs that take a board, a user, a password and a move.
const WITH_A_MOVE: &str = "move submit queue preview";
/// Verbs that take a board, a user and a password. Some are only what a player might try.
const ON_A_BOARD: &str = "resign confirm chat subscribe unsubscribe undo propose accept reject \
    draw forfeit cancel comment";
/// Verbs that take a user and a password.
const FOR_A_USER: &str = "set showas";
/// What may stand in place of a move.
const ACTIONS: &str = "pass swap resign undo propose accept reject";
const OPTIONS: &str = "normal rotate all active inactive next";

/// What a command asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Instruction {
    Play,
    /// A move that waits for `Confirm`.
    Submit,
    Confirm,
    Resign,
    Undo,
    /// An offer of a draw.
    Propose,
    Accept,
    Reject,
    /// Anything that leaves the game as it is.
    Other,
}

/// Where the parts of a command stand in its text.
#[derive(Clone, Debug)]
pub(crate) struct GameCommand {
    pub order: Instruction,
    pub whole: Range<usize>,
    pub verb: Range<usize>,
    board: Option<Range<usize>>,
    pub user: Range<usize>,
    pub(super) password: Range<usize>,
    /// The move without its number. Empty if there is none.
    pub action: Range<usize>,
    /// The `#12` after a move, which counts every player's moves from 1.
    pub number: Option<(u32, Range<usize>)>,
    /// Whether the game's name is one word, as the server wants it.
    is_exact: bool,
    pub(super) opening: Opening,
}

impl GameCommand {
    pub(crate) fn board<'a>(&self, text: &'a str) -> Option<&'a str> {
        text.get(self.board.clone()?)
    }

    /// Whether the server would know which game it is for.
    pub(crate) fn is_well_formed(&self) -> bool {
        self.is_exact && self.board.is_some()
    }

    /// Whether it is given, rather than mentioned in a sentence or a comment.
    pub(crate) fn stands_alone(&self) -> bool {
        self.is_well_formed() && self.opening == Opening::Line
    }
}

/// The commands of a text. Mistyped ones count too, where they can be told from a sentence.
pub(crate) fn commands(text: &str) -> impl Iterator<Item = GameCommand> {
    let text = text.as_bytes();
    anchors(text).filter_map(|last| ending_name_at(text, last))
}

/// The command whose game's name has its last letter at `last`.
pub(super) fn ending_name_at(text: &[u8], last: usize) -> Option<GameCommand> {
    let end = last + 1;
    let second = start_of("checkers", text, end)?;
    let start = ["chinese", "chinese ", "chinese-", "chinese_"]
        .into_iter()
        .find_map(|first| start_of(first, text, second))?;
    after_name(text, start..end, end - start == GAME.len())
}

pub(super) fn at_start(text: &[u8]) -> Option<GameCommand> {
    let is_dress = |byte: &&u8| DRESS.contains(byte) || **byte == b' ';
    let end = text.iter().take(8).take_while(is_dress).count() + GAME.len();
    after_name(text, start_of(GAME, text, end)?..end, true)
}

/// The words after a game's name, if the name is a whole word.
pub(super) fn arguments(text: &[u8], name_end: usize) -> Option<Words<'_>> {
    let is_mark = |byte: &&u8| DRESS.contains(byte) || **byte == b':';
    let marks = text[name_end..].iter().take(8).take_while(is_mark).count();
    let is_whole = !text.get(name_end + marks)?.is_ascii_alphanumeric();
    is_whole.then(|| Words::new(text, name_end + marks))
}

pub(super) fn after_name(text: &[u8], name: Range<usize>, is_exact: bool) -> Option<GameCommand> {
    let mut words = arguments(text, name.end)?;
    let verb = words.next()?.trimmed(DRESS, b"*_`~:");
    let is_known = verb.is(WITH_A_MOVE) || verb.is(ON_A_BOARD) || verb.is(FOR_A_USER);
    if !is_known && !text[name.clone()].eq_ignore_ascii_case(GAME.as_bytes()) {
        return None;
    }
    let board = (!verb.is(FOR_A_USER))
        .then(|| board_number(&mut words))
        .flatten();
    let (user, password) = (words.next()?, words.next()?);
    let candidate = Candidate {
        next: words.next(),
        verb,
        user,
        password,
        has_board: board.is_some(),
        is_exact,
        opening: Opening::of(text, name.start),
    };
    if !(candidate.is_certain() && (is_known || candidate.is_complete())) {
        return None;
    }
    let password = candidate.password.secret();
    let given = candidate
        .next
        .as_ref()
        .filter(|_| candidate.verb.is(WITH_A_MOVE));
    let given = given.filter(|word| word.breaks == 0 || is_action(word));
    let (action, number) = given.map(split_number).unzip();
    Some(GameCommand {
        order: order(&candidate.verb, action.as_ref()),
        whole: name.start..given.unwrap_or(&candidate.password).range.end,
        verb: candidate.verb.range,
        board,
        user: candidate.user.undressed().range,
        action: action.map_or(password.end..password.end, |word| word.range),
        password,
        number: number.flatten(),
        is_exact,
        opening: candidate.opening,
    })
}

/// Takes `41`, `#41`, `# 41` or `board 41`, if that comes next.
fn board_number(words: &mut Words<'_>) -> Option<Range<usize>> {
    let mut ahead = words.clone();
    let word = ahead.by_ref().take(2).find(|word| !word.is("# board"))?;
    let number = word.trimmed(b"*_`~#Bboard", b"*_`~,:");
    let is_number = !number.bytes.is_empty() && number.bytes.iter().all(u8::is_ascii_digit);
    is_number.then(|| {
        *words = ahead;
        number.range
    })
}

/// Parts `d6-e7#12`.
fn split_number<'a>(word: &Word<'a>) -> (Word<'a>, Option<(u32, Range<usize>)>) {
    let word = word.undressed();
    let unnumbered = word.trimmed(b"", b"0123456789");
    let digits = std::str::from_utf8(&word.bytes[unnumbered.bytes.len()..]);
    match digits.ok().and_then(|digits| digits.parse().ok()) {
        Some(number) if unnumbered.bytes.ends_with(b"#") => {
            let action = unnumbered.trimmed(b"", b"#");
            let range = action.range.end..word.range.end;
            (action, Some((number, range)))
        }
        _ => (word, None),
    }
}

fn is_action(word: &Word<'_>) -> bool {
    let action = split_number(word).0;
    action.is_path() || action.starts_with_path() || action.is(ACTIONS)
}

fn order(verb: &Word<'_>, action: Option<&Word<'_>>) -> Instruction {
    let action = action.filter(|_| verb.is("move"));
    let answers = [
        ("undo", Instruction::Undo),
        ("propose", Instruction::Propose),
        ("accept", Instruction::Accept),
        ("reject", Instruction::Reject),
    ];
    let verbs = [
        ("move", Instruction::Play),
        ("submit", Instruction::Submit),
        ("confirm", Instruction::Confirm),
        ("resign", Instruction::Resign),
    ];
    let answer = answers.iter().find(|it| action.unwrap_or(verb).is(it.0));
    let found = answer.or_else(|| verbs.iter().find(|it| verb.is(it.0)));
    found.map_or(Instruction::Other, |it| it.1)
}

/// Words in the places of a command's, which may yet be a sentence or a title above a move.
struct Candidate<'a> {
    verb: Word<'a>,
    user: Word<'a>,
    password: Word<'a>,
    next: Option<Word<'a>>,
    has_board: bool,
    is_exact: bool,
    opening: Opening,
}

impl Candidate<'_> {
    /// With a board before them and a move after them, even a misspelt verb leaves no doubt.
    fn is_complete(&self) -> bool {
        let ends_with_action = self
            .next
            .as_ref()
            .is_some_and(|it| it.breaks == 0 && is_action(it));
        self.has_board && ends_with_action
    }

    fn is_certain(&self) -> bool {
        let (user, password) = (&self.user, &self.password);
        let takes_move = self.verb.is(WITH_A_MOVE);
        let has_action = self.next.as_ref().is_some_and(is_action);
        let on_line = self.next.as_ref().filter(|next| next.breaks == 0);
        // A command that is cut short must not take what follows it for its password.
        let is_cut_short = match takes_move {
            true if password.breaks > 0 => !has_action && on_line.is_some_and(|it| !it.has_digit()),
            true => !has_action && password.is(ACTIONS),
            false => password.breaks > 1,
        };
        let is_one_line = user.breaks + password.breaks == 0;
        if self.is_exact && self.is_complete() && is_one_line && password.bytes.len() > 2 {
            return !password.is_path();
        } else if user.is_notation() || password.is_notation() || is_cut_short {
            return false;
        } else if (self.is_exact && self.has_board) || (is_one_line && password.is_no_word()) {
            return true;
        } else if user.is_everyday() || (!self.is_exact && password.is_everyday()) {
            return false;
        }
        let starts = self.opening != Opening::Sentence;
        match (self.is_exact, takes_move, self.verb.is(FOR_A_USER)) {
            (true, true, _) => has_action || on_line.is_none_or(Word::has_digit),
            (true, false, for_a_user) => for_a_user || on_line.is_none(),
            (false, true, _) => has_action && on_line.is_some() && (self.has_board || starts),
            (false, false, true) => on_line.is_some_and(|next| next.is(OPTIONS)),
            (false, false, false) => self.has_board && on_line.is_none(),
        }
    }
}
