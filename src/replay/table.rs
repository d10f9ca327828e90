//! Laying the table for a new game. The replay of its tags then says whether the rules allow it.

use crate::board::{Colour, Coords, Point};
use crate::diagnostic::text::count;
use crate::diagnostic::{Code, Diagnostic};
use crate::game::{Groups, Seat, Seating};
use crate::record::{Key, Tag, values};
use crate::rules::{Kind, Ruleset};

/// How colours are to be joined.
pub(crate) enum Grouping {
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
    grouping: &Grouping,
) -> Result<Seating, Diagnostic> {
    let is_capture = rules.game() == Kind::Capture;
    let seats: Vec<Seat> = match (seats, grouping) {
        (Some(seats), _) => Tag::new(Key::Seats, seats)
            .parse(values::seats)?
            .into_iter()
            .map(|(colour, point)| Seat { colour, point })
            .collect(),
        (None, Grouping::Sets(groups) | Grouping::Teams(groups)) => {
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
            let colours = if let Grouping::Each(each) = grouping {
                players.saturating_mul(*each)
            } else {
                players
            };
            let seats = Seating::usual_seats(rules, colours);
            if seats.len() != colours || colours == 0 {
                let most = if is_capture {
                    "Capture has two to eight"
                } else {
                    "the star has six points"
                };
                return Err(Diagnostic::new(
                    Code::BadSeating,
                    format!(
                        "there are no seats for {}: {most}",
                        count(colours, "colour")
                    ),
                ));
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
    let groups = match grouping {
        Grouping::Each(0 | 1) => Groups::None,
        Grouping::Each(2) if pairs.len() == 3 => Groups::Sets(pairs),
        Grouping::Each(each) => {
            Groups::Sets(colours.chunks(*each).map(<[Colour]>::to_vec).collect())
        }
        Grouping::Sets(sets) => Groups::Sets(sets.clone()),
        Grouping::Partners if seats.len() < 4 || seats.len() % 2 == 1 => {
            return Err(Diagnostic::new(
                Code::BadSeating,
                format!("teams of two need four or six players, not {}", seats.len()),
            ));
        }
        Grouping::Partners => Groups::Teams(pairs),
        Grouping::Teams(teams) => Groups::Teams(teams.clone()),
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

/// The values of `Seats`, and of `Sets` or `Teams`.
pub(crate) fn tags(seating: &Seating) -> Vec<(Key, String)> {
    let seats = (
        Key::Seats,
        values::write_seats(seating.seats.iter().map(|seat| (seat.colour, seat.point))),
    );
    let groups = values::write_groups(seating.groups.all().iter().map(Vec::as_slice));
    match seating.groups {
        Groups::None => vec![seats],
        Groups::Sets(_) => vec![seats, (Key::Sets, groups)],
        Groups::Teams(_) => vec![seats, (Key::Teams, groups)],
    }
}

/// A `Position` for Order Out of Chaos: every piece in a hole of the hexagon, by lot.
pub(crate) fn scatter(
    rules: &Ruleset,
    seating: &Seating,
    coords: Coords,
    random: &mut fastrand::Rng,
) -> String {
    let mut holes: Vec<_> = rules.board().hexagon().iter(rules.board()).collect();
    random.shuffle(&mut holes);
    let share = |(seat, holes): (&Seat, &mut [crate::Hole])| {
        holes.sort();
        (
            Some(seat.colour),
            holes.iter().filter_map(|&hole| coords.name(hole)).collect(),
        )
    };
    let shares = holes.chunks_mut(rules.camp(Point::N).len());
    values::write_position(&seating.seats.iter().zip(shares).map(share).collect())
}
