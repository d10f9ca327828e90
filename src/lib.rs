//! Reads, replays and draws games of Chinese checkers.
//!
//! A [`Reader`] yields a [`Record`] for each game in notation, YAML, JSON, mail or forum text.
//! Replaying a record gives an [`Outcome`]: its [`Diagnostic`]s, and the [`Game`] as far as it is legal.
//!
//! ```
//! use sternhalma::{Colour, Reader};
//!
//! let text = "1. R: c5-e5 G: n10-m10  2. R: e5-e4 G: n11-m11  3. R: a5-c5-e3";
//! for record in Reader::new(text.as_bytes()) {
//!     let outcome = record?.replay();
//!     assert!(outcome.is_valid());
//!
//!     let game = outcome.game().expect("a valid record has a game");
//!     assert_eq!(game.to_move(), Some(Colour::Green));
//!     assert!(game.legal_moves().iter().any(|mv| mv.to_string() == "m10-l9"));
//!
//!     let board = game.to_string();
//!     assert_eq!(board.lines().nth(4), Some("e1   . . R R . . . . . . . . .  e13"));
//! }
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! A program can also play, and keep a record as it goes:
//!
//! ```
//! use sternhalma::{Game, Record};
//!
//! let mut game = Game::new("fast".parse()?, 2)?;
//! let mut record = Record::from_start(&game);
//! for _ in 0..4 {
//!     let mv = game.legal_moves().remove(0);
//!     game.play(&mv)?;
//!     record.push_move(&mv)?;
//! }
//! assert_eq!(record.turns().count(), 4);
//! # Ok::<(), sternhalma::Diagnostic>(())
//! ```
//!
//! An [`Engine`] finds good moves. A search of your own can use [`Game::move_list`],
//! [`Game::take_back`] and [`Game::position_hash`], as `examples/bot.rs` does.

#![deny(missing_docs, unreachable_pub)]
#![cfg_attr(not(web_app), forbid(unsafe_code))]
// Much of the crate serves only the command line.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod api;
mod bots;
mod ccn;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod game;
mod read;
mod season;
mod text;
mod write;

pub use api::{Engine, PlayedTurn, Search, SearchResult};
pub use ccn::diagnostic::{Diagnostic, Severity};
pub use ccn::record::Record;
pub use ccn::replay::Outcome;
#[cfg(not(target_family = "wasm"))]
pub use cli::run_command_line;
pub use game::analysis::{Effort, MovesToGo};
pub use game::board::{Colour, Hole};
pub use game::play::{Game, Move, MoveList, Place, Swap};
pub use game::rules::Ruleset;
pub use read::input::Reader;
