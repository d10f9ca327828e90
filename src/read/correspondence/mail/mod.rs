//! Mail as it is stored, to each mail's headers, texts and attachments. It knows no game.

pub(crate) mod boards;
mod date;
mod digest;
mod flowed;
mod headers;
mod mime;
mod parts;
pub(crate) mod stored;

pub(crate) use mime::{Mail, parse};
pub(crate) use parts::{Attachment, BodyPart};
