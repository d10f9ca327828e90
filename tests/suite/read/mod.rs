//! Finding games in files, mail, forum posts and chats.

mod accounting;
pub mod authorship;
mod chats;
mod encodings;
mod evidence;
mod limits;
mod links;
mod mail_stores;
mod message_boundaries;
mod random_threads;
mod separators;
mod threads;
