//! Games for tests, here and in other modules.

mod cases;
mod library;
mod properties;

use super::*;
use crate::game::board::{Board, Coords, HoleName};
use crate::game::rules::Setting;
use fastrand::Rng;

/// How many seeds a property tries: `thorough` if `STERNHALMA_THOROUGH` is set, as it is in CI.
pub(crate) fn seed_count(quick: u64, thorough: u64) -> u64 {
    match std::env::var_os("STERNHALMA_THOROUGH") {
        Some(_) => thorough,
        None => quick,
    }
}

/// A game under random rulings, from the opening or from a crowded position.
pub(crate) fn random_game(rng: &mut Rng) -> Game {
    loop {
        let changed = Setting::all().filter(|_| rng.u8(..5) == 0);
        let rules = changed.fold(Ruleset::default(), Ruleset::with);
        let mut colours = Colour::ALL;
        let mut points = Point::ALL;
        rng.shuffle(&mut colours);
        rng.shuffle(&mut points);
        let colours = &colours[..rng.usize(1..=6)];
        let seat = |(&colour, point)| Seat::new(colour, Some(point));
        let seats = colours.iter().zip(points).map(seat).collect();
        let pairs = colours.chunks(2).map(<[Colour]>::to_vec).collect();
        let groups = match rng.u8(..4) {
            0 => ColourGroups::Sets(pairs),
            1 => ColourGroups::Teams(pairs),
            _ => ColourGroups::None,
        };
        let seating = Seating { seats, groups };
        let pieces = (rules.game() == GameKind::Chaos
            || (rules.game() == GameKind::Race && rng.bool()))
        .then(|| {
            let board = rules.board();
            let homes: HoleSet = points[..colours.len()]
                .iter()
                .map(|point| rules.camp(point.opposite()))
                .collect();
            let room = if rules.game() == GameKind::Chaos {
                board.hexagon()
            } else {
                board.hexagon() | homes
            };
            let mut holes: Vec<Hole> = room.iter(board).collect();
            rng.shuffle(&mut holes);
            let owners = colours
                .iter()
                .flat_map(|&colour| vec![Some(colour); rules.camp(Point::N).len()]);
            owners.zip(holes).collect::<Vec<_>>()
        });
        if let Ok(game) = Game::set_up(rules, seating, pieces.as_deref(), None) {
            return game;
        }
    }
}

/// Takes a random legal turn, and gives its path; a pass has none.
pub(crate) fn random_turn(game: &mut Game, rng: &mut Rng) -> Vec<Hole> {
    let moves: Vec<Move> = game
        .movable_pieces()
        .flat_map(|origin| game.moves_from(origin, 40))
        .collect();
    let path = rng
        .choice(&moves)
        .map(|mv| mv.path().to_vec())
        .unwrap_or_default();
    game.take(None, path_or_pass(&path)).unwrap();
    path
}

fn path_or_pass(path: &[Hole]) -> TurnAction<'_> {
    match path {
        [] => TurnAction::Pass,
        _ => TurnAction::Path(path),
    }
}

fn hole(name: &str) -> Hole {
    let name = HoleName::parse(name).unwrap();
    Coords::Grid.hole(Board::Large, name).unwrap()
}

pub(crate) fn holes(names: &str) -> Vec<Hole> {
    names.split([' ', '-']).map(hole).collect()
}

/// A game with the usual seats, in which the colours of `moved` stand elsewhere than at the start.
pub(crate) fn game_with(rules: &str, colours: usize, moved: &[(Colour, &str)]) -> Game {
    let rules = Ruleset::default().apply(rules).unwrap();
    let seating = Seating {
        seats: Seating::usual_seats(&rules, colours),
        groups: ColourGroups::None,
    };
    let opening = Game::set_up(rules, seating.clone(), None, None).unwrap();
    let mut pieces: Vec<_> = opening.pieces().map(|(at, piece)| (piece, at)).collect();
    for &(colour, names) in moved {
        pieces.retain(|&(piece, _)| piece != Some(colour));
        pieces.extend(holes(names).into_iter().map(|at| (Some(colour), at)));
    }
    Game::set_up(rules, seating, Some(&pieces), None).unwrap()
}

/// `game` with only the pieces of `colour` on the board, and its player to move.
pub(crate) fn alone(game: &Game, colour: Colour) -> Game {
    let mut alone = game.at_start();
    alone.position = game.position;
    let others = Colour::ALL.into_iter().filter(|&other| other != colour);
    others.for_each(|other| alone.position.clear(other));
    alone.due = game.player_of(colour);
    alone.is_out = [false; 8];
    alone.places.clear();
    alone
}
