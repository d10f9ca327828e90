//! x
mod board;
mod diagnostic;
mod game;
mod input;
mod mail;
mod notation;
mod record;
mod replay;
mod rules;
mod thread;
mod yaml;
pub use input::Reader;
