//! Sorting a message's commands for Richard's PBeM server by their board numbers.

use super::server::commands;
use crate::diagnostic::Source;
use crate::message::{Author, Envelope, Message, Part, Passage};
use std::sync::Arc;

/// Whether the commands that start lines of a text are for more than one board.
pub(crate) fn names_several_boards(text: &str) -> bool {
    let starts_line = |start: usize| {
        text[..start]
            .trim_end_matches([' ', '\t'])
            .chars()
            .next_back()
            .is_none_or(|c| c == '\n')
    };
    let mut boards = commands(text)
        .filter(|command| starts_line(command.start))
        .filter_map(|command| command.board);
    boards
        .next()
        .is_some_and(|first| boards.any(|board| board != first))
}

/// Files a mail under the board that its own commands name. One with commands for several becomes a mail for each.
pub(super) fn one_for_each_board(mut message: Message) -> Vec<Message> {
    let mut found = Vec::new();
    for passage in message
        .passages
        .iter()
        .filter(|passage| !passage.is_quoted())
    {
        let text = &passage.source.text;
        let (mut each, mut start) = (
            commands(text)
                .filter(|command| command.board.is_some())
                .peekable(),
            0,
        );
        while let Some(command) = each.next() {
            let end = each.peek().map_or(text.len(), |next| next.start);
            let range = std::mem::replace(&mut start, end)..end;
            found.extend(
                command
                    .board
                    .map(|board| (board.to_owned(), command.user.to_owned(), passage, range)),
            );
        }
    }
    let on_board = |board: &str| {
        message.envelope.clone().map(|envelope| Envelope {
            board: Some(board.to_owned()),
            ..envelope
        })
    };
    // The user name tells players apart, even if they share an address.
    let user = |name: &str| {
        Arc::new(Author {
            name: Some(name.to_owned()),
            id: Some(name.to_lowercase()),
        })
    };
    let Some((board, name, ..)) = found.first() else {
        return vec![message];
    };
    if found.iter().all(|other| other.0 == *board) {
        let (envelope, author) = (on_board(board), user(name));
        message
            .passages
            .iter_mut()
            .filter(|passage| !passage.is_quoted())
            .for_each(|passage| passage.author = Arc::clone(&author));
        return vec![Message {
            envelope,
            ..message
        }];
    }
    let each = found
        .iter()
        .enumerate()
        .map(|(number, (board, name, passage, range))| {
            let (text, start) = (
                passage.source.text[range.clone()].to_owned(),
                passage.source.locate(range.start),
            );
            let source = Source::new(text, start, passage.source.origin.clone());
            let passages = vec![Passage {
                source,
                part: Part::Body,
                author: user(name),
                ..**passage
            }];
            let envelope = on_board(board).map(|it| Envelope {
                id: it.id.map(|id| format!("{id} {number}")),
                references: Vec::new(),
                subject: String::new(),
                ..it
            });
            Message {
                passages,
                envelope,
                faults: message.faults.clone(),
            }
        });
    each.collect()
}
