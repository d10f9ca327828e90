//! The seats, groups and pieces of a new game.

use crate::api;
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::diagnostic::wording::setup::SeatingFault;
use crate::game::board::{Colour, Hole, Point};
use crate::game::play::{ColourGroups, Piece, Seat, Seating};
use crate::game::rules::{GameKind, Ruleset};

/// How colours are joined into sets, each of which one player moves, or into teams.
pub(crate) enum ColourGrouping {
    /// This many colours for each player.
    PerPlayer(usize),
    Sets(Vec<Vec<Colour>>),
    /// Teams of two who sit opposite.
    OppositePartners,
    Teams(Vec<Vec<Colour>>),
}

impl ColourGrouping {
    pub(super) fn fewest_players(&self) -> usize {
        match self {
            Self::PerPlayer(_) | Self::Sets(_) => 2,
            Self::OppositePartners | Self::Teams(_) => 4,
        }
    }

    /// The usual seats for the colours that the groups name, or else for this many players.
    pub(super) fn usual_seats(
        &self,
        rules: &Ruleset,
        players: usize,
    ) -> Result<Vec<Seat>, Diagnostic> {
        let named = match self {
            Self::PerPlayer(each) => return api::usual_seats(rules, players.saturating_mul(*each)),
            Self::OppositePartners => return api::usual_seats(rules, players),
            Self::Sets(groups) | Self::Teams(groups) => groups.concat(),
        };
        let has_points = rules.game() != GameKind::Capture;
        let seat = |colour: Colour| Seat::new(colour, colour.usual_point().filter(|_| has_points));
        let is_named = |colour: &Colour| named.contains(colour);
        Ok(Colour::ALL.into_iter().filter(is_named).map(seat).collect())
    }

    /// The usual `seats`, with each `wanted` colour that they lack in the place of a player who has none of them.
    pub(super) fn recolour(
        &self,
        seats: Vec<Seat>,
        wanted: &[Colour],
    ) -> Result<Vec<Seat>, Diagnostic> {
        if matches!(self, Self::Sets(_) | Self::Teams(_)) {
            return Ok(seats);
        }
        let groups = self.groups(&seats)?;
        let mut seating = Seating { seats, groups };
        let is_free = |player: &Vec<Colour>| !player.iter().any(|own| wanted.contains(own));
        let mut free_players = player_colours(&seating).into_iter().filter(is_free);
        for &colour in wanted {
            if seating.seat(colour).is_none()
                && let Some(player) = free_players.next()
                && let Some(seat) = seating
                    .seats
                    .iter_mut()
                    .find(|seat| seat.colour == player[0])
            {
                seat.colour = colour;
            }
        }
        Ok(seating.seats)
    }

    pub(super) fn groups(&self, seats: &[Seat]) -> Result<ColourGroups, Diagnostic> {
        let colours: Vec<Colour> = seats.iter().map(|seat| seat.colour).collect();
        let opposite_pair = |(index, seat): (usize, &Seat)| {
            let opposite = seats.iter().position(|other| {
                seat.point.is_some() && other.point == seat.point.map(Point::opposite)
            });
            let partner = opposite.unwrap_or((index + seats.len() / 2) % seats.len());
            (index < partner).then(|| vec![seat.colour, colours[partner]])
        };
        let pairs: Vec<_> = seats.iter().enumerate().filter_map(opposite_pair).collect();
        Ok(match self {
            Self::PerPlayer(0 | 1) => ColourGroups::None,
            Self::PerPlayer(2) if pairs.len() == 3 => ColourGroups::Sets(pairs),
            Self::PerPlayer(each) => {
                ColourGroups::Sets(colours.chunks(*each).map(Vec::from).collect())
            }
            Self::Sets(sets) => ColourGroups::Sets(sets.clone()),
            Self::OppositePartners if seats.len() < 4 || seats.len() % 2 == 1 => {
                return Err(SeatingFault::CannotPairUp(seats.len()).into());
            }
            Self::OppositePartners => ColourGroups::Teams(pairs),
            Self::Teams(teams) => ColourGroups::Teams(teams.clone()),
        })
    }
}

pub(super) fn player_colours(seating: &Seating) -> Vec<Vec<Colour>> {
    match &seating.groups {
        ColourGroups::Sets(sets) => sets.clone(),
        _ => seating.seats.iter().map(|seat| vec![seat.colour]).collect(),
    }
}

/// The start of Order Out of Chaos: every piece in a random hole of the hexagon.
pub(super) fn scatter(
    rules: &Ruleset,
    seating: &Seating,
    random: &mut fastrand::Rng,
) -> Vec<(Piece, Hole)> {
    let mut holes: Vec<_> = rules.board().hexagon().iter(rules.board()).collect();
    random.shuffle(&mut holes);
    let pieces = |seat: &Seat| std::iter::repeat_n(Some(seat.colour), rules.camp(Point::N).len());
    seating.seats.iter().flat_map(pieces).zip(holes).collect()
}
