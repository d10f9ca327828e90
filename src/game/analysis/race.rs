//! Who is ahead: the moves to go of each colour and side, and when not to trust them.

use super::Analyst;
use super::solo::{Solo, Way};
use crate::game::board::{Colour, Hole, HoleSet};
use crate::game::play::{Cause, Game, Player, Side};
use crate::game::rules::Blocked;

/// A number of moves to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Count {
    pub moves: usize,
    /// It is proved that fewer will not do. Otherwise it is the fewest found.
    pub exact: bool,
}

/// Why a colour's moves to go, which are counted on an empty board, may mislead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Caveat {
    /// Pieces that will never move keep it from ever being home.
    Unfillable,
    /// These rivals' pieces are all that keeps it from being home.
    Jammed(HoleSet),
    /// These rivals' pieces stand in its home, and its own are arriving.
    Blockers(HoleSet),
    /// Others' pieces leave these of its own, which are not home, no move.
    Hemmed(HoleSet),
    /// It is near home, and these pieces stand where its line lands.
    InTheWay(HoleSet),
}

#[derive(Clone, Debug)]
pub(crate) struct ColourToGo {
    pub colour: Colour,
    /// None if no way home was found.
    pub way: Option<Way>,
    pub caveat: Option<Caveat>,
    /// Under Ruling A, about how many moves it needs if the rivals in its home stay there.
    pub with_blockers: Option<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct SideToGo {
    pub side: Side,
    /// The turns that its slowest player needs, for all their colours together.
    /// A colour's `with_blockers` stands in for its moves to go.
    pub count: Option<Count>,
    /// One of its colours has a caveat.
    pub misleading: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Race {
    /// Every colour that has not resigned, in turn order.
    pub colours: Vec<ColourToGo>,
    /// The sides without a place, in the order in which they would finish, given who is to move.
    pub sides: Vec<SideToGo>,
}

/// From so many moves to go on, other pieces will be elsewhere by the time that they matter.
const FAR: usize = 10;

/// So many ways of sparing pieces are tried.
const CHOICES: usize = 10;

impl Way {
    pub(crate) fn count(&self) -> Count {
        Count {
            moves: self.line.len(),
            exact: self.exact,
        }
    }
}

impl Count {
    /// The count of a player, who moves one colour at a time.
    pub(super) fn total(mut counts: impl Iterator<Item = Option<Self>>) -> Option<Self> {
        let (moves, exact) = (0, true);
        counts.try_fold(Self { moves, exact }, |total, count| {
            Some(Self {
                moves: total.moves + count?.moves,
                exact: total.exact && count?.exact,
            })
        })
    }
}

/// A side's slowest player and their count, given each colour's. Of equals it is the last to move.
pub(super) fn slowest(
    game: &Game,
    side: Side,
    count: impl Fn(Colour) -> Option<Count>,
) -> Option<(Player, Count)> {
    let is_member = |&player: &Player| game.side_of(game.colour_of(player)) == Some(side);
    let total = |player| {
        let colours = game.colours_of(player).iter();
        Some((player, Count::total(colours.map(|&colour| count(colour)))?))
    };
    let members: Option<Vec<_>> = game.players().filter(is_member).map(total).collect();
    let lateness = |&(player, count): &(Player, Count)| (count.moves, wait(game, player));
    members?.into_iter().max_by_key(lateness)
}

/// How many seats come before a player's, from that of the player to move.
fn wait(game: &Game, player: Player) -> usize {
    let (seats, due) = (game.players().count(), game.due().map_or(0, Player::index));
    (seats + player.index() - due) % seats
}

pub(super) fn has_resigned(game: &Game, colour: Colour) -> bool {
    let place = game.side_of(colour).and_then(|side| game.place_of(side));
    place.is_some_and(|place| place.cause == Cause::Resigned)
}

pub(super) fn has_finished(game: &Game, colour: Colour) -> bool {
    let player = game.player_of(colour);
    player.is_some_and(|player| game.has_finished(player))
}

impl Analyst<'_> {
    /// Every colour's moves to go. Capture is no race, and has none.
    pub(crate) fn race(&self, game: &Game) -> Race {
        if game.is_capture() {
            return Race::default();
        }
        let seated = game.players().flat_map(|player| game.colours_of(player));
        let racing: Vec<Colour> = seated
            .copied()
            .filter(|&it| !has_resigned(game, it))
            .collect();
        let colours = self.share(&racing, |&colour| {
            let way = self.way(game, colour, self.budget.wide);
            let caveat = caveat(game, colour, way.as_ref());
            let is_blocked = matches!(caveat, Some(Caveat::Blockers(_)));
            let counts_them = is_blocked && game.rules().blocked() == Blocked::Fill;
            let with_blockers = counts_them.then(|| self.with_blockers(game, colour));
            ColourToGo {
                with_blockers: with_blockers.flatten(),
                colour,
                way,
                caveat,
            }
        });
        let of = |colour| colours.iter().find(|it| it.colour == colour);
        let count = |colour| match of(colour)?.with_blockers {
            Some(moves) => Some(Count {
                moves,
                exact: false,
            }),
            None => Some(of(colour)?.way.as_ref()?.count()),
        };
        let unplaced = game.sides().filter(|&side| game.place_of(side).is_none());
        let mut sides: Vec<_> = unplaced.map(|it| (it, slowest(game, it, count))).collect();
        sides.sort_by_key(|&(_, slowest)| match slowest {
            Some((player, count)) => (count.moves, wait(game, player)),
            None => (usize::MAX, 0),
        });
        let to_go = |(side, slowest): (Side, Option<(Player, Count)>)| {
            let mut own = game.side_colours(side).iter().filter_map(|&it| of(it));
            SideToGo {
                side,
                count: slowest.map(|(_, count)| count),
                misleading: own.any(|it| it.caveat.is_some()),
            }
        };
        let sides = sides.into_iter().map(to_go).collect();
        Race { colours, sides }
    }

    /// A colour's way home. That of a player who has finished is empty, whatever the position.
    pub(super) fn way(&self, game: &Game, colour: Colour, width: usize) -> Option<Way> {
        if has_finished(game, colour) {
            let (line, exact) = (Vec::new(), true);
            return Some(Way { line, exact });
        }
        self.solo(game, colour)?
            .way(game.position().of(colour), width)
    }

    /// The moves that fill the rest of the home, with one piece spared for each blocker.
    fn with_blockers(&self, game: &Game, colour: Colour) -> Option<usize> {
        let (gauge, blockers) = (self.gauge(colour)?, game.blockers(colour));
        let course = game.course(colour).sparing(blockers);
        let own = game.position().of(colour);
        let mut away: Vec<Hole> = (own - course.home).iter(gauge.board).collect();
        away.sort_by_key(|&hole| gauge.tally(HoleSet::EMPTY.with(hole)).cost());
        // At least one piece of its own must be there.
        let needed = (!course.home.is_empty()).then(|| (course.home - own).len())?;
        let solo = Solo::new(course, gauge.clone(), self.budget.endings / 10);
        // A bit for each piece that is to go home. The least numbers choose the foremost pieces.
        let choices = (0..1_u32 << away.len()).filter(|it| it.count_ones() as usize == needed);
        let moves = |choice: u32| {
            let chosen = (0..away.len()).filter(|index| choice >> index & 1 == 1);
            let pieces = chosen.map(|index| away[index]).collect::<HoleSet>() | (own & course.home);
            Some(solo.way(pieces, self.budget.narrow)?.line.len())
        };
        choices.take(CHOICES).filter_map(moves).min()
    }

    /// A player's moves to go.
    pub(super) fn count(&self, game: &Game, player: Player, width: usize) -> Option<Count> {
        let colours = game.colours_of(player).iter();
        Count::total(colours.map(|&colour| Some(self.way(game, colour, width)?.count())))
    }
}

fn caveat(game: &Game, colour: Colour, way: Option<&Way>) -> Option<Caveat> {
    let (own, blockers) = (game.position().of(colour), game.blockers(colour));
    let line = way.map(|way| &way.line[..]).filter(|line| line.len() < FAR);
    let landings: HoleSet = line.into_iter().flatten().flatten().copied().collect();
    let in_the_way = landings & (game.position().occupied() - own);
    let is_arriving = line.is_some() || 2 * (own & game.home(colour)).len() >= own.len();
    let stay = !(blockers & game.idle_pieces()).is_empty();
    let is_hemmed = |&hole: &Hole| {
        let is_stuck = |among| game.course(colour).targets(hole, among).is_empty();
        is_stuck(game.position().occupied()) && !is_stuck(own)
    };
    let away = (own - game.home(colour)).iter(game.rules().board());
    let hemmed: HoleSet = away.filter(is_hemmed).collect();
    if has_finished(game, colour) {
        None
    } else if game.unfillable_homes().iter().any(|it| it.colour == colour) {
        Some(Caveat::Unfillable)
    } else if !blockers.is_empty() && game.is_home(colour, true) {
        Some(Caveat::Jammed(blockers))
    } else if !blockers.is_empty() && (is_arriving || stay) {
        Some(Caveat::Blockers(blockers))
    } else if !hemmed.is_empty() {
        Some(Caveat::Hemmed(hemmed))
    } else {
        (!in_the_way.is_empty()).then_some(Caveat::InTheWay(in_the_way))
    }
}
