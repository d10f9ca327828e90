//! The legal moves as pairs of holes, for programs that list them millions of times.

use super::config::GameConfig;
use super::{Colour, Game, Move};
use crate::game::board::{Direction, Hole, HoleSet, Lattice};
use smallvec::SmallVec;
use std::mem::replace;
use std::sync::Arc;

/// How many plain moves a list has room for, and how many one piece can have.
const ROOM: usize = 256;
const MOST_OF_A_PIECE: usize = 48;

/// The legal moves of one position, from [`Game::move_list`]. It does not borrow the game.
///
/// It holds where each move starts and ends, and finds a move's landings when it is asked for that move.
#[derive(Clone, Debug)]
pub struct MoveList {
    config: Arc<GameConfig>,
    occupied: HoleSet,
    position_hash: u64,
    /// The moves of the pieces that can neither swap nor capture. They come first.
    pub(crate) plain: PlainMoves,
    /// The moves of the other pieces, and any for which there was no room.
    pub(crate) others: Vec<Move>,
}

#[derive(Clone, Debug)]
pub(crate) struct PlainMoves {
    starts: [Hole; ROOM],
    ends: [Hole; ROOM],
    /// Each of the player's colours, and the index at which its moves end.
    colours: SmallVec<[(Colour, u16); 6]>,
}

/// A legal move that leaves every other piece where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PlainMove {
    pub colour: Colour,
    pub from: Hole,
    pub to: Hole,
}

impl Game {
    /// The moves of [`legal_moves`](Self::legal_moves), in another order and several times as quickly.
    ///
    /// It allocates only in Capture, where a piece can swap, and past 200 moves.
    ///
    /// ```
    /// let mut game = sternhalma::Game::new(Default::default(), 2)?;
    /// let moves = game.move_list();
    /// let longest = moves.ends().position(|(start, end)| start.distance(end) == 2);
    /// game.play(&longest.and_then(|index| moves.get(index)).expect("a hop"))?;
    /// assert_eq!(moves.len(), 14);
    /// # Ok::<(), sternhalma::Diagnostic>(())
    /// ```
    #[inline]
    pub fn move_list(&self) -> MoveList {
        let mut list = self.empty_move_list(self.position_hash());
        self.add_moves(&mut list, usize::MAX);
        list
    }

    #[inline]
    pub(crate) fn empty_move_list(&self, position_hash: u64) -> MoveList {
        MoveList {
            config: Arc::clone(&self.config),
            occupied: self.position.occupied,
            position_hash,
            plain: PlainMoves {
                starts: [Hole::FIRST; ROOM],
                ends: [Hole::FIRST; ROOM],
                colours: SmallVec::new(),
            },
            others: Vec::new(),
        }
    }

    /// Fills an empty list. A piece that can swap or capture gives its `most` shortest moves.
    pub(crate) fn add_moves(&self, list: &mut MoveList, most: usize) {
        if self.is_capture() {
            let each = self
                .movable_pieces()
                .map(|from| self.moves_from(from, most));
            return list.others.extend(each.flatten());
        }
        let board = self.rules().board();
        for &colour in self.due.map_or(&[][..], |player| self.colours_of(player)) {
            let pieces = self.position.of(colour);
            let mut others = HoleSet::EMPTY;
            if !self.swappable(Some(colour)).is_empty() {
                let can_swap = |&from: &Hole| self.pick_up(Some(colour), from).can_swap();
                others = pieces.iter(board).filter(can_swap).collect();
            }
            others = others | self.add_plain_moves(&mut list.plain, colour, pieces - others);
            if !others.is_empty() {
                let each = others.iter(board).map(|from| self.moves_from(from, most));
                list.others.extend(each.flatten());
            }
        }
    }

    /// Adds the moves of these pieces as far as there is room, and gives the pieces that are left.
    ///
    /// Which moves are open cannot be predicted, so it spares branches by writing more than it keeps.
    fn add_plain_moves(&self, plain: &mut PlainMoves, colour: Colour, pieces: HoleSet) -> HoleSet {
        let board = self.rules().board();
        let limits = self.move_limits(colour);
        let occupied = self.position.occupied;
        let step_targets = limits.step_targets(occupied);
        let mut count = plain.len();
        let mut left = HoleSet::EMPTY;
        for kind in 0..4 {
            let hops = limits.short_hops(kind, occupied);
            for from in pieces.lattice(kind).iter(board) {
                if count > ROOM - MOST_OF_A_PIECE {
                    left = left.with(from);
                    continue;
                }
                plain.starts[count..count + MOST_OF_A_PIECE].fill(from);
                let step_targets = &step_targets[usize::from(limits.home.contains(from))];
                for direction in Direction::ALL {
                    let to = from.next_or_no_hole(direction);
                    plain.ends[count % ROOM] = to;
                    count += usize::from(step_targets.contains(to));
                }
                let reached = match limits.long_hops {
                    true => limits.plain_piece(from, occupied).reachable(from),
                    false => hops.reachable(Lattice::of(from)),
                };
                let mut ends = limits.chain_ends(from, reached);
                loop {
                    for _ in 0..4 {
                        let is_move = !ends.is_empty();
                        plain.ends[count % ROOM] = ends.take_first(board);
                        count += usize::from(is_move);
                    }
                    if ends.is_empty() {
                        break;
                    }
                }
            }
        }
        plain.colours.push((colour, count as u16));
        left
    }
}

impl PlainMoves {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.colours.last().map_or(0, |&(_, end)| usize::from(end))
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> Option<PlainMove> {
        let &(colour, _) = self
            .colours
            .iter()
            .find(|&&(_, end)| index < usize::from(end))?;
        Some(PlainMove {
            colour,
            from: self.starts[index],
            to: self.ends[index],
        })
    }

    /// Each colour, with the starts and the ends of its moves.
    #[inline]
    pub(crate) fn by_colour(&self) -> impl Iterator<Item = (Colour, &[Hole], &[Hole])> {
        self.colours.iter().scan(0, |first, &(colour, end)| {
            let range = replace(first, usize::from(end))..usize::from(end);
            Some((colour, &self.starts[range.clone()], &self.ends[range]))
        })
    }
}

impl MoveList {
    /// How many moves there are.
    pub fn len(&self) -> usize {
        self.plain.len() + self.others.len()
    }

    /// Whether the player must pass, or the game is over.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The move at `index`, with all its landings.
    pub fn get(&self, index: usize) -> Option<Move> {
        let Some(PlainMove { colour, from, to }) = self.plain.get(index) else {
            return self.others.get(index - self.plain.len()).cloned();
        };
        let limits = self.config.move_limits(Some(colour));
        let path = limits.path(from, to, self.occupied);
        Some(Move::along(Some(colour), &path, self.position_hash))
    }

    /// Every move, with all its landings.
    pub fn iter(&self) -> impl Iterator<Item = Move> {
        (0..self.len()).filter_map(|index| self.get(index))
    }

    /// The holes in which each move starts and ends, in the list's order. No landing is searched for.
    pub fn ends(&self) -> impl Iterator<Item = (Hole, Hole)> {
        let starts = self.plain.starts[..self.plain.len()].iter().copied();
        let plain = starts.zip(self.plain.ends.iter().copied());
        plain.chain(self.others.iter().map(|mv| (mv.start(), mv.end())))
    }
}
