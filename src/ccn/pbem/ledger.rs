//! What the server makes of the commands for one board. It judges no move: the replay does.

use super::Instruction;
use std::collections::{HashMap, HashSet};

/// A command as it was sent, in lower case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sent {
    pub order: Instruction,
    pub user: String,
    pub action: String,
    pub number: Option<u32>,
    /// It stands behind `Re:`, so it may be only a copy.
    pub may_be_copy: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Upshot {
    Played,
    /// Played, though its number shows that moves before it are missing.
    PlayedAfterGap {
        expected: u32,
    },
    /// A repeat, or a command that has done its work on another.
    Spent,
    TakenBack,
    /// A `propose` or an `accept` of a draw to which all agreed.
    Drawn,
    /// A move under a number that another move has.
    NumberTaken,
    Unconfirmed,
    /// An `undo` or `propose` that is still open when the commands end.
    Unanswered,
    /// An `accept`, `confirm` or `undo` of something that is not among the commands.
    WithoutObject,
}

impl Upshot {
    pub(crate) fn is_played(self) -> bool {
        matches!(self, Self::Played | Self::PlayedAfterGap { .. })
    }
}

/// The upshot of each of one board's commands, which are given oldest first.
pub(crate) fn settle(commands: &[Sent]) -> Vec<Upshot> {
    let mut ledger = Ledger {
        commands,
        upshots: vec![Upshot::Spent; commands.len()],
        ..Ledger::default()
    };
    (0..commands.len()).for_each(|index| ledger.enter(index));
    ledger.upshots
}

/// Commands are known by their index.
#[derive(Default)]
struct Ledger<'a> {
    commands: &'a [Sent],
    upshots: Vec<Upshot>,
    /// The moves that stand.
    moves: Vec<usize>,
    /// How many moves came before the first of them, once a number has shown it.
    earlier: Option<usize>,
    /// Each user's latest command.
    latest: HashMap<&'a str, usize>,
    submitted: HashMap<&'a str, usize>,
    /// An open `undo` or `propose` and each `accept` of it, and whose those are.
    offer: Vec<usize>,
    agreed: HashSet<&'a str>,
}

impl Ledger<'_> {
    fn enter(&mut self, index: usize) {
        let sent = &self.commands[index];
        let before = self.latest.insert(&sent.user, index);
        let is_repeat = before.is_some_and(|before| {
            let old = &self.commands[before];
            (old.order, &old.action, old.number) == (sent.order, &sent.action, sent.number)
                && (sent.may_be_copy || before + 1 == index)
        });
        match sent.order {
            _ if is_repeat => {}
            Instruction::Play | Instruction::Resign => self.play(index),
            Instruction::Submit => {
                self.upshots[index] = Upshot::Unconfirmed;
                if let Some(replaced) = self.submitted.insert(&sent.user, index) {
                    self.upshots[replaced] = Upshot::Spent;
                }
            }
            Instruction::Confirm => match self.submitted.remove(&*sent.user) {
                Some(submitted) => self.play(submitted),
                None => self.upshots[index] = Upshot::WithoutObject,
            },
            Instruction::Undo | Instruction::Propose => {
                self.close_offer();
                self.upshots[index] = Upshot::Unanswered;
                self.agree(index);
            }
            Instruction::Accept if self.offer.is_empty() => {
                self.upshots[index] = Upshot::WithoutObject
            }
            Instruction::Accept => self.agree(index),
            Instruction::Reject => self.close_offer(),
            Instruction::Other => {}
        }
    }

    fn play(&mut self, index: usize) {
        let upshot = self.upshot_by_number(&self.commands[index]);
        self.upshots[index] = upshot;
        if upshot.is_played() {
            self.moves.push(index);
            self.close_offer();
        }
    }

    fn upshot_by_number(&mut self, sent: &Sent) -> Upshot {
        let Some(before) = sent.number.map(|number| number.saturating_sub(1) as usize) else {
            return Upshot::Played;
        };
        let made = self.moves.len();
        let earlier = *self.earlier.get_or_insert(before.saturating_sub(made));
        if before > earlier + made {
            self.earlier = Some(before - made);
            let expected = (earlier + made + 1) as u32;
            return Upshot::PlayedAfterGap { expected };
        }
        let holder = before.checked_sub(earlier).map(|it| self.moves.get(it));
        match holder.map(|holder| holder.map(|&index| &self.commands[index])) {
            Some(None) => Upshot::Played,
            Some(Some(old)) if (&old.user, &old.action) == (&sent.user, &sent.action) => {
                Upshot::Spent
            }
            _ => Upshot::NumberTaken,
        }
    }

    fn agree(&mut self, index: usize) {
        self.offer.push(index);
        self.agreed.insert(&self.commands[index].user);
        if self.agreed.len() < self.latest.len().max(2) {
            return;
        }
        let (opened, offer) = (self.offer[0], self.offer.clone());
        self.close_offer();
        let asked = &self.commands[opened];
        if asked.order == Instruction::Propose {
            return offer
                .iter()
                .for_each(|&it| self.upshots[it] = Upshot::Drawn);
        }
        // The asker's own last move goes, with any answers to it. It lies within the last round.
        let mut last_round = self.moves.iter().rev().take(6);
        match last_round.position(|&it| self.commands[it].user == asked.user) {
            Some(answers) => {
                for undone in self.moves.drain(self.moves.len() - answers - 1..) {
                    self.upshots[undone] = Upshot::TakenBack;
                }
            }
            None => self.upshots[opened] = Upshot::WithoutObject,
        }
    }

    /// An offer lapses with a `reject`, a move or another offer.
    fn close_offer(&mut self) {
        if let Some(&opened) = self.offer.first() {
            self.upshots[opened] = Upshot::Spent;
        }
        (self.offer, self.agreed) = Default::default();
    }
}
