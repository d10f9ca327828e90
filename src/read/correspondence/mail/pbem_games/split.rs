//! Sorts a message's commands by game.

use crate::ccn::diagnostic::Source;
use crate::ccn::pbem::commands;
use crate::read::correspondence::message::{Author, Envelope, Message, Passage, Section};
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
    let is_one_game = texts
        .iter()
        .all(|command| command.game_number == first.game_number);
    if is_one_game
        && texts
            .iter()
            .all(|command| command.user.eq_ignore_ascii_case(&first.user))
    {
        assign_to_game(&mut message, first);
        return vec![message];
    }
    let mut messages: Vec<Message> = (0..)
        .zip(&texts)
        .map(|(number, command)| message_for(&message, number, command))
        .collect();
    if is_one_game {
        let mut has_command = vec![false; message.passages.len()];
        texts
            .iter()
            .for_each(|command| has_command[command.passage] = true);
        let others = message.passages.into_iter().zip(has_command);
        let others = others.filter(|(passage, has_command)| !has_command && !passage.is_quoted());
        messages[0]
            .passages
            .splice(..0, others.map(|(passage, _)| passage));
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
                game_number: command.board(text).unwrap_or_default().to_owned(),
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
    message.author = Arc::new(Author {
        name: Some(command.user.clone()),
        id: Some(command.user.to_lowercase()),
    });
    for passage in message
        .passages
        .iter_mut()
        .filter(|passage| !passage.is_quoted())
    {
        passage.author = Arc::clone(&message.author);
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
    let id = whole
        .envelope
        .as_ref()
        .and_then(|envelope| envelope.id.as_ref());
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
