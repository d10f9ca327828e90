//! `end --adjudicate`: places for a game that stops short, by who is ahead.

use crate::ccn::record::Tags;
use crate::ccn::record::values::Claim;
use crate::ccn::replay::named;
use crate::cli::analyse::Search;
use crate::cli::console::Failure;
use crate::game::analysis::SideToGo;
use crate::game::play::{Game, Side};
use crate::text::count;
use crate::write::edit::declaration;

pub(super) struct Proposal {
    pub claim: Claim,
    /// A line for each side without a place, the one ahead first, and any word of caution.
    pub grounds: String,
}

pub(super) fn propose(game: &Game, tags: &Tags, search: Search) -> Result<Proposal, Failure> {
    let (ranked, grounds) = match game.is_capture() {
        true => by_pieces_taken(game, tags),
        false => by_moves_to_go(game, tags, &search.run(game, |it| it.race(game)).sides),
    };
    if ranked.is_empty() {
        return Err(Failure::advised(
            "no side is ahead of all the others",
            grounds + "decide with `--draw`, `--winner` or `--abandoned`",
        ));
    }
    let mut order = declaration::finishers(game);
    order.extend(ranked.iter().map(|&side| game.side_colours(side).to_vec()));
    let claim = Claim::Order(order);
    Ok(Proposal { claim, grounds })
}

/// The sides that have a way home, in the order in which they would arrive.
fn by_moves_to_go(game: &Game, tags: &Tags, sides: &[SideToGo]) -> (Vec<Side>, String) {
    let mut grounds = String::new();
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
        grounds += &format!("{who} has {figure}{caveat}\n");
    }
    let moves: Vec<_> = sides
        .iter()
        .filter_map(|it| Some(it.count?.moves))
        .collect();
    if moves.windows(2).any(|pair| pair[0] == pair[1]) {
        grounds += "with equal counts, the side that moves sooner is home first\n";
    }
    let arriving = sides.iter().take_while(|side| side.count.is_some());
    (arriving.map(|side| side.side).collect(), grounds)
}

/// The sides by their counts, as far as the first tie, which `Result` cannot declare.
fn by_pieces_taken(game: &Game, tags: &Tags) -> (Vec<Side>, String) {
    let mut counts: Vec<(Side, usize)> = Vec::new();
    let sides = game
        .players()
        .filter_map(|it| game.side_of(game.colour_of(it)));
    for side in sides.filter(|&side| game.place_of(side).is_none()) {
        if counts.iter().all(|known| known.0 != side) {
            let colours = game.side_colours(side).iter();
            counts.push((side, colours.map(|&colour| game.taken(colour)).sum()));
        }
    }
    counts.sort_by_key(|&(_, taken)| std::cmp::Reverse(taken));
    let lines = counts.iter().map(|&(side, taken)| {
        let who = named(tags, game.side_colours(side));
        format!("{who} has taken {}\n", count(taken, "piece"))
    });
    let grounds =
        "Capture is no race, so the pieces taken decide\n".to_owned() + &lines.collect::<String>();
    let clear = counts
        .chunk_by(|a, b| a.1 == b.1)
        .take_while(|tied| tied.len() == 1);
    (clear.map(|alone| alone[0].0).collect(), grounds)
}
