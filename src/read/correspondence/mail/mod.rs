//! Parses stored mail into each mail's headers, texts and attachments. It never reads a move.

mod date;
mod digest;
mod flowed;
mod headers;
mod mime;
mod parts;
pub(crate) mod pbem_games;
pub(crate) mod stored;

pub(crate) use mime::{Mail, parse};
pub(crate) use parts::{Attachment, BodyPart, MailBody};
