//! The real judge against a naive one, over random rulesets, positions and paths.

mod judge;
mod seating;

use crate::harness::quick_or_thorough;
use fastrand::Rng;
use judge::{DIRECTIONS, Hole, NaiveGame, Pieces};
use seating::Seating;
use std::collections::BTreeMap;
use sternhalma::{Game, Reader};

const RULINGS: [(&str, &[&str]); 10] = [
    (
        "game",
        &["race", "race", "race", "race", "chaos", "capture"],
    ),
    ("board", &["121", "121", "73"]),
    ("pieces", &["10", "10", "15"]),
    ("hop", &["short", "short", "long"]),
    ("blocked", &["none", "fill", "swap", "swap-when-full"]),
    ("leave-home", &["never", "mid-chain", "freely"]),
    ("other-points", &["open", "through", "closed"]),
    ("unused-points", &["open", "through", "filled"]),
    ("finish", &["play-on", "first"]),
    ("resigned", &["stay", "remove"]),
];

fn hole_name((row, number): Hole) -> String {
    format!("{}{number}", char::from(b'a' - 1 + row as u8))
}

fn spell(path: &[Hole]) -> String {
    let names: Vec<String> = path.iter().copied().map(hole_name).collect();
    names.join("-")
}

fn neighbours((row, number): Hole) -> [Hole; 6] {
    DIRECTIONS.map(|(down, right)| (row + down, number + right))
}

/// Pieces crowded into the homes, where most rulings bite.
fn scatter(naive: &NaiveGame, rng: &mut Rng) -> Pieces {
    let mut free = naive.holes();
    let in_hexagon = |hole| naive.point(hole).is_none();
    free.retain(|&hole| naive.access(0, hole) != "filled");
    free.retain(|&hole| in_hexagon(hole) || !naive.has("game=chaos"));
    rng.shuffle(&mut free);
    if naive.has("game=capture") {
        return free[..free.len() / 2]
            .iter()
            .map(|&hole| (hole, '*'))
            .collect();
    }
    let mut pieces = Pieces::new();
    let mut strays = Vec::new();
    for &colour in naive.seats.keys() {
        let mut home = naive.home(colour);
        let away = [1, 1, 3, 8][rng.usize(..4)];
        // The holes left empty are those by the hexagon, where a piece can soon arrive.
        let by_hexagon = |hole| {
            neighbours(hole)
                .into_iter()
                .any(|next| naive.point(next).is_none())
        };
        rng.shuffle(&mut home);
        home.sort_by_key(|&hole| !by_hexagon(hole));
        for (index, hole) in home.into_iter().enumerate() {
            match free
                .iter()
                .position(|&other| other == hole && index >= away)
            {
                Some(at) => drop(pieces.insert(free.remove(at), colour)),
                None => strays.push(colour),
            }
        }
    }
    for colour in strays {
        let host = [colour, *rng.choice(naive.seats.keys()).unwrap()][rng.usize(..2)];
        let at_gap = |hole| naive.in_home(host, hole) && !pieces.contains_key(&hole);
        let suits = |&hole: &Hole| match at_gap(hole) {
            true => host != colour,
            false => neighbours(hole).into_iter().any(at_gap),
        };
        let at = free.iter().position(suits).filter(|_| rng.u8(..8) > 0);
        pieces.insert(free.remove(at.unwrap_or(0)), colour);
    }
    pieces
}

/// The tags of a random game, and the naive game if the rules allow its seating.
fn random_setup(rng: &mut Rng) -> (String, Option<NaiveGame>) {
    let word = |(name, values): (&str, &[&str])| format!("{name}={}", rng.choice(values).unwrap());
    let rules = RULINGS.map(word).to_vec();
    let has_edges = rules
        .iter()
        .any(|rule| rule == "board=73" || rule == "pieces=15");
    // Camps that take in an edge cannot be neighbours.
    let mut points: Vec<usize> = (0..6).step_by(1 + usize::from(has_edges)).collect();
    rng.shuffle(&mut points);
    let count = [1, 2, 2, 3, 3, 4, 4, 6][rng.usize(..8)];
    let seats: Vec<(char, usize)> = "ROYGBP".chars().zip(points).take(count).collect();
    let colours: Vec<char> = seats.iter().map(|seat| seat.0).collect();
    let grouping = ["Sets", "Teams", "", ""][rng.usize(..4)];
    let pairs = || colours.chunks(2).map(<[char]>::to_vec);
    let alone = colours.iter().map(|&colour| vec![colour]).zip(0..);
    let players = match grouping {
        "Sets" => pairs().zip(0..).collect(),
        "Teams" => alone.map(|(own, index)| (own, index / 2)).collect(),
        _ => alone.collect(),
    };
    let mut naive = NaiveGame {
        size: if rules.iter().any(|rule| rule == "board=73") {
            3
        } else {
            4
        },
        rules,
        seats: seats.iter().copied().collect(),
        players,
        pieces: Pieces::new(),
        due: Some(0),
        finished: Vec::new(),
        ranks: BTreeMap::new(),
    };
    naive.pieces = scatter(&naive, rng);
    naive.settle(0, 0);

    let mut position = BTreeMap::<char, String>::new();
    for (&hole, &piece) in &naive.pieces {
        *position.entry(piece).or_default() += &format!(" {}", hole_name(hole));
    }
    let pieces = |(piece, holes)| match piece {
        '*' => format!("X:{holes}"),
        _ => format!("{piece}:{holes}"),
    };
    let position: Vec<String> = position.into_iter().map(pieces).collect();
    let groups = |tag| pairs().filter(|_| grouping == tag).collect();
    let seating = Seating {
        seats,
        sets: groups("Sets"),
        teams: groups("Teams"),
    };
    let rules = format!("seating=free turns=listed {}", naive.rules.join(" "));
    let tags = format!(
        "[Rules \"{rules}\"]\n{}[First \"R\"]\n[Position \"{}\"]\n",
        seating.tags(),
        position.join("; "),
    );
    (tags, seating.is_allowed(&rules).then_some(naive))
}

/// A path that looks like a move: a step or some hops, perhaps with landings left out.
fn random_path(naive: &NaiveGame, due: usize, rng: &mut Rng) -> Vec<Hole> {
    let own = |piece| piece == '*' || naive.players[due].0.contains(&piece);
    let mut starts: Vec<(Hole, char)> = naive.pieces.clone().into_iter().collect();
    let any = rng.u8(..20) == 0;
    let astray = rng.bool();
    starts.retain(|&(_, piece)| any || own(piece));
    rng.shuffle(&mut starts);
    starts.sort_by_key(|&(hole, piece)| astray && naive.in_home(piece, hole));
    let mut path = vec![starts[0].0];
    let mut others = naive.pieces.clone();
    others.remove(&path[0]);
    if astray && rng.bool() {
        let (start, piece) = starts[0];
        let mut gaps = naive.home(piece);
        gaps.retain(|gap| naive.pieces.get(gap) != Some(&piece));
        rng.shuffle(&mut gaps);
        if let Some(&gap) = gaps
            .iter()
            .max_by_key(|gap| neighbours(start).contains(gap))
        {
            return vec![start, gap];
        }
    }
    for _ in 0..[0, 1, 1, 2, 3, 5][rng.usize(..6)] {
        let mut ends = naive.hop_ends(&others, path[path.len() - 1]);
        ends.retain(|end| !others.contains_key(end) || rng.u8(..3) == 0);
        path.extend(rng.choice(ends));
    }
    if path.len() == 1 || rng.u8(..20) == 0 {
        let mut near = neighbours(path[path.len() - 1]).to_vec();
        let holes = naive.holes();
        near.retain(|hole| holes.contains(hole));
        path.extend(rng.choice(near));
    }
    while path.len() > 2 && rng.bool() {
        path.remove(rng.usize(1..path.len() - 1));
    }
    path
}

/// Greater for a legal path, and most for one that enters its home.
fn interest(naive: &NaiveGame, path: &[Hole]) -> Option<(bool, usize)> {
    let (_, whole) = naive.judge(path)?;
    let in_home = |hole| naive.in_home(naive.pieces[&path[0]], hole);
    Some((
        in_home(path[path.len() - 1]) && !in_home(path[0]),
        whole.len(),
    ))
}

/// The real game after a record, if that is valid.
fn replay(text: &str) -> Option<Game> {
    let record = Reader::new(text.as_bytes()).next().unwrap().unwrap();
    let outcome = record.replay();
    outcome.game().filter(|_| outcome.is_valid()).cloned()
}

#[track_caller]
fn assert_alike(game: &Game, naive: &NaiveGame, text: &str) {
    let pieces = game.pieces();
    let real = pieces.map(|(hole, colour)| {
        (
            hole.to_string(),
            colour.map_or('*', |colour| colour.letter()),
        )
    });
    let pieces = naive
        .pieces
        .iter()
        .map(|(&hole, &piece)| (hole_name(hole), piece));
    assert!(real.eq(pieces), "{text}\n{game}");
    let due = naive.due.map(|player| naive.players[player].0[0]);
    assert_eq!(game.to_move().map(|colour| colour.letter()), due, "{text}");
    let side = |letter| {
        naive
            .players
            .iter()
            .find(|player| player.0.contains(&letter))
    };
    let places = game.places().iter();
    let ranks = places.map(|place| (side(place.colours()[0].letter()).unwrap().1, place.rank()));
    assert_eq!(ranks.collect::<BTreeMap<_, _>>(), naive.ranks, "{text}");
}

#[test]
fn the_judge_agrees_with_a_naive_one() {
    let mut rng = Rng::with_seed(1);
    let mut cases = BTreeMap::<&str, usize>::new();
    let mut count_case =
        |what, happened: bool| *cases.entry(what).or_default() += usize::from(happened);
    for _ in 0..quick_or_thorough(60, 200) {
        let (mut text, naive) = random_setup(&mut rng);
        let game = replay(&text);
        assert_eq!(game.is_some(), naive.is_some(), "{text}");
        count_case("refused seatings", game.is_none());
        let Some((mut game, mut naive)) = game.zip(naive) else {
            continue;
        };
        count_case("captures", naive.has("game=capture"));
        for _ in 0..10 {
            assert_alike(&game, &naive, &text);
            let Some(due) = naive.due else { break };
            if rng.u8(..30) == 0 {
                let label = naive.players[due].0[0];
                text += &format!("{label}: resign\n");
                naive.resign(due);
                game = replay(&text).unwrap();
                count_case("resignations", naive.due.is_some());
                continue;
            }
            // Left to chance, too few paths would be legal, long, or end in a home.
            let paths = [(); 6].map(|()| random_path(&naive, due, &mut rng));
            let drawn = paths.into_iter().take([1, 6, 6][rng.usize(..3)]);
            let path = drawn.max_by_key(|path| interest(&naive, path)).unwrap();
            let longer = format!("{text}{}: {}\n", naive.players[due].0[0], spell(&path));
            let real = replay(&longer);
            let verdict = naive.judge(&path);
            assert_eq!(real.is_some(), verdict.is_some(), "{longer}");
            count_case("illegal paths", real.is_none());
            let Some((after, (pieces, whole))) = real.zip(verdict) else {
                continue;
            };
            let moved = |(hole, piece): &(&Hole, &char)| naive.pieces.get(hole) != Some(piece);
            let swaps = pieces.iter().filter(moved).count() > 1;
            if path.len() == 2 && !swaps && !naive.has("game=capture") {
                let mut listed = game.legal_moves().into_iter();
                assert!(listed.any(|mv| mv.to_string() == spell(&whole)), "{longer}");
            }
            count_case("swaps", swaps);
            count_case("filled landings", whole.len() > path.len());
            let finished = naive.finished.len();
            naive.pieces = pieces;
            naive.settle(due, due + 1);
            count_case("finishes", naive.finished.len() > finished);
            (game, text) = (after, longer);
        }
    }
    let least = quick_or_thorough(1, 10);
    assert!(cases.values().all(|&times| times >= least), "{cases:?}");
}
