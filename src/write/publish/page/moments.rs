//! What the script is told of each position: it draws, and works nothing out.

use crate::ccn::record::{LineKind, Tags};
use crate::game::board::{Colour, Hole};
use crate::game::play::{Game, Player};
use crate::write::publish::tree::{LineTree, PlayedLine, Waypoint};
use crate::write::render;
use crate::write::report::standing;
use serde_json::{Value, json};
use std::collections::HashSet;

/// Numbers the legal positions of a tree: the game's from 0, then each side line's.
pub(super) struct Moments<'a> {
    pub tree: &'a LineTree,
    /// For each branch, the number that its start would have.
    starts: Vec<usize>,
    /// For each moment, its waypoint and what follows the `#` of its address.
    named: Vec<(Waypoint, String)>,
}

impl<'a> Moments<'a> {
    pub(super) fn new(tree: &'a LineTree) -> Self {
        let (mut starts, mut taken) = (Vec::new(), HashSet::new());
        let mut named = vec![(Waypoint::default(), "0".to_owned())];
        for (branch, each) in tree.branches.iter().enumerate() {
            starts.push(named.len() - 1);
            let line = match branch {
                0 => String::new(),
                _ => format!("line{branch}-"),
            };
            for (turns, frame) in each.frames.iter().enumerate().skip(1) {
                let by = frame.by.map_or('X', Colour::letter);
                let mut id = format!("{line}{}{by}", frame.game.last_round());
                // A player may move and then resign in one round.
                while !taken.insert(id.clone()) {
                    id.push('2');
                }
                named.push((Waypoint { branch, turns }, id));
            }
        }
        Self {
            tree,
            starts,
            named,
        }
    }

    /// The number of a waypoint, which must be a legal one.
    pub(super) fn number(&self, waypoint: Waypoint) -> usize {
        let waypoint = self.tree.settled(waypoint);
        self.starts[waypoint.branch] + waypoint.turns
    }

    /// The attributes of a link to a legal waypoint.
    pub(super) fn link(&self, waypoint: Waypoint) -> String {
        let number = self.number(waypoint);
        let id = &self.named[number].1;
        format!(r##"href="#{id}" data-moment="{number}""##)
    }

    pub(super) fn data(&self, tags: &Tags) -> Vec<Value> {
        let describe = |(waypoint, id): &(Waypoint, String)| {
            let frame = self.tree.frame(*waypoint)?;
            let game = &frame.game;
            let standings = game.players().map(|it| standing::progress(game, it));
            Some(json!({
                "id": id,
                "line": waypoint.branch,
                "previous": self.tree.before(*waypoint).map(|waypoint| self.number(waypoint)),
                "turn": frame.turn(self.tree.outcome.coords),
                "path": indices(&frame.path),
                "position": position(game),
                "headline": standing::headline(game, tags),
                "standings": standings.collect::<Vec<_>>(),
                "due": game.due().map(Player::index),
            }))
        };
        self.named.iter().filter_map(describe).collect()
    }

    pub(super) fn lines(&self) -> Vec<Value> {
        let describe = |(number, branch): (usize, &PlayedLine)| {
            let exit = self.tree.exit(number).filter(|_| branch.played() > 0);
            json!({
                "conditional": branch.fork.is_some_and(|it| it.kind == LineKind::Conditional),
                "exit": exit.map(|waypoint| self.number(waypoint)),
            })
        };
        let branches = self.tree.branches.iter().enumerate();
        branches.map(describe).collect()
    }
}

/// The script knows a hole by its place in reading order.
pub(super) fn indices(holes: &[Hole]) -> Vec<usize> {
    holes.iter().copied().map(Hole::index).collect()
}

/// What each hole holds, in reading order.
pub(super) fn position(game: &Game) -> String {
    let holes = game.rules().board().holes();
    holes.map(|hole| render::symbol(game, hole)).collect()
}
