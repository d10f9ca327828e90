//! The real judge against a naive one, over random rulesets, positions and paths.

mod judge;

use crate::harness::quick_or_thorough;
use fastrand::Rng;
use judge::{DIRECTIONS, Naive, Pegs, Spot};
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

fn name((row, number): Spot) -> String {
    format!("{}{number}", char::from(b'a' - 1 + row as u8))
}

fn spell(path: &[Spot]) -> String {
    let names: Vec<String> = path.iter().copied().map(name).collect();
    names.join("-")
}

fn around((row, number): Spot) -> [Spot; 6] {
    DIRECTIONS.map(|(down, right)| (row + down, number + right))
}

/// Pieces crowded into the homes, where most rulings bite.
fn scatter(naive: &Naive, rng: &mut Rng) -> Pegs {
    let mut free = naive.spots();
    let in_hexagon = |spot| naive.point(spot).is_none();
    free.retain(|&spot| naive.access(0, spot) != "filled");
    free.retain(|&spot| in_hexagon(spot) || !naive.has("game=chaos"));
    rng.shuffle(&mut free);
    if naive.has("game=capture") {
        return free[..free.len() / 2]
            .iter()
            .map(|&spot| (spot, '*'))
            .collect();
    }
    let (mut pegs, mut strays) = (Pegs::new(), Vec::new());
    for &colour in naive.seats.keys() {
        let (mut home, away) = (naive.home(colour), [1, 1, 3, 8][rng.usize(..4)]);
        // The holes left empty are those by the hexagon, where a piece can soon arrive.
        let by_hexagon = |spot| {
            around(spot)
                .into_iter()
                .any(|next| naive.point(next).is_none())
        };
        rng.shuffle(&mut home);
        home.sort_by_key(|&spot| !by_hexagon(spot));
        for (index, spot) in home.into_iter().enumerate() {
            match free
                .iter()
                .position(|&other| other == spot && index >= away)
            {
                Some(at) => drop(pegs.insert(free.remove(at), colour)),
                None => strays.push(colour),
            }
        }
    }
    for colour in strays {
        let host = [colour, *rng.choice(naive.seats.keys()).unwrap()][rng.usize(..2)];
        let at_gap = |spot| naive.in_home(host, spot) && !pegs.contains_key(&spot);
        let suits = |&spot: &Spot| match at_gap(spot) {
            true => host != colour,
            false => around(spot).into_iter().any(at_gap),
        };
        let at = free.iter().position(suits).filter(|_| rng.u8(..8) > 0);
        pegs.insert(free.remove(at.unwrap_or(0)), colour);
    }
    pegs
}

/// A game, and the tags that set it up.
fn random_table(rng: &mut Rng) -> (Naive, String) {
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
    let mut naive = Naive {
        rules,
        seats: seats.iter().copied().collect(),
        players,
        pegs: Pegs::new(),
        due: Some(0),
        finished: Vec::new(),
        ranks: BTreeMap::new(),
    };
    naive.pegs = scatter(&naive, rng);
    naive.settle(0, 0);

    let seat = |&(colour, at): &(char, usize)| {
        format!("{colour}={} ", ["N", "NE", "SE", "S", "SW", "NW"][at])
    };
    let mut position = BTreeMap::<char, String>::new();
    for (&spot, &peg) in &naive.pegs {
        *position.entry(peg).or_default() += &format!(" {}", name(spot));
    }
    let pieces = |(peg, holes)| match peg {
        '*' => format!("X:{holes}"),
        _ => format!("{peg}:{holes}"),
    };
    let mut tags = format!(
        "[Rules \"seating=free turns=listed {}\"]\n[Seats \"{}\"]\n[First \"R\"]\n",
        naive.rules.join(" "),
        seats.iter().map(seat).collect::<String>(),
    );
    let position: Vec<String> = position.into_iter().map(pieces).collect();
    tags += &format!("[Position \"{}\"]\n", position.join("; "));
    if !grouping.is_empty() {
        let joined = |pair: Vec<char>| pair.iter().map(char::to_string).collect::<Vec<_>>();
        let groups: Vec<String> = pairs().map(|pair| joined(pair).join("+")).collect();
        tags += &format!("[{grouping} \"{}\"]\n", groups.join(" "));
    }
    (naive, tags)
}

/// A path that looks like a move: a step or some hops, perhaps with landings left out.
fn random_path(naive: &Naive, due: usize, rng: &mut Rng) -> Vec<Spot> {
    let own = |peg| peg == '*' || naive.players[due].0.contains(&peg);
    let mut starts: Vec<(Spot, char)> = naive.pegs.clone().into_iter().collect();
    let (any, astray) = (rng.u8(..20) == 0, rng.bool());
    starts.retain(|&(_, peg)| any || own(peg));
    rng.shuffle(&mut starts);
    starts.sort_by_key(|&(spot, peg)| astray && naive.in_home(peg, spot));
    let (mut path, mut others) = (vec![starts[0].0], naive.pegs.clone());
    others.remove(&path[0]);
    if astray && rng.bool() {
        let (start, peg) = starts[0];
        let mut gaps = naive.home(peg);
        gaps.retain(|gap| naive.pegs.get(gap) != Some(&peg));
        rng.shuffle(&mut gaps);
        if let Some(&gap) = gaps.iter().max_by_key(|gap| around(start).contains(gap)) {
            return vec![start, gap];
        }
    }
    for _ in 0..[0, 1, 1, 2, 3, 5][rng.usize(..6)] {
        let mut ends = naive.hop_ends(&others, path[path.len() - 1]);
        ends.retain(|end| !others.contains_key(end) || rng.u8(..3) == 0);
        path.extend(rng.choice(ends));
    }
    if path.len() == 1 || rng.u8(..20) == 0 {
        let (mut near, spots) = (around(path[path.len() - 1]).to_vec(), naive.spots());
        near.retain(|spot| spots.contains(spot));
        path.extend(rng.choice(near));
    }
    while path.len() > 2 && rng.bool() {
        path.remove(rng.usize(1..path.len() - 1));
    }
    path
}

/// Greater for a legal path, and most for one that enters its home.
fn interest(naive: &Naive, path: &[Spot]) -> Option<(bool, usize)> {
    let (_, whole) = naive.judge(path)?;
    let in_home = |spot| naive.in_home(naive.pegs[&path[0]], spot);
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
fn assert_alike(game: &Game, naive: &Naive, text: &str) {
    let pieces = game.pieces();
    let real = pieces.map(|(hole, colour)| {
        (
            hole.to_string(),
            colour.map_or('*', |colour| colour.letter()),
        )
    });
    let pegs = naive.pegs.iter().map(|(&spot, &peg)| (name(spot), peg));
    assert!(real.eq(pegs), "{text}\n{game}");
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
    let (mut rng, mut met) = (Rng::with_seed(1), BTreeMap::<&str, usize>::new());
    let mut meet = |what, happened: bool| *met.entry(what).or_default() += usize::from(happened);
    for _ in 0..quick_or_thorough(50, 200) {
        let (mut naive, mut text) = random_table(&mut rng);
        // Some tables cannot be laid, such as Capture for one.
        let Some(mut game) = replay(&text) else {
            continue;
        };
        meet("captures", naive.has("game=capture"));
        for _ in 0..10 {
            assert_alike(&game, &naive, &text);
            let Some(due) = naive.due else { break };
            if rng.u8(..30) == 0 {
                let label = naive.players[due].0[0];
                text += &format!("{label}: resign\n");
                naive.resign(due);
                game = replay(&text).unwrap();
                meet("resignations", naive.due.is_some());
                continue;
            }
            // Left to chance, too few paths would be legal, long, or end in a home.
            let paths = [(); 6].map(|()| random_path(&naive, due, &mut rng));
            let drawn = paths.into_iter().take([1, 6, 6][rng.usize(..3)]);
            let path = drawn.max_by_key(|path| interest(&naive, path)).unwrap();
            let longer = format!("{text}{}: {}\n", naive.players[due].0[0], spell(&path));
            let (real, verdict) = (replay(&longer), naive.judge(&path));
            assert_eq!(real.is_some(), verdict.is_some(), "{longer}");
            meet("illegal paths", real.is_none());
            let Some((after, (pegs, whole))) = real.zip(verdict) else {
                continue;
            };
            let moved = |(spot, peg): &(&Spot, &char)| naive.pegs.get(spot) != Some(peg);
            let swaps = pegs.iter().filter(moved).count() > 1;
            if path.len() == 2 && !swaps && !naive.has("game=capture") {
                let mut listed = game.legal_moves().into_iter();
                assert!(listed.any(|mv| mv.to_string() == spell(&whole)), "{longer}");
            }
            meet("swaps", swaps);
            meet("filled landings", whole.len() > path.len());
            let finished = naive.finished.len();
            naive.pegs = pegs;
            naive.settle(due, due + 1);
            meet("finishes", naive.finished.len() > finished);
            (game, text) = (after, longer);
        }
    }
    let least = quick_or_thorough(1, 10);
    assert!(met.values().all(|&times| times >= least), "{met:?}");
}
