//! Who sits where, and whether the rules allow it.

use super::Colour;
use crate::game::board::{Board, HoleSet, Point};
use crate::game::rules::{GameKind, PieceCount, Ruleset, SeatLayout};
use std::fmt;

/// A colour and its point. In Capture nobody has a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Seat {
    pub colour: Colour,
    pub point: Option<Point>,
}

impl Seat {
    pub(crate) fn new(colour: Colour, point: Option<Point>) -> Self {
        Self { colour, point }
    }

    /// The holes in which its colour starts.
    pub(super) fn camp(self, rules: &Ruleset) -> HoleSet {
        self.point.map_or(HoleSet::EMPTY, |point| rules.camp(point))
    }
}

/// `R=N`, or `R` for a seat with no point.
impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.point {
            Some(point) => write!(f, "{}={point}", self.colour.letter()),
            None => write!(f, "{}", self.colour.letter()),
        }
    }
}

/// How colours are joined.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum ColourGroups {
    #[default]
    None,
    /// Each group is one player.
    Sets(Vec<Vec<Colour>>),
    /// Each group wins together.
    Teams(Vec<Vec<Colour>>),
}

impl ColourGroups {
    pub(crate) fn all(&self) -> &[Vec<Colour>] {
        match self {
            Self::None => &[],
            Self::Sets(groups) | Self::Teams(groups) => groups,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Seating {
    pub seats: Vec<Seat>,
    pub groups: ColourGroups,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SeatingError {
    FifteenOnSmallBoard,
    ColourTwice(Colour),
    NoPoint(Colour),
    CampsOverlap(Colour, Colour),
    FiveColours,
    TooFewToCapture,
    /// The points in use are no layout of this kind.
    Layout(SeatLayout),
    /// A group names a colour that has no seat.
    Unseated(Colour),
    /// The groups leave a seated colour out, or name it twice.
    NotGroupedOnce(Colour),
    Sets,
    Teams,
}

impl Seating {
    /// Colours at their usual points, in the layout that players expect for their number.
    pub(crate) fn usual_seats(rules: &Ruleset, colours: usize) -> Vec<Seat> {
        use Point::{N, NE, NW, S, SE, SW};
        if rules.game() == GameKind::Capture {
            use Colour::{Black, Blue, Green, Orange, Purple, Red, White, Yellow};
            let order = [Red, Green, Orange, Yellow, Blue, Purple, Black, White];
            let seats = order.map(|colour| Seat::new(colour, None));
            return seats.into_iter().take(colours).collect();
        }
        let seat = |colour, point| Seat::new(colour, Some(point));
        let points: &[Point] = match colours {
            0 => &[],
            1 => &[N],
            2 if rules.seating() == SeatLayout::Pair => {
                return vec![seat(Colour::Black, N), seat(Colour::White, S)];
            }
            2 => &[N, S],
            3 => &[N, SE, SW],
            4 => &[N, NE, S, SW],
            5 => &[N, NE, SE, S, SW],
            _ => &[N, NE, SE, S, SW, NW],
        };
        points
            .iter()
            .map(|&point| seat(Colour::usual_at(point), point))
            .collect()
    }

    pub(crate) fn seat(&self, colour: Colour) -> Option<Seat> {
        self.seats
            .iter()
            .copied()
            .find(|seat| seat.colour == colour)
    }

    pub(crate) fn point(&self, colour: Colour) -> Option<Point> {
        self.seat(colour)?.point
    }

    pub(crate) fn check(&self, rules: &Ruleset) -> Result<(), SeatingError> {
        if rules.board() == Board::Small && rules.pieces() == PieceCount::Fifteen {
            return Err(SeatingError::FifteenOnSmallBoard);
        }
        if let Some((seat, _)) = self.pairs().find(|(one, other)| one.colour == other.colour) {
            return Err(SeatingError::ColourTwice(seat.colour));
        }
        self.check_groups()?;
        if rules.game() == GameKind::Capture {
            let sides = match self.groups {
                ColourGroups::None => self.seats.len(),
                _ => self.groups.all().len(),
            };
            return (sides > 1)
                .then_some(())
                .ok_or(SeatingError::TooFewToCapture);
        }
        if let Some(seat) = self.seats.iter().find(|seat| seat.point.is_none()) {
            return Err(SeatingError::NoPoint(seat.colour));
        }
        if self.seats.len() == 5 && rules.seating() == SeatLayout::Standard {
            return Err(SeatingError::FiveColours);
        }
        let overlap =
            |(one, other): &(Seat, Seat)| !(one.camp(rules) & other.camp(rules)).is_empty();
        if let Some((one, other)) = self.pairs().find(overlap) {
            return Err(SeatingError::CampsOverlap(one.colour, other.colour));
        }
        self.check_layout(rules.seating())
    }

    fn pairs(&self) -> impl Iterator<Item = (Seat, Seat)> {
        let earlier = |(index, &seat): (usize, &Seat)| {
            self.seats[..index]
                .iter()
                .map(move |&before| (before, seat))
        };
        self.seats.iter().enumerate().flat_map(earlier)
    }

    fn check_groups(&self) -> Result<(), SeatingError> {
        let grouped = || self.groups.all().iter().flatten().copied();
        if let Some(colour) = grouped().find(|&colour| self.seat(colour).is_none()) {
            return Err(SeatingError::Unseated(colour));
        }
        match self
            .seats
            .iter()
            .find(|seat| grouped().filter(|&colour| colour == seat.colour).count() != 1)
        {
            Some(seat) if self.groups != ColourGroups::None => {
                Err(SeatingError::NotGroupedOnce(seat.colour))
            }
            _ => Ok(()),
        }
    }

    fn check_layout(&self, layout: SeatLayout) -> Result<(), SeatingError> {
        let points = || self.seats.iter().filter_map(|seat| seat.point);
        let taken = |point: Point| points().any(|other| other == point);
        let symmetric = |sixths| points().all(|point| taken(point.rotated(sixths)));
        let count = self.seats.len();
        let facing = |group: &Vec<Colour>| match group[..] {
            [one, other] => self.point(one).map(Point::opposite) == self.point(other),
            _ => false,
        };
        let joined = self.groups.all().iter().any(|group| group.len() > 1);
        let mut error = SeatingError::Layout(layout);
        let fits = match (layout, &self.groups) {
            (SeatLayout::Standard, ColourGroups::Sets(sets)) if joined => {
                error = SeatingError::Sets;
                let two_players = matches!(&sets[..], [one, other] if one.len() == other.len());
                two_players || (sets.len() == 3 && sets.iter().all(facing))
            }
            (SeatLayout::Standard, ColourGroups::Teams(teams)) if joined => {
                error = SeatingError::Teams;
                teams.len() > 1 && teams.iter().all(facing)
            }
            (SeatLayout::Standard, _) => count > 0 && symmetric(if count == 3 { 2 } else { 3 }),
            (SeatLayout::Apart, _) => count > 1 && !points().any(|point| taken(point.rotated(1))),
            (SeatLayout::Pair, _) => count == 2,
            (SeatLayout::Free, _) => count > 0,
        };
        if fits { Ok(()) } else { Err(error) }
    }
}
