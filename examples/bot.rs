//! A bot on the library: it speaks just enough UGI for `sternhalma match`.
//!
//! ```sh
//! cargo build --release --examples
//! sternhalma match --engine target/release/examples/bot --engine 'sternhalma engine' --nodes 100
//! ```

use std::error::Error;
use sternhalma::{Colour, Game, Hole, Move, Record};

/// How far a colour is from filling its home. Squares make the hindmost pieces count most.
fn distance_to_go(game: &Game, colour: Colour) -> u32 {
    let is_own = |hole: Hole| game.piece_at(hole) == Some(Some(colour));
    let to_fill: Vec<Hole> = game.home(colour).filter(|&hole| !is_own(hole)).collect();
    let steps = |piece: Hole| to_fill.iter().map(|&hole| piece.distance(hole)).max();
    let pieces = game.pieces().filter(|&(hole, _)| is_own(hole));
    pieces
        .filter_map(|(hole, _)| steps(hole))
        .map(|steps| u32::from(steps).pow(2))
        .sum()
}

/// Tries each move, and chooses the one that gains most and leads to no earlier position.
fn choose(game: &mut Game, earlier: &[u64]) -> Result<Option<Move>, Box<dyn Error>> {
    let mut best = None;
    for mv in game.move_list().iter() {
        let colour = game.piece_at(mv.start()).flatten();
        let to_go =
            |game: &Game| colour.map_or(0, |colour| i64::from(distance_to_go(game, colour)));
        let before = to_go(game);
        game.play(&mv)?;
        let merit = (
            !earlier.contains(&game.position_hash()),
            before - to_go(game),
        );
        game.take_back(&mv)?;
        if best.as_ref().is_none_or(|(known, _)| merit > *known) {
            best = Some((merit, mv));
        }
    }
    Ok(best.map(|(_, mv)| mv))
}

fn main() -> Result<(), Box<dyn Error>> {
    // The options have the names of tags, so a record can set up the game.
    let mut table = Record::default();
    let mut moves: Vec<String> = Vec::new();
    for line in std::io::stdin().lines() {
        match line?.split_whitespace().collect::<Vec<_>>()[..] {
            ["ugi"] => println!("id name Rust example\nugiok"),
            ["isready"] => println!("readyok"),
            ["setoption", "name", name, "value", ref value @ ..] => {
                table.set_tag(name, &value.join(" "))?
            }
            ["position", "startpos", ref rest @ ..] => {
                moves = rest.iter().skip(1).map(|&word| word.to_owned()).collect()
            }
            ["position", ..] => return Err("this bot plays only from the opening".into()),
            ["go", ..] => {
                let mut game = table
                    .replay()
                    .game()
                    .ok_or("the options make no game")?
                    .clone();
                let mut earlier = Vec::new();
                for word in &moves {
                    earlier.push(game.position_hash());
                    match word.as_str() {
                        "pass" => game.pass()?,
                        path => game.play(&game.parse_move(path)?)?,
                    }
                }
                match choose(&mut game, &earlier)? {
                    Some(mv) => println!("bestmove {mv}"),
                    None => println!("bestmove pass"),
                }
            }
            ["quit"] => break,
            _ => {}
        }
    }
    Ok(())
}
