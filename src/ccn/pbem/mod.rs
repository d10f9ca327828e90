//! Commands for Richard's play-by-e-mail server, which carry a password in plain text.
//!
//! One parser finds them, both to blank their passwords and to read their moves. Their forms are
//! from the server's own help, <http://www.gamerz.net/pbmserv/commands.html>.

mod account;
mod challenge;
mod command;
mod ledger;
mod passwords;
mod words;

pub(crate) use challenge::{Challenge, challenges};
pub(crate) use command::{GameCommand, Instruction, commands};
pub(crate) use ledger::{Sent, Upshot, settle};
pub(crate) use passwords::{Addressee, blank_passwords};

/// What a command plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Announced {
    /// The move follows.
    Move,
    Resignation,
}

/// Reads a command that starts `input` and that the server would play. Gives what follows its
/// password.
pub(crate) fn announcement(input: &[u8]) -> Option<(&[u8], Announced)> {
    let command = command::at_start(input).filter(GameCommand::is_well_formed)?;
    let announced = match command.order {
        Instruction::Play => Announced::Move,
        Instruction::Resign => Announced::Resignation,
        _ => return None,
    };
    Some((&input[command.password.end..], announced))
}

/// Whether the commands of a text mean more than their moves in a row: they are for several
/// boards, or set one up, or answer one another.
pub(crate) fn needs_ledger(text: &str) -> bool {
    let mut first_board = None;
    let mut own = commands(text).filter(GameCommand::stands_alone);
    own.any(|command| {
        let board = command.board(text);
        board != *first_board.get_or_insert(board)
            || command.number.is_some()
            || !matches!(
                command.order,
                Instruction::Play | Instruction::Resign | Instruction::Other
            )
    }) || (first_board.is_some() && challenges(text).any(|it| it.rules().is_some()))
}
