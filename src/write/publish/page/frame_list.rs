//! What the page's script is told about each frame. The script only draws, and works nothing out.

use crate::ccn::record::Tags;
use crate::game::board::{Colour, Hole};
use crate::game::play::{Game, Player};
use crate::text::count;
use crate::write::frames::{FrameId, LineTree, PlayedLine};
use crate::write::render;
use crate::write::report::standing;
use serde_json::{Value, json};
use std::collections::HashSet;

/// Numbers the frames of a tree: the main line's from 0, then each side line's.
///
/// The script calls a frame a moment.
pub(super) struct FrameList<'a> {
    pub tree: &'a LineTree,
    /// Each frame in order, and what follows the `#` in its address.
    anchors: Vec<(FrameId, String)>,
}

impl<'a> FrameList<'a> {
    pub(super) fn new(tree: &'a LineTree) -> Self {
        let mut taken = HashSet::new();
        let mut anchors = vec![(FrameId::default(), "0".to_owned())];
        for id in tree.frame_ids().skip(1) {
            let prefix = match id.line {
                0 => String::new(),
                line => format!("line{line}-"),
            };
            let frame = &tree.lines[id.line].frames[id.turns];
            let by = frame.by.map_or('X', Colour::letter);
            let mut anchor = format!("{prefix}{}{by}", frame.game.last_round());
            // A player may move and then resign in one round.
            while !taken.insert(anchor.clone()) {
                anchor.push('2');
            }
            anchors.push((id, anchor));
        }
        Self { tree, anchors }
    }

    /// The number of a frame, which must exist.
    pub(super) fn number(&self, id: FrameId) -> usize {
        let id = self.tree.canonical(id);
        self.anchors.partition_point(|(earlier, _)| *earlier < id)
    }

    /// The attributes of a link to a frame, which must exist.
    pub(super) fn link(&self, id: FrameId) -> String {
        let number = self.number(id);
        let (_, anchor) = &self.anchors[number];
        format!(r##"href="#{anchor}" data-moment="{number}""##)
    }

    /// Whom a frame's headline is about, and what it says of them. An invalid game's last says how far it is legal.
    pub(super) fn headline(&self, id: FrameId, tags: &Tags) -> [String; 2] {
        let (who, what) = match self.tree.frame(id) {
            Some(frame) if id != self.tree.end() || self.tree.outcome.is_valid() => {
                standing::headline_parts(&frame.game, tags)
            }
            _ => (None, format!("after {}", count(id.turns, "legal turn"))),
        };
        [who.unwrap_or_default(), what]
    }

    pub(super) fn frame_data(&self, tags: &Tags) -> Vec<Value> {
        let describe = |(id, anchor): &(FrameId, String)| {
            let frame = self.tree.frame(*id)?;
            let game = &frame.game;
            let progress = |player| standing::player_progress(game, player);
            Some(json!({
                "id": anchor,
                "line": id.line,
                "previous": self.tree.previous(*id).map(|id| self.number(id)),
                "turn": frame.turn(self.tree.outcome.coords),
                "path": hole_indices(frame.path()),
                "position": position_symbols(game),
                "headline": self.headline(*id, tags),
                "standings": game.players().map(progress).collect::<Vec<_>>(),
                "due": game.due().map(Player::index),
            }))
        };
        self.anchors.iter().filter_map(describe).collect()
    }

    pub(super) fn line_data(&self) -> Vec<Value> {
        let describe = |(number, line): (usize, &PlayedLine)| {
            let exit = self.tree.exit(number).filter(|_| line.legal_turns() > 0);
            json!({ "conditional": line.is_conditional(), "exit": exit.map(|id| self.number(id)) })
        };
        self.tree.lines.iter().enumerate().map(describe).collect()
    }
}

/// The script knows a hole by its index in reading order.
pub(super) fn hole_indices(holes: &[Hole]) -> Vec<usize> {
    holes.iter().copied().map(Hole::index).collect()
}

/// What each hole holds, in reading order.
pub(super) fn position_symbols(game: &Game) -> String {
    let holes = game.rules().board().holes();
    holes.map(|hole| render::symbol(game, hole)).collect()
}
