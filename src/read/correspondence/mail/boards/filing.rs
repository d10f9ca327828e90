//! Sorting a message's commands by their boards.

use crate::ccn::diagnostic::Source;
use crate::ccn::pbem::commands;
use crate::read::correspondence::message::{Author, Envelope, Message, Passage, Section};
use std::ops::Range;
use std::sync::Arc;

/// A command, with the text after it as far as the next.
struct Filed {
    board: String,
    user: String,
    passage: usize,
    range: Range<usize>,
}

/// Files a message under the board that its own commands name. One with commands for several
/// boards, or of several users, becomes a message for each command.
pub(crate) fn one_for_each_board(mut message: Message) -> Vec<Message> {
    let filed = filed(&message);
    let Some(first) = filed.first() else {
        return vec![message];
    };
    let is_one_board = filed.iter().all(|one| one.board == first.board);
    if is_one_board
        && filed
            .iter()
            .all(|it| it.user.eq_ignore_ascii_case(&first.user))
    {
        file(&mut message, first);
        return vec![message];
    }
    let mut each: Vec<Message> = (0..).zip(&filed).map(|it| cut(&message, it)).collect();
    if is_one_board {
        let mut is_cut = vec![false; message.passages.len()];
        filed.iter().for_each(|one| is_cut[one.passage] = true);
        let others = message.passages.into_iter().zip(is_cut);
        let others = others.filter(|(passage, is_cut)| !is_cut && !passage.is_quoted());
        each[0].passages.splice(..0, others.map(|it| it.0));
    }
    each[0].faults = message.faults;
    each
}

fn filed(message: &Message) -> Vec<Filed> {
    let mut filed: Vec<Filed> = Vec::new();
    for (index, passage) in message.passages.iter().enumerate() {
        let text = &passage.source.text;
        let own = commands(text).filter(|command| !passage.is_quoted() && command.stands_alone());
        for command in own {
            let above = filed.last_mut().filter(|above| above.passage == index);
            let start = above.map_or(0, |above| {
                above.range.end = command.whole.start;
                command.whole.start
            });
            filed.push(Filed {
                board: command.board(text).unwrap_or_default().to_owned(),
                user: text[command.user].to_owned(),
                passage: index,
                range: start..text.len(),
            });
        }
    }
    filed
}

/// The user's name tells players apart, even if they share an address.
fn file(message: &mut Message, one: &Filed) {
    message.author = Arc::new(Author {
        name: Some(one.user.clone()),
        id: Some(one.user.to_lowercase()),
    });
    for passage in message.passages.iter_mut().filter(|it| !it.is_quoted()) {
        passage.author = Arc::clone(&message.author);
    }
    let envelope = message.envelope.get_or_insert_default();
    envelope.board = Some(one.board.clone());
    if envelope.subject.is_empty() || commands(&envelope.subject).next().is_some() {
        envelope.subject = format!("Board {}", one.board);
    }
}

fn cut(whole: &Message, (number, one): (usize, &Filed)) -> Message {
    let passage = &whole.passages[one.passage];
    let source = Source::new(
        passage.source.text[one.range.clone()].to_owned(),
        passage.source.locate(one.range.start),
        passage.source.origin.clone(),
    );
    let id = whole.envelope.as_ref().and_then(|it| it.id.as_ref());
    let mut message = Message {
        time: whole.time,
        passages: vec![Passage {
            source,
            part: Section::Body,
            ..passage.clone()
        }],
        envelope: Some(Envelope {
            id: id.map(|id| format!("{id} {number}")),
            ..Envelope::default()
        }),
        ..Message::default()
    };
    file(&mut message, one);
    message
}
