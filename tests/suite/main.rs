//! Tests of the binary and of the public library. They share one crate, so that they link once.

mod harness;

mod analyse;
mod archives;
mod authorship;
mod chats;
mod check;
mod convert;
mod diff;
mod documents;
mod fixtures;
mod fmt;
mod hostile_text;
mod layouts;
mod library;
mod limits;
mod lines;
mod look_up;
mod naive_judge;
mod new;
mod passwords;
mod play;
mod properties;
mod publish;
mod referee;
mod saved;
mod season;
mod show;
mod structured;
mod threads;
mod typed;
#[cfg(unix)]
mod writing;
