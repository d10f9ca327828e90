//! Proposing places for an unfinished game, by who is ahead.

use super::end_game::UnfinishedGame;
use crate::ccn::record::Tags;
use crate::ccn::record::values::ResultClaim;
use crate::ccn::replay::named;
use crate::game::analysis::SideToGo;
use crate::game::play::{Game, Side};
use crate::text::count;

impl UnfinishedGame {
    /// The proposed result, or None if no side is ahead of all the others, and lines that give the reasons.
    ///
    /// `search` counts each side's moves to go. Capture does not need it.
    pub(crate) fn adjudicate(
        &self,
        search: impl FnOnce(&Game) -> Vec<SideToGo>,
    ) -> (Option<ResultClaim>, String) {
        let Self { game, record, .. } = self;
        let (ranked, reasons) = match game.is_capture() {
            true => by_pieces_taken(game, &record.tags),
            false => by_moves_to_go(game, &record.tags, &search(game)),
        };
        let mut order = self.finishers();
        order.extend(ranked.iter().map(|&side| game.side_colours(side).to_vec()));
        (
            (!ranked.is_empty()).then_some(ResultClaim::Order(order)),
            reasons,
        )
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
    let sides = game
        .players()
        .filter_map(|player| game.side_of(game.colour_of(player)));
    for side in sides.filter(|&side| game.place_of(side).is_none()) {
        if counts.iter().all(|&(counted, _)| counted != side) {
            let colours = game.side_colours(side).iter();
            counts.push((side, colours.map(|&colour| game.taken(colour)).sum()));
        }
    }
    counts.sort_by_key(|&(_, taken)| std::cmp::Reverse(taken));
    let lines = counts.iter().map(|&(side, taken)| {
        let who = named(tags, game.side_colours(side));
        format!("{who} has taken {}\n", count(taken, "piece"))
    });
    let reasons =
        "Capture is no race, so the pieces taken decide\n".to_owned() + &lines.collect::<String>();
    let untied = counts
        .chunk_by(|a, b| a.1 == b.1)
        .take_while(|tied| tied.len() == 1);
    (untied.map(|alone| alone[0].0).collect(), reasons)
}
