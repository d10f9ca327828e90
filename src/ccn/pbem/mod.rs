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

/// The instruction of the command at the start of `input`, if the server would accept its form, and
/// the text after its password.
pub(crate) fn leading_command(input: &[u8]) -> Option<(&[u8], Instruction)> {
    let command = command::at_start(input).filter(GameCommand::is_well_formed)?;
    Some((&input[command.password.end..], command.instruction))
}

/// Whether the commands of a text cannot simply be read as moves in a row: they are for several boards,
/// or set up a game, or answer one another.
pub(crate) fn has_interacting_commands(text: &str) -> bool {
    let mut first_board = None;
    for command in commands(text).filter(GameCommand::stands_alone) {
        let board = command.board(text);
        let is_plain = command.instruction.is_turn() || command.instruction == Instruction::Other;
        if !is_plain || command.number.is_some() || board != *first_board.get_or_insert(board) {
            return true;
        }
    }
    first_board.is_some() && challenges(text).any(|game| game.rules().is_some())
}
