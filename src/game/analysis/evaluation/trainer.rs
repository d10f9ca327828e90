//! Learns the weights by TD(λ) from the search's games with itself.
//!
//! `cargo test --release --lib train_the_weights -- --ignored` rewrites `weights.bin`. It is
//! seeded and needs no more of floats than IEEE 754 fixes, so it writes the same bytes on any machine.

use super::weights::{LEARNED, PairWeights, feature, pair_index};
use super::{Evaluator, MOVE, turn_to_south};
use crate::game::analysis::search::{SearchRequest, search_tree};
use crate::game::analysis::{Analyser, Effort};
use crate::game::board::{Colour, Hole};
use crate::game::play::Game;
use crate::game::play::tests::game_with;
use fastrand::Rng;
use rayon::prelude::*;
use std::collections::BTreeMap;

/// The weights stay the same for so many games.
const GAMES_PER_BATCH: usize = 64;

/// A longer game has stalled, and ends with the search's own estimate.
const MAX_TURNS: usize = 200;

/// How much of a position's target is the later course of the game, and not the next search's score.
const LAMBDA: f32 = 0.5;

/// The share of turns that are played half at random, beside up to `RANDOM_OPENING` first ones.
const RANDOM_SHARE: f32 = 0.03;
const RANDOM_OPENING: usize = 8;

/// How quickly the parameters that many weights share learn, beside the others.
const SHARED_RATE: f32 = 0.03;

/// Weights that were learned at a small depth have faults that a deep search finds, so the depth rises.
const STAGES: [Stage; 3] = [
    Stage {
        batches: 200,
        depth: 1,
        rates: (0.3, 0.1),
    },
    Stage {
        batches: 120,
        depth: 3,
        rates: (0.2, 0.1),
    },
    Stage {
        batches: 600,
        depth: 5,
        rates: (0.15, 0.01),
    },
];

/// Some batches at one depth of search, with a learning rate that falls evenly.
#[derive(Clone, Copy)]
struct Stage {
    batches: usize,
    depth: u32,
    rates: (f32, f32),
}

/// The pieces after a turn, and by how many moves their mover turned out to lead.
struct Sample {
    features: Vec<usize>,
    lead: f32,
}

/// Each weight is the sum of two parameters. It shares one with its mirror image, and one with all
/// pairs that lie alike to each other, which serves the pairs that seldom occur.
struct Model {
    parameters: Vec<f32>,
    /// For each weight.
    parameters_of: Vec<[usize; 2]>,
}

impl Model {
    /// It starts as the difference of two plain tables.
    fn new(game: &Game) -> Self {
        let board = game.rules().board();
        let plain = PairWeights::plain(game.rules(), 2);
        let mirror = |hole: Hole| {
            let (right, down) = hole.offset();
            board.holes().find(|other| other.offset() == (-right, down))
        };
        let mirrored: Vec<Hole> = board.holes().filter_map(mirror).collect();
        let holes_of = |colour| board.holes().map(move |hole| (colour, hole));
        let pieces: Vec<(usize, Hole)> = (0..2).flat_map(holes_of).collect();
        let mut indices = BTreeMap::new();
        let mut parameters = Vec::new();
        let mut parameter = |key, start| {
            *indices.entry(key).or_insert_with(|| {
                parameters.push(start);
                parameters.len() - 1
            })
        };
        let mut parameters_of = Vec::new();
        for (high, &(colour, hole)) in pieces.iter().enumerate() {
            for &(low_colour, low_hole) in &pieces[..=high] {
                let index = |low, high| pair_index(feature(low_colour, low), feature(colour, high));
                let image = index(mirrored[low_hole.index()], mirrored[hole.index()]);
                let sign = [1.0, 0.0, -1.0][low_colour + colour];
                let start =
                    sign * f32::from(plain.get(low_hole.index(), hole.index())) / MOVE as f32;
                let own = parameter((0, index(low_hole, hole).min(image), 0), start);

                let (low_right, low_down) = low_hole.offset();
                let (right, down) = hole.rotated(3 * (colour - low_colour) as u8).offset();
                let across = usize::from(right.abs_diff(low_right));
                let shared = parameter((1 + low_colour + colour, across, down - low_down), 0.0);
                parameters_of.push([own, shared]);
            }
        }
        Self {
            parameters,
            parameters_of,
        }
    }

    fn weight(&self, index: usize) -> f32 {
        let [own, shared] = self.parameters_of[index];
        self.parameters[own] + self.parameters[shared]
    }

    fn weights(&self) -> PairWeights {
        let rounded = |index| (self.weight(index) * MOVE as f32).round() as i16;
        let each = (0..self.parameters_of.len()).map(rounded);
        let bytes = each.flat_map(i16::to_le_bytes).collect();
        PairWeights { colours: 2, bytes }
    }

    /// One step of gradient descent.
    fn learn(&mut self, Sample { features, lead }: &Sample, rate: f32) {
        let with_earlier =
            |high| (0..=high).map(move |low| pair_index(features[low], features[high]));
        let pairs: Vec<usize> = (0..features.len()).flat_map(with_earlier).collect();
        let error = lead - pairs.iter().map(|&pair| self.weight(pair)).sum::<f32>();
        let step = rate * error.clamp(-2.0, 2.0) / pairs.len() as f32;
        for pair in pairs {
            let [own, shared] = self.parameters_of[pair];
            self.parameters[own] += step;
            self.parameters[shared] += step * SHARED_RATE;
        }
    }
}

/// The pieces as a table sees them, just after a turn of `mover`.
fn features(game: &Game, mover: Colour) -> Vec<usize> {
    let seen = |(hole, colour): (Hole, Option<Colour>)| {
        let turned = hole.rotated(turn_to_south(game, colour?));
        Some(feature(usize::from(colour != Some(mover)), turned))
    };
    game.pieces().filter_map(seen).collect()
}

/// Plays one game, and gives the position after each turn with its λ-return.
fn play(
    mut game: Game,
    evaluator: &Evaluator,
    analyser: &Analyser<'_>,
    depth: u32,
    rng: &mut Rng,
) -> Vec<Sample> {
    let mut earlier = Vec::new();
    let mut turns = Vec::new();
    let random_turns = rng.usize(..RANDOM_OPENING);
    while let Some(mover) = game.to_move().filter(|_| turns.len() < MAX_TURNS) {
        let request = SearchRequest {
            earlier: &earlier,
            depth,
            ..SearchRequest::new(u64::MAX)
        };
        let best = search_tree(evaluator, &game, request).unwrap();
        let searched = best.finish().is_none().then(|| best.lead() as f32);
        let is_random = turns.len() < random_turns || rng.f32() < RANDOM_SHARE;
        let moves = game.move_list();
        let drawn = (0..3).filter_map(|_| moves.get(rng.usize(..moves.len().max(1))));
        let random_move = drawn.max_by_key(|mv| game.progress_of(mv));
        earlier.push(game.position_hash());
        match if is_random { random_move } else { best.mv } {
            Some(mv) => drop(game.play_move(&mv)),
            None => game.skip_turn(),
        }
        turns.push((features(&game, mover), searched, is_random));
    }

    // Whoever finishes first leads by half a move less than the other still needs.
    let loser = game.places().get(1).map(|place| place.colours()[0]);
    let route = loser.and_then(|colour| analyser.route(&game, colour, 16));
    let mut lead = route.map(|route| route.paths.len() as f32 - 0.5);
    let mut samples = Vec::new();
    for (features, searched, is_random) in turns.into_iter().rev() {
        samples.extend(lead.map(|lead| Sample { features, lead }));
        let lambda = if is_random { 0.0 } else { LAMBDA };
        let blended = searched
            .zip(lead)
            .map(|(searched, lead)| searched + lambda * (lead - searched));
        lead = blended.or(searched).or(lead).map(|lead| -lead);
    }
    samples
}

fn train(stages: &[Stage], games_per_batch: usize) -> PairWeights {
    let start = game_with("standard", 2, &[]);
    let analyser = Analyser::new(&start, Effort::Quick, 1);
    let mut model = Model::new(&start);
    let mut rng = Rng::with_seed(1);
    for &Stage {
        batches,
        depth,
        rates: (first, last),
    } in stages
    {
        for batch in 0..batches {
            let evaluator = Evaluator::with_weights(&start, &model.weights());
            let seeds: Vec<Rng> = (0..games_per_batch)
                .map(|_| Rng::with_seed(rng.u64(..)))
                .collect();
            let play = |mut rng| play(start.clone(), &evaluator, &analyser, depth, &mut rng);
            let mut samples: Vec<Sample> = seeds.into_par_iter().flat_map_iter(play).collect();
            rng.shuffle(&mut samples);
            let rate = first + (last - first) * batch as f32 / batches as f32;
            samples.iter().for_each(|sample| model.learn(sample, rate));
        }
    }
    model.weights()
}

#[test]
#[ignore = "it takes minutes, and rewrites the weights"]
fn train_the_weights() {
    let weights = train(&STAGES, GAMES_PER_BATCH);
    std::fs::write("src/game/analysis/evaluation/weights.bin", weights.bytes).unwrap();
}

#[test]
fn training_is_seeded_and_writes_a_table_of_the_stored_size() {
    let stage = Stage {
        batches: 2,
        ..STAGES[0]
    };
    let [untrained, once, again] =
        [&[][..], &[stage], &[stage]].map(|stages| train(stages, 2).bytes);
    assert!(once == again && once != untrained);
    assert_eq!(once.len(), LEARNED.len());
}
