//! A slow, plain judge, written from `spec/rules.md` and `spec/board.md` and sharing no code.

use std::collections::{BTreeMap, VecDeque};

/// A row and a number, so that holes sort in reading order.
pub type Hole = (i32, i32);

/// Capture's pieces are `*`.
pub type Pieces = BTreeMap<Hole, char>;

pub const DIRECTIONS: [Hole; 6] = [(-1, -1), (-1, 0), (0, -1), (0, 1), (1, 0), (1, 1)];

#[derive(Clone, Debug)]
pub struct NaiveGame {
    /// `ruling=value` words.
    pub rules: Vec<String>,
    /// The rows of a point: 3 on the 73-hole board, else 4.
    pub size: i32,
    /// Each colour's point, clockwise from N as 0.
    pub seats: BTreeMap<char, usize>,
    /// Each player's colours and side, in turn order.
    pub players: Vec<(Vec<char>, usize)>,
    pub pieces: Pieces,
    pub due: Option<usize>,
    pub finished: Vec<usize>,
    /// Each placed side's rank.
    pub ranks: BTreeMap<usize, usize>,
}

impl NaiveGame {
    pub fn has(&self, word: &str) -> bool {
        self.rules.iter().any(|rule| rule == word)
    }

    /// How far a hole lies towards each point.
    fn towards(&self, (r, n): Hole) -> [i32; 6] {
        let m = 2 * self.size + 1;
        [m - r, n - r, n - m, r - m, r - n, m - n]
    }

    fn exists(&self, hole: Hole) -> bool {
        let far = self.towards(hole);
        let s = self.size;
        [0, 1].map(|first| (0..3).all(|i| far[first + 2 * i] <= s)) != [false; 2]
    }

    pub fn holes(&self) -> Vec<Hole> {
        let grid = (1..=17).flat_map(|r| (1..=17).map(move |n| (r, n)));
        grid.filter(|&hole| self.exists(hole)).collect()
    }

    pub fn point(&self, hole: Hole) -> Option<usize> {
        self.towards(hole).iter().position(|&far| far > self.size)
    }

    pub fn in_camp(&self, point: usize, hole: Hole) -> bool {
        let with_edge = || self.size == 3 || self.has("pieces=15");
        match self.point(hole) {
            Some(its) => its == point,
            None => self.towards(hole)[point] == self.size && with_edge(),
        }
    }

    fn home_point(&self, colour: char) -> usize {
        (self.seats[&colour] + if self.has("game=chaos") { 0 } else { 3 }) % 6
    }

    pub fn in_home(&self, colour: char, hole: Hole) -> bool {
        colour != '*' && self.in_camp(self.home_point(colour), hole)
    }

    fn player(&self, colour: char) -> &(Vec<char>, usize) {
        let found = self
            .players
            .iter()
            .find(|player| player.0.contains(&colour));
        found.unwrap()
    }

    /// The word of the ruling that governs a hole for a player: `open` outside the points.
    pub fn access(&self, player: usize, hole: Hole) -> &str {
        let uses = |&colour: &char| {
            let points = [self.seats[&colour], self.home_point(colour)];
            !self.has("game=capture") && points.map(Some).contains(&self.point(hole))
        };
        let ruling = if self.point(hole).is_none() || self.players[player].0.iter().any(uses) {
            return "open";
        } else if self.seats.keys().any(uses) {
            "other-points="
        } else {
            "unused-points="
        };
        let mut words = self.rules.iter();
        words.find_map(|word| word.strip_prefix(ruling)).unwrap()
    }

    /// The piece that one hop passes over.
    fn hopped_hole(&self, pieces: &Pieces, from: Hole, to: Hole) -> Option<Hole> {
        let down = to.0 - from.0;
        let right = to.1 - from.1;
        let length = down.abs().max(right.abs());
        let is_line = down == 0 || right == 0 || down == right;
        let at = |i: i32| (from.0 + down.signum() * i, from.1 + right.signum() * i);
        let fits = length == 2 || (self.has("hop=long") && length > 2 && length % 2 == 0);
        let as_needed = |i| self.exists(at(i)) && pieces.contains_key(&at(i)) == (2 * i == length);
        (is_line && fits && (1..length).all(as_needed)).then(|| at(length / 2))
    }

    fn may_land(&self, pieces: &Pieces, piece: char, from: Hole, to: Hole, swaps: bool) -> bool {
        let swappable = |other| {
            swaps && self.in_home(piece, to) && self.player(other).1 != self.player(piece).1
        };
        let leaves = self.in_home(piece, from) && !self.in_home(piece, to);
        self.exists(to)
            && pieces.get(&to).is_none_or(|&other| swappable(other))
            && !["closed", "filled"].contains(&self.access(self.due.unwrap(), to))
            && !(leaves && self.has("leave-home=never"))
    }

    /// The holes in line with `from` at which a hop could land, in reading order.
    pub fn hop_ends(&self, pieces: &Pieces, from: Hole) -> Vec<Hole> {
        let farthest = if self.has("hop=long") { 6 } else { 1 };
        let at = |k: i32| DIRECTIONS.map(|(r, n)| (from.0 + 2 * k * r, from.1 + 2 * k * n));
        let mut ends: Vec<Hole> = (1..=farthest).flat_map(at).collect();
        ends.retain(|&to| self.exists(to) && self.hopped_hole(pieces, from, to).is_some());
        ends.sort();
        ends
    }

    /// The landings of the first shortest chain without a swap.
    fn route(&self, pieces: &Pieces, piece: char, from: Hole, to: Hole) -> Option<Vec<Hole>> {
        let mut chains = VecDeque::from([vec![from]]);
        let mut seen = vec![from];
        while let Some(chain) = chains.pop_front() {
            let here = chain[chain.len() - 1];
            for next in self.hop_ends(pieces, here) {
                if !seen.contains(&next) && self.may_land(pieces, piece, here, next, false) {
                    if next == to {
                        return Some([&chain[1..], &[to]].concat());
                    }
                    seen.push(next);
                    chains.push_back([&chain[..], &[next]].concat());
                }
            }
        }
        None
    }

    /// The pieces after a legal path, and the path with all its landings.
    pub fn judge(&self, path: &[Hole]) -> Option<(Pieces, Vec<Hole>)> {
        let due = self.due?;
        let start = path[0];
        let end = path[path.len() - 1];
        let mut pieces = self.pieces.clone();
        let mut whole = vec![start];
        let piece = pieces.remove(&start)?;
        let capture = piece == '*';
        (capture || self.players[due].0.contains(&piece)).then_some(())?;
        let is_full = || {
            self.home(piece)
                .iter()
                .all(|hole| self.pieces.contains_key(hole))
        };
        let swaps = self.has("blocked=swap") || (self.has("blocked=swap-when-full") && is_full());
        for (&from, &to) in path.iter().zip(&path[1..]) {
            let step = DIRECTIONS.contains(&(to.0 - from.0, to.1 - from.1));
            let over = self.hopped_hole(&pieces, from, to);
            if step && (capture || path.len() > 2) {
                return None;
            } else if step || over.is_some() {
                self.may_land(&pieces, piece, from, to, swaps)
                    .then_some(())?;
                if let Some(rival) = pieces.remove(&to) {
                    pieces.insert(from, rival);
                }
                pieces.retain(|&hole, _| !capture || Some(hole) != over);
                whole.push(to);
            } else {
                whole.extend(self.route(&pieces, piece, from, to).filter(|_| !capture)?);
            }
        }
        let leaves = self.in_home(piece, start) && !self.in_home(piece, end);
        let may_end = (capture || end != start)
            && self.access(due, end) == "open"
            && !(leaves && self.has("leave-home=mid-chain"));
        pieces.insert(end, piece);
        may_end.then_some((pieces, whole))
    }

    pub fn home(&self, colour: char) -> Vec<Hole> {
        let holes = self.holes().into_iter();
        holes.filter(|&hole| self.in_home(colour, hole)).collect()
    }

    fn is_home(&self, colour: char) -> bool {
        let home = self.home(colour);
        let held = || home.iter().map(|hole| self.pieces.get(hole));
        let rival = |other| self.player(other).1 != self.player(colour).1;
        let fills = |&other: &char| other == colour || (self.has("blocked=fill") && rival(other));
        held().all(|piece| piece.is_some_and(fills)) && held().any(|piece| piece == Some(&colour))
    }

    pub fn sides(&self) -> Vec<usize> {
        let mut sides: Vec<usize> = self.players.iter().map(|player| player.1).collect();
        sides.sort();
        sides.dedup();
        sides
    }

    fn free_ranks(&self) -> Vec<usize> {
        let ranks = 1..=self.sides().len();
        let is_free = |rank: &usize| !self.ranks.values().any(|given| given == rank);
        ranks.filter(is_free).collect()
    }

    fn plays(&self, player: usize) -> bool {
        !self.finished.contains(&player) && !self.ranks.contains_key(&self.players[player].1)
    }

    /// Gives out places after a turn by `mover`, and then gives the turn to `next` or one after.
    pub fn settle(&mut self, mover: usize, next: usize) {
        let count = self.players.len();
        let placed = self.ranks.len();
        for player in (0..count).map(|after| (mover + after) % count) {
            let (colours, side) = self.players[player].clone();
            let races = !self.has("game=capture") && self.plays(player);
            if races && colours.iter().all(|&colour| self.is_home(colour)) {
                self.finished.push(player);
                if (0..count)
                    .all(|other| self.players[other].1 != side || self.finished.contains(&other))
                {
                    self.ranks.insert(side, self.free_ranks()[0]);
                }
            }
        }
        let ends = self.has("finish=first") && self.ranks.len() > placed;
        let mut left = self.sides();
        left.retain(|side| !self.ranks.contains_key(side));
        if let ([last], 2..) = (&left[..], self.sides().len()) {
            self.ranks.insert(*last, self.free_ranks()[0]);
        }
        let mut order = (0..count).map(|after| (next + after) % count);
        self.due = order.find(|&player| self.plays(player) && !ends);
    }

    pub fn resign(&mut self, player: usize) {
        let side = self.players[player].1;
        let due = self.due.unwrap();
        self.ranks.insert(side, self.free_ranks().pop().unwrap());
        self.settle(due, due);
        if self.has("resigned=remove") && self.due.is_some() {
            let before = self.clone();
            let stays = |piece| piece == '*' || before.player(piece).1 != side;
            self.pieces.retain(|_, &mut piece| stays(piece));
        }
    }
}
