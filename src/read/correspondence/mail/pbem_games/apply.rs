//! Rewrites each game's messages so that they hold only the moves that the server kept.

use crate::ccn::diagnostic::wording::input::{CommandFault, InputFault};
use crate::ccn::diagnostic::{InputSpan, Source};
use crate::ccn::pbem::{
    self, Challenge, CommandEffect, GameCommand, Instruction, SentCommand, challenges, commands,
};
use crate::read::correspondence::message::{Message, Passage, Section};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

const DRAW: &str = "[Result \"draw\"]\n[Termination \"agreed\"]\n";
/// How many of a user's latest challenges are tried for a game.
const MAX_CHALLENGES: usize = 1000;

/// A command, with the indexes of its message and passage.
struct LocatedCommand {
    message: usize,
    /// The index of its message in the order of sending.
    sent_index: usize,
    passage: usize,
    command: GameCommand,
    sent: SentCommand,
}

#[derive(Default)]
struct CommandsOfGame {
    own: Vec<LocatedCommand>,
    quoted: Vec<LocatedCommand>,
}

/// For each message and passage, the ranges to overwrite. Each gets a word, padded with spaces.
type PassageEdits = HashMap<(usize, usize), Vec<(Range<usize>, &'static str)>>;

pub(crate) fn apply_commands(messages: &mut [Message]) {
    let has_game_number = |message: &Message| {
        message
            .envelope
            .as_ref()
            .is_some_and(|envelope| envelope.board.is_some())
    };
    if !messages.iter().any(has_game_number) {
        return;
    }
    let order = order_of_sending(messages);
    let mut challenges = OpenChallenges::of(messages, &order);
    let mut edits = PassageEdits::new();
    // The server numbers games in the order of their challenges, so the last has the last challenge.
    for game in commands_by_game(messages, &order).values().rev() {
        let Some(first) = game.own.first() else {
            continue;
        };
        if let Some(rules) = challenges
            .take(game)
            .and_then(|challenge| challenge.rules())
        {
            attach_tags(
                &mut messages[first.message],
                format!("[Rules \"{rules}\"]\n"),
            );
        }
        apply_to_game(game, messages, &mut edits);
    }
    for ((message, passage), edits) in edits {
        rewrite(&mut messages[message].passages[passage], &edits);
    }
}

/// The indexes of the messages, by time. A message with no time stays after the one before it.
fn order_of_sending(messages: &[Message]) -> Vec<usize> {
    let times = messages.iter().scan(i64::MIN, |time, message| {
        *time = message.time.unwrap_or(*time);
        Some(*time)
    });
    let mut order: Vec<(i64, usize)> = times.zip(0..).collect();
    order.sort_unstable();
    order.into_iter().map(|(_, index)| index).collect()
}

/// The commands of each game, in the order of their numbers.
fn commands_by_game(
    messages: &[Message],
    order: &[usize],
) -> BTreeMap<(usize, String), CommandsOfGame> {
    let mut games = BTreeMap::<_, CommandsOfGame>::new();
    let mut seen = HashSet::new();
    for (sent_index, &message) in order.iter().enumerate() {
        let envelope = messages[message].envelope.as_ref();
        let id = envelope.and_then(|envelope| envelope.id.as_ref());
        let is_copy = id.is_some_and(|id| !seen.insert(id));
        for (index, passage) in messages[message].passages.iter().enumerate() {
            let text = &passage.source.text;
            for command in commands(text).filter(GameCommand::stands_alone) {
                let number = command.board(text).unwrap_or_default();
                let game = games.entry((number.len(), number.to_owned())).or_default();
                let has_prefix = || !text[..command.whole.start].trim_start().is_empty();
                let sent = SentCommand {
                    instruction: command.instruction,
                    user: text[command.user.clone()].to_lowercase(),
                    action: text[command.action.clone()].to_lowercase(),
                    number: command.number.as_ref().map(|(number, _)| *number),
                    may_be_copy: passage.section == Section::Subject && has_prefix(),
                };
                let list = match passage.is_quoted() || is_copy {
                    true => &mut game.quoted,
                    false => &mut game.own,
                };
                list.push(LocatedCommand {
                    message,
                    sent_index,
                    passage: index,
                    command,
                    sent,
                });
            }
        }
    }
    games
}

fn apply_to_game(game: &CommandsOfGame, messages: &mut [Message], edits: &mut PassageEdits) {
    let sent: Vec<SentCommand> = game.own.iter().map(|entry| entry.sent.clone()).collect();
    let mut was_played: HashMap<(&str, &str), bool> = HashMap::new();
    for (entry, effect) in game.own.iter().zip(pbem::command_effects(&sent)) {
        let message = &mut messages[entry.message];
        *was_played
            .entry((&entry.sent.user, &entry.sent.action))
            .or_default() |= effect.is_played();
        if let Some(fault) = fault_of(effect) {
            let span = InputSpan::new(
                &message.passages[entry.passage].source,
                entry.command.whole.clone(),
            );
            message
                .findings
                .push(InputFault::Command(fault, span).into());
        } else if effect == CommandEffect::Drawn {
            attach_tags(message, DRAW.to_owned());
        }
        add_edits(entry, effect.is_played(), edits);
    }
    // A quote must not bring back a move that was taken back.
    for entry in &game.quoted {
        let known = was_played.get(&(&*entry.sent.user, &*entry.sent.action));
        let is_move = matches!(
            entry.command.instruction,
            Instruction::Play | Instruction::Resign
        );
        add_edits(entry, is_move && known != Some(&false), edits);
    }
}

fn fault_of(effect: CommandEffect) -> Option<CommandFault> {
    Some(match effect {
        CommandEffect::Played | CommandEffect::NoTurn | CommandEffect::Drawn => return None,
        CommandEffect::PlayedAfterGap { expected } => CommandFault::NumberSkips { expected },
        CommandEffect::TakenBack => CommandFault::TakenBack,
        CommandEffect::NumberTaken => CommandFault::NumberTaken,
        CommandEffect::Unconfirmed => CommandFault::Unconfirmed,
        CommandEffect::Unanswered => CommandFault::Unanswered,
        CommandEffect::NothingToAnswer => CommandFault::TargetMissing,
    })
}

fn add_edits(entry: &LocatedCommand, is_played: bool, edits: &mut PassageEdits) {
    let command = &entry.command;
    let edits = edits.entry((entry.message, entry.passage)).or_default();
    match command.instruction {
        Instruction::Other => {}
        _ if !is_played => edits.push((command.whole.clone(), "")),
        order => {
            edits.extend((order == Instruction::Submit).then(|| (command.verb.clone(), "move")));
            edits.extend(command.number.clone().map(|number| (number.1, "")));
        }
    }
}

/// Applies the edits without changing any line or column number.
fn rewrite(passage: &mut Passage, edits: &[(Range<usize>, &str)]) {
    let old = &passage.source;
    let mut text = String::new();
    let mut copied = 0;
    let mut edits = edits.to_vec();
    edits.sort_by_key(|edit| edit.0.start);
    for (range, word) in edits {
        if let Some(before) = old.text.get(copied..range.start) {
            let rest = old.text[range.clone()].chars().skip(word.len());
            text.extend([before, word]);
            text.extend(rest.map(|c| if c == '\n' { c } else { ' ' }));
            copied = range.end;
        }
    }
    passage.source = Source::new(
        text + &old.text[copied..],
        old.locate(0),
        old.origin.clone(),
    );
}

/// Adds the tags that a command stands for.
fn attach_tags(message: &mut Message, tags: String) {
    let origin = message
        .passages
        .first()
        .and_then(|passage| passage.source.origin.clone());
    let origin = origin.unwrap_or_else(|| Arc::from("a command"));
    let passage = Passage::own(tags, Section::Attachment, origin, &message.author);
    message.passages.push(passage);
}

/// The challenges that have not been matched to a game yet.
#[derive(Default)]
struct OpenChallenges {
    /// Each with the index of its message in the order of sending.
    open: Vec<Option<(usize, Challenge)>>,
    /// For each user, the indexes in `open` of the challenges that name them.
    by_user: HashMap<String, Vec<usize>>,
}

impl OpenChallenges {
    fn of(messages: &[Message], order: &[usize]) -> Self {
        let mut all = Self::default();
        for (sent_index, &message) in order.iter().enumerate() {
            let own = messages[message]
                .passages
                .iter()
                .filter(|passage| !passage.is_quoted());
            for challenge in own.flat_map(|passage| challenges(&passage.source.text)) {
                for user in &challenge.users {
                    all.by_user
                        .entry(user.clone())
                        .or_default()
                        .push(all.open.len());
                }
                all.open.push(Some((sent_index, challenge)));
            }
        }
        all
    }

    /// Takes the last challenge that names all of a game's players and precedes its first command.
    fn take(&mut self, game: &CommandsOfGame) -> Option<Challenge> {
        let first = game.own.first()?;
        let moves = game
            .own
            .iter()
            .filter(|entry| entry.sent.instruction != Instruction::Other);
        let players: HashSet<&String> = moves.map(|entry| &entry.sent.user).collect();
        let fits = |(sent_index, challenge): &(usize, Challenge)| {
            *sent_index <= first.sent_index
                && players
                    .iter()
                    .all(|player| challenge.users.contains(player))
        };
        let mut latest = self
            .by_user
            .get(&first.sent.user)?
            .iter()
            .rev()
            .take(MAX_CHALLENGES);
        let &index = latest.find(|&&index| self.open[index].as_ref().is_some_and(fits))?;
        self.open[index].take().map(|(_, challenge)| challenge)
    }
}
