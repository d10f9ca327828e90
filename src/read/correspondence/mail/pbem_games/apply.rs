//! Rewrites each game's messages so that they hold only the moves that the server kept.

use crate::ccn::diagnostic::wording::input::InputFault;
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

/// A command, with the indexes of its passage and of its message in the order of sending.
struct LocatedCommand {
    message: usize,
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
    let mut envelopes = messages.iter().flat_map(|message| &message.envelope);
    if !envelopes.any(|envelope| envelope.board.is_some()) {
        return;
    }
    let mut messages = in_order_of_sending(messages);
    let mut challenges = OpenChallenges::of(&messages);
    let mut edits = PassageEdits::new();
    // The server numbers games in the order of their challenges, so the last has the last challenge.
    for game in commands_by_game(&messages).values().rev() {
        let Some(first) = game.own.first() else {
            continue;
        };
        let challenge = challenges.take(game);
        if let Some(rules) = challenge.and_then(|challenge| challenge.rules()) {
            attach_tags(messages[first.message], format!("[Rules \"{rules}\"]\n"));
        }
        apply_to_game(game, &mut messages, &mut edits);
    }
    for ((message, passage), edits) in edits {
        rewrite(&mut messages[message].passages[passage], edits);
    }
}

/// A message with no time stays after the one before it.
fn in_order_of_sending(messages: &mut [Message]) -> Vec<&mut Message> {
    let mut time = i64::MIN;
    let mut timed = Vec::new();
    for message in messages {
        time = message.time.unwrap_or(time);
        timed.push((time, message));
    }
    timed.sort_by_key(|(time, _)| *time);
    timed.into_iter().map(|(_, message)| message).collect()
}

/// The commands of each game, in the order of their numbers.
fn commands_by_game(messages: &[&mut Message]) -> BTreeMap<(usize, String), CommandsOfGame> {
    let mut games = BTreeMap::<_, CommandsOfGame>::new();
    let mut seen = HashSet::new();
    for (message_index, message) in messages.iter().enumerate() {
        let envelope = message.envelope.as_ref();
        let id = envelope.and_then(|envelope| envelope.id.as_ref());
        let is_copy = id.is_some_and(|id| !seen.insert(id));
        for (passage_index, passage) in message.passages.iter().enumerate() {
            let text = &passage.source.text;
            for command in commands(text).filter(GameCommand::stands_alone) {
                let number = command.board(text);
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
                    message: message_index,
                    passage: passage_index,
                    command,
                    sent,
                });
            }
        }
    }
    games
}

fn apply_to_game(game: &CommandsOfGame, messages: &mut [&mut Message], edits: &mut PassageEdits) {
    let sent: Vec<_> = game.own.iter().map(|entry| &entry.sent).collect();
    let mut was_played: HashMap<_, bool> = HashMap::new();
    for (entry, effect) in game.own.iter().zip(pbem::command_effects(&sent)) {
        let message = &mut messages[entry.message];
        match effect {
            CommandEffect::Played(Some(fault)) | CommandEffect::NotPlayed(fault) => {
                let source = &message.passages[entry.passage].source;
                let span = InputSpan::new(source, entry.command.whole.clone());
                let fault = InputFault::Command(fault, span);
                message.findings.push(fault.into());
            }
            CommandEffect::Drawn => attach_tags(message, DRAW.to_owned()),
            CommandEffect::Played(None) | CommandEffect::NoTurn => {}
        }
        let is_played = matches!(effect, CommandEffect::Played(_));
        let turn = (&entry.sent.user, &entry.sent.action);
        *was_played.entry(turn).or_default() |= is_played;
        add_edits(entry, is_played, edits);
    }
    // A quote must not bring back a move that was taken back.
    for entry in &game.quoted {
        let known = was_played.get(&(&entry.sent.user, &entry.sent.action));
        let is_turn = entry.command.instruction.is_turn();
        add_edits(entry, is_turn && known != Some(&false), edits);
    }
}

fn add_edits(entry: &LocatedCommand, is_played: bool, edits: &mut PassageEdits) {
    let command = &entry.command;
    let edits = edits.entry((entry.message, entry.passage)).or_default();
    match command.instruction {
        Instruction::Other => {}
        _ if !is_played => edits.push((command.whole.clone(), "")),
        instruction => {
            let is_submitted = instruction == Instruction::Submit;
            edits.extend(is_submitted.then(|| (command.verb.clone(), "move")));
            edits.extend(command.number.clone().map(|number| (number.1, "")));
        }
    }
}

/// Applies the edits without changing any line or column number.
fn rewrite(passage: &mut Passage, mut edits: Vec<(Range<usize>, &str)>) {
    let old = &passage.source;
    let mut text = String::new();
    let mut copied = 0;
    edits.sort_by_key(|edit| edit.0.start);
    for (range, word) in edits {
        if let Some(before) = old.text.get(copied..range.start) {
            let rest = old.text[range.clone()].chars().skip(word.len());
            text.extend([before, word]);
            text.extend(rest.map(|c| if c == '\n' { c } else { ' ' }));
            copied = range.end;
        }
    }
    text.push_str(&old.text[copied..]);
    passage.source = Source::new(text, old.locate(0), old.origin.clone());
}

/// Adds the tags that a command stands for.
fn attach_tags(message: &mut Message, tags: String) {
    let first = message.passages.first();
    let origin = first.and_then(|passage| passage.source.origin.clone());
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
    fn of(messages: &[&mut Message]) -> Self {
        let mut all = Self::default();
        for (index, message) in messages.iter().enumerate() {
            let passages = message.passages.iter();
            let own = passages.filter(|passage| !passage.is_quoted());
            for challenge in own.flat_map(|passage| challenges(&passage.source.text)) {
                for user in &challenge.users {
                    let of_user = all.by_user.entry(user.clone()).or_default();
                    of_user.push(all.open.len());
                }
                all.open.push(Some((index, challenge)));
            }
        }
        all
    }

    /// Takes the last challenge that names all of a game's players and precedes its first command.
    fn take(&mut self, game: &CommandsOfGame) -> Option<Challenge> {
        let first = game.own.first()?;
        let sent = game.own.iter().map(|entry| &entry.sent);
        let moves = sent.filter(|sent| sent.instruction != Instruction::Other);
        let players: HashSet<&String> = moves.map(|sent| &sent.user).collect();
        let fits = |(message, challenge): &(usize, Challenge)| {
            *message <= first.message && players.iter().all(|user| challenge.users.contains(user))
        };
        let of_user = self.by_user.get(&first.sent.user)?;
        let mut latest = of_user.iter().rev().take(MAX_CHALLENGES);
        let &index = latest.find(|&&index| self.open[index].as_ref().is_some_and(fits))?;
        self.open[index].take().map(|(_, challenge)| challenge)
    }
}
