//! Sorts a message's commands by game.

use crate::ccn::diagnostic::Source;
use crate::ccn::pbem::commands;
use crate::read::correspondence::message::{Author, Envelope, Message, Passage, Section};
use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

/// A command, with the text after it as far as the next command.
struct CommandText {
    game_number: String,
    user: String,
    passage: usize,
    range: Range<usize>,
}

/// Assigns a message to the game that its unquoted commands name. A message with commands for
/// several games, or from several users, becomes one message for each command.
pub(crate) fn split_by_game(mut message: Message) -> Vec<Message> {
    let texts = command_texts(&message);
    let Some(first) = texts.first() else {
        return vec![message];
    };
    let is_same_game = |command: &CommandText| command.game_number == first.game_number;
    let is_same_user = |command: &CommandText| command.user.eq_ignore_ascii_case(&first.user);
    let is_one_game = texts.iter().all(is_same_game);
    if is_one_game && texts.iter().all(is_same_user) {
        assign_to_game(&mut message, first);
        return vec![message];
    }
    let mut messages: Vec<Message> = (0..)
        .zip(&texts)
        .map(|(number, command)| message_for(&message, number, command))
        .collect();
    if is_one_game {
        // The author's other passages go with the first command.
        let with_commands: HashSet<_> = texts.iter().map(|command| command.passage).collect();
        let others = (message.passages.into_iter().enumerate())
            .filter(|(index, passage)| !with_commands.contains(index) && !passage.is_quoted())
            .map(|(_, passage)| passage);
        messages[0].passages.splice(..0, others);
    }
    messages[0].findings = message.findings;
    messages
}

fn command_texts(message: &Message) -> Vec<CommandText> {
    let mut texts: Vec<CommandText> = Vec::new();
    for (index, passage) in message.passages.iter().enumerate() {
        let text = &passage.source.text;
        let own = commands(text).filter(|command| !passage.is_quoted() && command.stands_alone());
        for command in own {
            let above = texts.last_mut().filter(|above| above.passage == index);
            let start = above.map_or(0, |above| {
                above.range.end = command.whole.start;
                command.whole.start
            });
            texts.push(CommandText {
                game_number: command.board(text).to_owned(),
                user: text[command.user].to_owned(),
                passage: index,
                range: start..text.len(),
            });
        }
    }
    texts
}

/// The author becomes the command's user name, which tells apart players who share an address.
fn assign_to_game(message: &mut Message, command: &CommandText) {
    message.author = Arc::new(Author::user(&command.user));
    for passage in &mut message.passages {
        if !passage.is_quoted() {
            passage.author = Arc::clone(&message.author);
        }
    }
    let envelope = message.envelope.get_or_insert_default();
    envelope.board = Some(command.game_number.clone());
    if envelope.subject.is_empty() || commands(&envelope.subject).next().is_some() {
        envelope.subject = format!("Board {}", command.game_number);
    }
}

fn message_for(whole: &Message, number: usize, command: &CommandText) -> Message {
    let passage = &whole.passages[command.passage];
    let source = Source::new(
        passage.source.text[command.range.clone()].to_owned(),
        passage.source.locate(command.range.start),
        passage.source.origin.clone(),
    );
    let envelope = whole.envelope.as_ref();
    let id = envelope.and_then(|envelope| envelope.id.as_ref());
    let mut message = Message {
        time: whole.time,
        passages: vec![Passage {
            source,
            section: Section::Body,
            ..passage.clone()
        }],
        envelope: Some(Envelope {
            id: id.map(|id| format!("{id} {number}")),
            ..Envelope::default()
        }),
        ..Message::default()
    };
    assign_to_game(&mut message, command);
    message
}
