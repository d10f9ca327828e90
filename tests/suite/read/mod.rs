//! Finding games in files, mail, forum posts and chats.

pub mod authorship;
mod chats;
mod encodings;
mod limits;
mod mail_stores;
mod message_boundaries;
mod random_threads;
mod separators;
mod threads;
