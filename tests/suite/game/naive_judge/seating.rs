//! Which seatings are allowed, decided from "Seating" and "Capture" in `spec/rules.md` alone.

use super::replay;
use crate::harness::is_thorough;

const POINTS: [&str; 6] = ["N", "NE", "SE", "S", "SW", "NW"];

/// The tags `Seats`, `Sets` and `Teams`. An empty list is a tag left out.
#[derive(Clone, Default)]
pub struct Seating {
    /// Each colour's letter and its point, clockwise from N as 0.
    pub seats: Vec<(char, usize)>,
    pub sets: Vec<Vec<char>>,
    pub teams: Vec<Vec<char>>,
}

impl Seating {
    pub fn tags(&self) -> String {
        let seat = |&(colour, point): &(char, usize)| format!("{colour}={} ", POINTS[point]);
        let seats: String = self.seats.iter().map(seat).collect();
        let mut tags = format!("[Seats \"{seats}\"]\n");
        for (name, groups) in [("Sets", &self.sets), ("Teams", &self.teams)] {
            let joined =
                |group: &Vec<char>| Vec::from_iter(group.iter().map(char::to_string)).join("+");
            if !groups.is_empty() {
                let groups: Vec<String> = groups.iter().map(joined).collect();
                tags += &format!("[{name} \"{}\"]\n", groups.join(" "));
            }
        }
        tags
    }

    /// `rules` holds `ruling=value` words.
    pub fn is_allowed(&self, rules: &str) -> bool {
        let has = |word| rules.split(' ').any(|rule| rule == word);
        let count = self.seats.len();
        if (has("board=73") && has("pieces=15")) || !self.names_each_colour_once() {
            return false;
        }
        if has("game=capture") {
            let groups = self.sets.len() + self.teams.len();
            return count >= 2 && groups != 1;
        }
        let camps_take_in_an_edge = has("board=73") || has("pieces=15");
        if self.has_pair_apart_by(0) || (camps_take_in_an_edge && self.has_pair_apart_by(1)) {
            return false;
        }
        if has("seating=free") {
            (1..=6).contains(&count)
        } else if has("seating=pair") {
            count == 2
        } else if has("seating=apart") {
            (2..=3).contains(&count) && !self.has_pair_apart_by(1)
        } else {
            self.is_standard()
        }
    }

    fn names_each_colour_once(&self) -> bool {
        let mut seated: Vec<char> = self.seats.iter().map(|seat| seat.0).collect();
        seated.sort();
        let mut grouped = [self.sets.concat(), self.teams.concat()].concat();
        grouped.sort();
        seated.windows(2).all(|pair| pair[0] != pair[1])
            && (self.sets.is_empty() || self.teams.is_empty())
            && (grouped.is_empty() || grouped == seated)
    }

    /// How many pairs of seats lie so many points apart, by the shorter way round.
    fn pairs_apart_by(&self, points: usize) -> usize {
        let pairs = (0..self.seats.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
        let gaps = pairs.map(|(one, other)| self.seats[one].1.abs_diff(self.seats[other].1));
        gaps.filter(|&gap| gap.min(6 - gap) == points).count()
    }

    fn has_pair_apart_by(&self, points: usize) -> bool {
        self.pairs_apart_by(points) > 0
    }

    fn is_standard(&self) -> bool {
        let point = |colour| self.seats.iter().find(|seat| seat.0 == colour).unwrap().1;
        let is_opposite_pair =
            |group: &Vec<char>| group.len() == 2 && point(group[0]).abs_diff(point(group[1])) == 3;
        // A tag whose groups all have one colour joins nobody, and is as good as left out.
        let joins = |groups: &[Vec<char>]| groups.iter().any(|group| group.len() > 1);
        if joins(&self.sets) {
            let sizes: Vec<usize> = self.sets.iter().map(Vec::len).collect();
            sizes == [2, 2]
                || sizes == [3, 3]
                || (sizes.len() == 3 && self.sets.iter().all(is_opposite_pair))
        } else if joins(&self.teams) {
            [4, 6].contains(&self.seats.len()) && self.teams.iter().all(is_opposite_pair)
        } else {
            match self.seats.len() {
                2 => self.pairs_apart_by(3) == 1,
                3 => self.pairs_apart_by(2) == 3,
                4 => self.pairs_apart_by(3) == 2,
                count => count == 6,
            }
        }
    }
}

/// Every way to divide the colours into groups.
fn partitions(colours: &[char]) -> Vec<Vec<Vec<char>>> {
    let Some((&last, others)) = colours.split_last() else {
        return vec![Vec::new()];
    };
    let mut all = Vec::new();
    for groups in partitions(others) {
        for index in 0..groups.len() {
            let mut joined = groups.clone();
            joined[index].push(last);
            all.push(joined);
        }
        all.push([groups, vec![vec![last]]].concat());
    }
    all
}

/// Every choice of points: alone, and with every division into sets and into teams.
fn every_seating() -> Vec<Seating> {
    let mut all = Vec::new();
    for chosen in 1..64 {
        let points = (0..6).filter(|point| chosen >> point & 1 == 1);
        let seats: Vec<(char, usize)> = "ROYGBP".chars().zip(points).collect();
        let colours: Vec<char> = seats.iter().map(|seat| seat.0).collect();
        let plain = Seating {
            seats,
            ..Seating::default()
        };
        for groups in partitions(&colours) {
            all.push(Seating {
                sets: groups.clone(),
                ..plain.clone()
            });
            all.push(Seating {
                teams: groups,
                ..plain.clone()
            });
        }
        all.push(plain);
    }
    all
}

/// Seatings that name a colour or a point twice, leave a colour out, or seat more than six.
fn odd_seatings() -> Vec<Seating> {
    let seating = |colours: &str, points: &[usize], sets: &str, teams: &str| {
        let groups = |text: &str| {
            text.split_whitespace()
                .map(|group| group.chars().collect())
                .collect()
        };
        Seating {
            seats: colours.chars().zip(points.iter().copied()).collect(),
            sets: groups(sets),
            teams: groups(teams),
        }
    };
    let four = [0, 1, 3, 4];
    let eight = [0, 1, 2, 3, 4, 5, 0, 1];
    vec![
        seating("RR", &[0, 3], "", ""),
        seating("RG", &[0, 0], "", ""),
        seating("ROGB", &four, "RG OB", "RG OB"),
        seating("ROGB", &four, "RG O", ""),
        seating("ROGB", &four, "", "RG OB R"),
        seating("ROGB", &four, "RG OBP", ""),
        seating("ROYGBPK", &eight, "", ""),
        seating("ROYGBPKW", &eight, "", "ROYGBPK W"),
    ]
}

#[track_caller]
fn assert_same_decision(seating: &Seating, rules: &str) {
    let text = format!("[Rules \"{rules}\"]\n{}", seating.tags());
    assert_eq!(replay(&text).is_some(), seating.is_allowed(rules), "{text}");
}

#[test]
fn the_same_seatings_are_allowed() {
    let seatings = every_seating();
    let mut random = fastrand::Rng::with_seed(1);
    for layout in ["standard", "apart", "pair", "free"] {
        for game in [
            "game=race",
            "pieces=15",
            "board=73",
            "board=73 pieces=15",
            "game=capture",
        ] {
            let rules = format!("seating={layout} {game}");
            // Groups have rules of their own only in the standard race, so elsewhere a sample does.
            let tries_all = is_thorough() || rules == "seating=standard game=race";
            for seating in &seatings {
                let has_groups = seating.sets.len() + seating.teams.len() > 0;
                if tries_all || !has_groups || random.u8(..50) == 0 {
                    assert_same_decision(seating, &rules);
                }
            }
            for seating in odd_seatings() {
                assert_same_decision(&seating, &rules);
            }
        }
    }
}
