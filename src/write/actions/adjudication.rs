//! Proposing places for an unfinished game, by who is ahead.

use super::end_game::UnfinishedGame;
use crate::ccn::record::Tags;
use crate::ccn::record::values::ResultClaim;
use crate::ccn::replay::named;
use crate::game::analysis::SideToGo;
use crate::game::play::{Game, Side};
use crate::text::count;
use crate::write::UsageError;

impl UnfinishedGame {
    /// The proposed result, and lines that give the reasons. Fails if no side is ahead of all the others.
    ///
    /// `search` counts each side's moves to go. Capture does not need it.
    pub(crate) fn adjudicate(
        &self,
        search: impl FnOnce(&Game) -> Vec<SideToGo>,
    ) -> Result<(ResultClaim, String), UsageError> {
        let Self { game, record, .. } = self;
        let (ranked, reasons) = match game.is_capture() {
            true => by_pieces_taken(game, &record.tags),
            false => by_moves_to_go(game, &record.tags, &search(game)),
        };
        if ranked.is_empty() {
            let help = reasons + "decide with `--draw`, `--winner` or `--abandoned`";
            return Err(UsageError::with_help(
                "no side is ahead of all the others",
                help,
            ));
        }
        let mut order = self.finishers();
        order.extend(ranked.iter().map(|&side| game.side_colours(side).to_vec()));
        Ok((ResultClaim::Order(order), reasons))
    }
}

/// The sides that have a way home, in the order in which they would arrive.
fn by_moves_to_go(game: &Game, tags: &Tags, sides: &[SideToGo]) -> (Vec<Side>, String) {
    let mut reasons = String::new();
    for side in sides {
        let figure = match side.count {
            Some(to_go) if to_go.exact => format!("{} to go", count(to_go.moves, "move")),
            Some(to_go) => format!("at most {} to go", count(to_go.moves, "move")),
            None => "no way home".to_owned(),
        };
        let caveat = match side.misleading {
            true => ", but other pieces are in its way; `sternhalma analyse` says how",
            false => "",
        };
        let who = named(tags, game.side_colours(side.side));
        reasons += &format!("{who} has {figure}{caveat}\n");
    }
    let counts: Vec<_> = sides.iter().filter_map(|side| side.count).collect();
    if counts.windows(2).any(|pair| pair[0].moves == pair[1].moves) {
        reasons += "with equal counts, the side that moves sooner is home first\n";
    }
    let arriving = sides.iter().take_while(|side| side.count.is_some());
    (arriving.map(|side| side.side).collect(), reasons)
}

/// The sides that have taken most pieces, up to the first tie, which `Result` cannot declare.
fn by_pieces_taken(game: &Game, tags: &Tags) -> (Vec<Side>, String) {
    let mut counts: Vec<(Side, usize)> = Vec::new();
    for side in game.sides_in_turn_order() {
        if game.place_of(side).is_none() {
            let colours = game.side_colours(side).iter();
            counts.push((side, colours.map(|&colour| game.taken(colour)).sum()));
        }
    }
    counts.sort_by_key(|&(_, taken)| std::cmp::Reverse(taken));
    let mut reasons = "Capture is no race, so the pieces taken decide\n".to_owned();
    for &(side, taken) in &counts {
        let who = named(tags, game.side_colours(side));
        reasons += &format!("{who} has taken {}\n", count(taken, "piece"));
    }
    let untied = counts
        .chunk_by(|a, b| a.1 == b.1)
        .take_while(|tied| tied.len() == 1);
    (untied.map(|alone| alone[0].0).collect(), reasons)
}
