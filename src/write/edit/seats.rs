//! Laying the table for a new game.

use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::diagnostic::wording::setup::{SetupFault, TableFault, TableSites};
use crate::ccn::record::{Key, Tag, values};
use crate::game::board::{Colour, Coords, Hole, Point};
use crate::game::play::{Game, Groups, Piece, Seat, Seating};
use crate::game::rules::{Kind, Ruleset};

/// How colours are to be joined.
pub(crate) enum Joining {
    /// So many colours for each player.
    Each(usize),
    Sets(Vec<Vec<Colour>>),
    /// Teams of two who sit opposite.
    Partners,
    Teams(Vec<Vec<Colour>>),
}

/// The seats as given, or else the usual ones for the groups or for so many players.
pub(crate) fn seating(
    rules: &Ruleset,
    players: usize,
    seats: Option<&str>,
    joining: &Joining,
) -> Result<Seating, Diagnostic> {
    let is_capture = rules.game() == Kind::Capture;
    let seats: Vec<Seat> = match (seats, joining) {
        (Some(seats), _) => Tag::new(Key::Seats, seats)
            .parse(values::seats)?
            .into_iter()
            .map(|(colour, point)| Seat { colour, point })
            .collect(),
        (None, Joining::Sets(groups) | Joining::Teams(groups)) => {
            let colours = Colour::ALL
                .into_iter()
                .filter(|colour| groups.iter().any(|group| group.contains(colour)));
            colours
                .map(|colour| Seat {
                    colour,
                    point: colour.usual_point().filter(|_| !is_capture),
                })
                .collect()
        }
        (None, _) => {
            let colours = if let Joining::Each(each) = joining {
                players.saturating_mul(*each)
            } else {
                players
            };
            let seats = Seating::usual_seats(rules, colours);
            if seats.len() != colours || colours == 0 {
                let kind = rules.game();
                return Err(TableFault::NoSeats { colours, kind }.into());
            }
            seats
        }
    };
    let colours: Vec<Colour> = seats.iter().map(|seat| seat.colour).collect();
    let facing = |(index, seat): (usize, &Seat)| {
        let opposite = seats.iter().position(|other| {
            seat.point.is_some() && other.point == seat.point.map(Point::opposite)
        });
        let partner = opposite.unwrap_or((index + seats.len() / 2) % seats.len());
        (index < partner).then(|| vec![seat.colour, colours[partner]])
    };
    let pairs: Vec<Vec<Colour>> = seats.iter().enumerate().filter_map(facing).collect();
    let groups = match joining {
        Joining::Each(0 | 1) => Groups::None,
        Joining::Each(2) if pairs.len() == 3 => Groups::Sets(pairs),
        Joining::Each(each) => {
            Groups::Sets(colours.chunks(*each).map(<[Colour]>::to_vec).collect())
        }
        Joining::Sets(sets) => Groups::Sets(sets.clone()),
        Joining::Partners if seats.len() < 4 || seats.len() % 2 == 1 => {
            return Err(TableFault::NoPartners(seats.len()).into());
        }
        Joining::Partners => Groups::Teams(pairs),
        Joining::Teams(teams) => Groups::Teams(teams.clone()),
    };
    Ok(Seating { seats, groups })
}

/// Each player's colours.
pub(crate) fn players(seating: &Seating) -> Vec<Vec<Colour>> {
    match &seating.groups {
        Groups::Sets(sets) => sets.clone(),
        _ => seating.seats.iter().map(|seat| vec![seat.colour]).collect(),
    }
}

/// The game at its start, if the rules allow the table.
pub(crate) fn start(
    rules: Ruleset,
    seating: &Seating,
    pieces: Option<&[(Piece, Hole)]>,
    first: Colour,
) -> Result<Game, Diagnostic> {
    Game::set_up(rules, seating.clone(), pieces, Some(first)).map_err(|error| {
        Diagnostic::from(SetupFault {
            error,
            rules: &rules,
            seating,
            coords: Coords::Grid,
            lacks_seats: false,
            sites: TableSites {
                rules: None,
                seats: None,
                groups: None,
                position: None,
                first: None,
            },
        })
    })
}

/// The start of Order Out of Chaos: every piece in a hole of the hexagon, by lot.
pub(crate) fn scatter(
    rules: &Ruleset,
    seating: &Seating,
    random: &mut fastrand::Rng,
) -> Vec<(Piece, Hole)> {
    let mut holes: Vec<_> = rules.board().hexagon().iter(rules.board()).collect();
    random.shuffle(&mut holes);
    let share = |seat: &Seat| std::iter::repeat_n(Some(seat.colour), rules.camp(Point::N).len());
    seating.seats.iter().flat_map(share).zip(holes).collect()
}
