//! Mail as it is stored, to messages, with passwords blanked. It knows no game.

mod boards;
mod flowed;
pub(crate) mod html;
mod mime;
mod server;

pub(crate) use boards::names_several_boards;
pub(crate) use mime::{Games, parse};
pub(crate) use server::blank_passwords;

use crate::message::{Envelope, Message};
use std::sync::Arc;

/// Pasted text as one message, or as one for each command if those are for several boards.
pub(crate) fn pasted_messages(text: &str, origin: Option<Arc<str>>) -> Vec<Message> {
    let message = Message::pasted(text, origin);
    if !names_several_boards(text) {
        return vec![message];
    }
    boards::one_for_each_board(Message {
        envelope: Some(Envelope::default()),
        ..message
    })
}
