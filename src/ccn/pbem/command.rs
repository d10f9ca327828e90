//! A game's commands: `chinesecheckers VERB BOARD USER PASSWORD ACTION`.

use super::words::{CommandStart, CommandWord, CommandWords, MARKDOWN, offsets_of_s, start_of};
use std::ops::Range;

pub(super) const GAME: &str = "chinesecheckers";

/// Verbs that take a board, a user, a password and a move.
const WITH_A_MOVE: &str = "move submit queue preview";
/// Verbs that take a board, a user and a password. Some are only what a player might try.
const ON_A_BOARD: &str = "resign confirm chat subscribe unsubscribe undo propose accept reject \
    draw forfeit cancel comment";
/// Verbs that take a user and a password.
const FOR_A_USER: &str = "set showas";
/// Words that may stand instead of a move.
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

impl Instruction {
    pub(crate) fn is_turn(self) -> bool {
        matches!(self, Self::Play | Self::Resign)
    }
}

/// A command for a game, as the spans of its parts. A board is the server's number for a game.
#[derive(Clone, Debug)]
pub(crate) struct GameCommand {
    pub instruction: Instruction,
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
    has_exact_name: bool,
    start: CommandStart,
}

impl GameCommand {
    /// Empty if the command names no board.
    pub(crate) fn board<'a>(&self, text: &'a str) -> &'a str {
        &text[self.board.clone().unwrap_or_default()]
    }

    /// Whether the server would know which game it is for.
    pub(crate) fn is_well_formed(&self) -> bool {
        self.has_exact_name && self.board.is_some()
    }

    /// Whether the command starts its line, rather than being mentioned in a sentence or a comment.
    pub(crate) fn stands_alone(&self) -> bool {
        self.is_well_formed() && self.start == CommandStart::Line
    }
}

/// The commands of a text. Mistyped ones count too, where they can be told from a sentence.
pub(crate) fn commands(text: &str) -> impl Iterator<Item = GameCommand> {
    let text = text.as_bytes();
    offsets_of_s(text).filter_map(|last| with_name_ending_at(text, last))
}

/// The command whose game's name has its last letter at `last`.
pub(super) fn with_name_ending_at(text: &[u8], last: usize) -> Option<GameCommand> {
    let end = last + 1;
    let second = start_of("checkers", text, end)?;
    let start = ["chinese", "chinese ", "chinese-", "chinese_"]
        .into_iter()
        .find_map(|first| start_of(first, text, second))?;
    after_name(text, start..end, end - start == GAME.len())
}

/// The command whose game's name is misspelt, in one word or two, and has a letter at `letter`.
pub(super) fn with_misspelt_name_at(text: &[u8], letter: usize) -> Option<GameCommand> {
    const MOST_TYPOS: usize = 3;
    let first = word_at(text, letter);
    let may_be_half = first.len() > 5 && text[first.start].eq_ignore_ascii_case(&b'c');
    let second = may_be_half.then(|| word_at(text, first.end + 1));
    let ends = [first.end].into_iter().chain(second.map(|word| word.end));
    ends.map(|end| first.start..end).find_map(|name| {
        let is_near = name.len().abs_diff(GAME.len()) <= MOST_TYPOS;
        let command = is_near.then(|| after_name(text, name.clone(), name == first))??;
        let written = String::from_utf8_lossy(&text[name]).to_lowercase();
        (strsim::osa_distance(&written, GAME) <= MOST_TYPOS).then_some(command)
    })
}

/// The commands with a board, a user, a password and a move, whatever word stands before `move`. To tell
/// them from sentences, they must be a line that starts in lower case, or have a password like `plum7`.
pub(super) fn with_any_name(text: &[u8]) -> impl Iterator<Item = GameCommand> {
    memchr::memmem::find_iter(text, b" move ").filter_map(|end| {
        let name = word_at(text, end);
        let command = after_name(text, name.clone(), true).filter(GameCommand::is_well_formed)?;
        let word = |start| CommandWords::new(text, start).next();
        let password = word(command.password.start)?;
        let is_name = |start| word(start).is_some_and(|word| !word.is_common_word());
        let is_line = command.start == CommandStart::Line
            && text[name.start].is_ascii_lowercase()
            && text[command.user.start].is_ascii_lowercase()
            && [name.start, command.user.start, command.password.start]
                .into_iter()
                .all(is_name);
        let has_move = word(command.action.start).is_some_and(|action| is_action(&action));
        (has_move && (is_line || password.looks_like_password())).then_some(command)
    })
}

/// The letters around an offset, up to a length that no name reaches.
fn word_at(text: &[u8], at: usize) -> Range<usize> {
    let (before, after) = text.split_at(at.min(text.len()));
    let is_letter = |byte: &&u8| byte.is_ascii_alphabetic();
    let start = before.len() - before.iter().rev().take(20).take_while(is_letter).count();
    start..before.len() + after.iter().take(20).take_while(is_letter).count()
}

pub(super) fn at_start(text: &[u8]) -> Option<GameCommand> {
    let is_markup = |byte: &&u8| MARKDOWN.contains(byte) || **byte == b' ';
    let end = text.iter().take(8).take_while(is_markup).count() + GAME.len();
    after_name(text, start_of(GAME, text, end)?..end, true)
}

/// The words after a game's name, if the name is a whole word.
pub(super) fn arguments(text: &[u8], name_end: usize) -> Option<CommandWords<'_>> {
    let is_mark = |byte: &&u8| MARKDOWN.contains(byte) || **byte == b':';
    let marks = text[name_end..].iter().take(8).take_while(is_mark).count();
    let is_whole = !text.get(name_end + marks)?.is_ascii_alphanumeric();
    is_whole.then(|| CommandWords::new(text, name_end + marks))
}

pub(super) fn after_name(
    text: &[u8],
    name: Range<usize>,
    has_exact_name: bool,
) -> Option<GameCommand> {
    let mut words = arguments(text, name.end)?;
    let verb = words.next()?.trimmed(MARKDOWN, b"*_`~:");
    let is_known = verb.is(WITH_A_MOVE) || verb.is(ON_A_BOARD) || verb.is(FOR_A_USER);
    if !is_known && !text[name.clone()].eq_ignore_ascii_case(GAME.as_bytes()) {
        return None;
    }
    let board = (!verb.is(FOR_A_USER))
        .then(|| board_number(&mut words))
        .flatten();
    let candidate = CommandCandidate {
        verb,
        user: words.next()?,
        password: words.next()?,
        next: words.next(),
        has_board: board.is_some(),
        has_exact_name,
        start: CommandStart::of(text, name.start),
    };
    if !(candidate.is_command() && (is_known || candidate.is_complete())) {
        return None;
    }
    let password = candidate.password.password_span();
    let takes_move = candidate.verb.is(WITH_A_MOVE);
    let is_move =
        |word: &&CommandWord<'_>| takes_move && (word.line_breaks == 0 || is_action(word));
    let given = candidate.next.as_ref().filter(is_move);
    let (action, number) = given.map(split_number).unzip();
    Some(GameCommand {
        instruction: instruction_of(&candidate.verb, action.as_ref()),
        whole: name.start..given.unwrap_or(&candidate.password).range.end,
        verb: candidate.verb.range,
        board,
        user: candidate.user.without_markdown().range,
        action: action.map_or(password.end..password.end, |word| word.range),
        password,
        number: number.flatten(),
        has_exact_name,
        start: candidate.start,
    })
}

/// Takes `41`, `#41`, `# 41` or `board 41`, if that comes next.
fn board_number(words: &mut CommandWords<'_>) -> Option<Range<usize>> {
    let mut ahead = words.clone();
    let word = ahead.by_ref().take(2).find(|word| !word.is("# board"))?;
    let number = word.trimmed(b"*_`~#Bboard", b"*_`~,:");
    let is_number = !number.bytes.is_empty() && number.bytes.iter().all(u8::is_ascii_digit);
    is_number.then(|| {
        *words = ahead;
        number.range
    })
}

/// Splits `d6-e7#12` into the move and its number.
fn split_number<'a>(word: &CommandWord<'a>) -> (CommandWord<'a>, Option<(u32, Range<usize>)>) {
    let word = word.without_markdown();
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

fn is_action(word: &CommandWord<'_>) -> bool {
    let action = split_number(word).0;
    action.is_path() || action.starts_with_path() || action.is(ACTIONS)
}

fn instruction_of(verb: &CommandWord<'_>, action: Option<&CommandWord<'_>>) -> Instruction {
    let answer = action.filter(|action| verb.is("move") && action.is("undo propose accept reject"));
    let word = answer.unwrap_or(verb).without_punctuation();
    match &word.to_ascii_lowercase()[..] {
        b"move" => Instruction::Play,
        b"submit" => Instruction::Submit,
        b"confirm" => Instruction::Confirm,
        b"resign" => Instruction::Resign,
        b"undo" => Instruction::Undo,
        b"propose" => Instruction::Propose,
        b"accept" => Instruction::Accept,
        b"reject" => Instruction::Reject,
        _ => Instruction::Other,
    }
}

/// Words that are arranged like a command, but may still be a sentence or a title above a move.
struct CommandCandidate<'a> {
    verb: CommandWord<'a>,
    user: CommandWord<'a>,
    password: CommandWord<'a>,
    next: Option<CommandWord<'a>>,
    has_board: bool,
    has_exact_name: bool,
    start: CommandStart,
}

impl CommandCandidate<'_> {
    /// Whether a board number comes before the user and a move after the password. Then even a misspelt
    /// verb leaves no doubt.
    fn is_complete(&self) -> bool {
        let is_move = |next: &CommandWord<'_>| next.line_breaks == 0 && is_action(next);
        self.has_board && self.next.as_ref().is_some_and(is_move)
    }

    fn is_command(&self) -> bool {
        let Self { user, password, .. } = self;
        let takes_move = self.verb.is(WITH_A_MOVE);
        let has_action = self.next.as_ref().is_some_and(is_action);
        let on_line = self.next.as_ref().filter(|next| next.line_breaks == 0);
        // A command that is cut short must not take what follows it for its password.
        let is_cut_short = match takes_move {
            true if password.line_breaks > 0 => {
                !has_action && on_line.is_some_and(|next| !next.has_digit())
            }
            true => !has_action && password.is(ACTIONS),
            false => password.line_breaks > 1,
        };
        let is_one_line = user.line_breaks + password.line_breaks == 0;
        if self.has_exact_name && self.is_complete() && is_one_line && password.bytes.len() > 2 {
            return !password.is_path();
        } else if user.is_notation() || password.is_notation() || is_cut_short {
            return false;
        } else if (self.has_exact_name && self.has_board)
            || (is_one_line && password.looks_like_password())
        {
            return true;
        } else if user.is_common_word() || (!self.has_exact_name && password.is_common_word()) {
            return false;
        }
        let starts = self.start != CommandStart::Sentence;
        match (self.has_exact_name, takes_move, self.verb.is(FOR_A_USER)) {
            (true, true, _) => has_action || on_line.is_none_or(CommandWord::has_digit),
            (true, false, for_a_user) => for_a_user || on_line.is_none(),
            (false, true, _) => has_action && on_line.is_some() && (self.has_board || starts),
            (false, false, true) => on_line.is_some_and(|next| next.is(OPTIONS)),
            (false, false, false) => self.has_board && on_line.is_none(),
        }
    }
}
