//! Commands for Richard's play-by-e-mail server, which carry a password in plain text.
//!
//! One parser finds them, both to blank their passwords and to read their moves. Their forms are
//! from the server's own help, <http://www.gamerz.net/pbmserv/commands.html>.

mod account;
mod challenge;
mod command;
mod passwords;
mod server;
mod words;

pub(crate) use challenge::{Challenge, challenges};
pub(crate) use command::{GameCommand, Instruction, commands};
pub(crate) use passwords::{Addressee, blank_passwords};
pub(crate) use server::{CommandEffect, SentCommand, command_effects};

/// What a command plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CommandedTurn {
    /// The move follows.
    Move,
    Resignation,
}

/// Reads a `move` or `resign` command at the start of `input`, if the server would accept its form.
/// Returns the text after its password.
pub(crate) fn turn_command(input: &[u8]) -> Option<(&[u8], CommandedTurn)> {
    let command = command::at_start(input).filter(GameCommand::is_well_formed)?;
    let announced = match command.instruction {
        Instruction::Play => CommandedTurn::Move,
        Instruction::Resign => CommandedTurn::Resignation,
        _ => return None,
    };
    Some((&input[command.password.end..], announced))
}

/// Whether the commands of a text cannot simply be read as moves in a row: they are for several boards,
/// or set up a game, or answer one another.
pub(crate) fn has_interacting_commands(text: &str) -> bool {
    let mut first_board = None;
    let mut own = commands(text).filter(GameCommand::stands_alone);
    own.any(|command| {
        let board = command.board(text);
        board != *first_board.get_or_insert(board)
            || command.number.is_some()
            || !matches!(
                command.instruction,
                Instruction::Play | Instruction::Resign | Instruction::Other
            )
    }) || (first_board.is_some() && challenges(text).any(|game| game.rules().is_some()))
}
