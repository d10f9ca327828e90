//! Works out what the server does with each command for one game. No move is judged here: the replay
//! does that.

use super::Instruction;
use crate::ccn::diagnostic::wording::input::CommandFault;
use CommandEffect::{Drawn, NoTurn, NotPlayed, Played};
use std::collections::{HashMap, HashSet};

/// A command as it was sent, in lower case.
pub(crate) struct SentCommand {
    pub instruction: Instruction,
    pub user: String,
    pub action: String,
    pub number: Option<u32>,
    /// The command follows `Re:` in a subject, so it may be only a copy.
    pub may_be_copy: bool,
}

/// What the server does with a command.
#[derive(Clone, Copy)]
pub(crate) enum CommandEffect {
    /// With a fault if its number shows that moves before it are missing.
    Played(Option<CommandFault>),
    NotPlayed(CommandFault),
    /// A repeat, or a command that only acted on another one, as `confirm` does.
    NoTurn,
    /// A `propose` or an `accept` of a draw to which all agreed.
    Drawn,
}

/// The effect of each command for one game. The commands are given oldest first.
pub(crate) fn command_effects(commands: &[&SentCommand]) -> Vec<CommandEffect> {
    let mut server = ServerState {
        commands,
        effects: vec![NoTurn; commands.len()],
        ..ServerState::default()
    };
    (0..commands.len()).for_each(|index| server.apply(index));
    server.effects
}

/// The server's state for one game. Commands are referred to by their index.
#[derive(Default)]
struct ServerState<'a> {
    commands: &'a [&'a SentCommand],
    effects: Vec<CommandEffect>,
    /// The moves that have been played and not taken back.
    moves: Vec<usize>,
    /// The number of moves before the first of `moves`, once a move's number has shown it.
    earlier: Option<usize>,
    /// Each user's latest command.
    latest: HashMap<&'a str, usize>,
    submitted: HashMap<&'a str, usize>,
    /// An open `undo` or `propose` with each `accept` of it. `agreed` has the users who sent them.
    offer: Vec<usize>,
    agreed: HashSet<&'a str>,
}

impl ServerState<'_> {
    fn apply(&mut self, index: usize) {
        let sent = self.commands[index];
        let before = self.latest.insert(&sent.user, index);
        let is_repeat = before.is_some_and(|before| {
            let old = self.commands[before];
            let is_same = old.instruction == sent.instruction && old.action == sent.action;
            is_same && old.number == sent.number && (sent.may_be_copy || before + 1 == index)
        });
        match sent.instruction {
            _ if is_repeat => {}
            Instruction::Play | Instruction::Resign => self.play(index),
            Instruction::Submit => {
                self.effects[index] = NotPlayed(CommandFault::Unconfirmed);
                if let Some(replaced) = self.submitted.insert(&sent.user, index) {
                    self.effects[replaced] = NoTurn;
                }
            }
            Instruction::Confirm => match self.submitted.remove(&*sent.user) {
                Some(submitted) => self.play(submitted),
                None => self.effects[index] = NotPlayed(CommandFault::TargetMissing),
            },
            Instruction::Undo | Instruction::Propose => {
                self.close_offer();
                self.effects[index] = NotPlayed(CommandFault::Unanswered);
                self.agree(index);
            }
            Instruction::Accept if self.offer.is_empty() => {
                self.effects[index] = NotPlayed(CommandFault::TargetMissing)
            }
            Instruction::Accept => self.agree(index),
            Instruction::Reject => self.close_offer(),
            Instruction::Other => {}
        }
    }

    fn play(&mut self, index: usize) {
        let effect = self.effect_by_number(self.commands[index]);
        self.effects[index] = effect;
        if let Played(_) = effect {
            self.moves.push(index);
            self.close_offer();
        }
    }

    fn effect_by_number(&mut self, sent: &SentCommand) -> CommandEffect {
        let Some(before) = sent.number.map(|number| number.saturating_sub(1) as usize) else {
            return Played(None);
        };
        let made = self.moves.len();
        let earlier = *self.earlier.get_or_insert(before.saturating_sub(made));
        if before > earlier + made {
            self.earlier = Some(before - made);
            let expected = (earlier + made + 1) as u32;
            return Played(Some(CommandFault::NumberSkips { expected }));
        }
        let Some(position) = before.checked_sub(earlier) else {
            return NotPlayed(CommandFault::NumberTaken);
        };
        match self.moves.get(position).map(|&index| self.commands[index]) {
            None => Played(None),
            Some(old) if old.user == sent.user && old.action == sent.action => NoTurn,
            Some(_) => NotPlayed(CommandFault::NumberTaken),
        }
    }

    fn agree(&mut self, index: usize) {
        self.offer.push(index);
        self.agreed.insert(&self.commands[index].user);
        if self.agreed.len() < self.latest.len().max(2) {
            return;
        }
        let opened = self.offer[0];
        let offer = self.offer.clone();
        self.close_offer();
        let asked = self.commands[opened];
        if asked.instruction == Instruction::Propose {
            for command in offer {
                self.effects[command] = Drawn;
            }
            return;
        }
        // The last move of the user who asked is taken back, with all later ones. It lies within the
        // last round.
        let mut last_round = self.moves.iter().rev().take(6);
        match last_round.position(|&sent| self.commands[sent].user == asked.user) {
            Some(answers) => {
                for undone in self.moves.drain(self.moves.len() - answers - 1..) {
                    self.effects[undone] = NotPlayed(CommandFault::TakenBack);
                }
            }
            None => self.effects[opened] = NotPlayed(CommandFault::TargetMissing),
        }
    }

    /// An offer lapses with a `reject`, a move or another offer.
    fn close_offer(&mut self) {
        if let Some(&opened) = self.offer.first() {
            self.effects[opened] = NoTurn;
        }
        self.offer = Vec::new();
        self.agreed = HashSet::new();
    }
}
