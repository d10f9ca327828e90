//! Sharing the games of a match among threads.

use super::contestant::Contestant;
use crate::bots::contest::{FinishedGame, Referee};
use crate::cli::console::{Failure, os_message};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::channel;
use std::thread;

/// Plays so many games, on a thread for each set of contestants, until they are `interrupted`.
///
/// `consume` gets each game as it ends. If that fails, the other games are interrupted.
pub(super) fn play_games(
    referee: &Referee<'_>,
    sets: &mut [Vec<Contestant<'_>>],
    games: usize,
    interrupted: &AtomicBool,
    mut consume: impl FnMut(FinishedGame) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let next_index = AtomicUsize::new(0);
    let next_game = || {
        Some(next_index.fetch_add(1, Relaxed))
            .filter(|&index| index < games && !interrupted.load(Relaxed))
    };
    thread::scope(|scope| {
        let (sender, finished) = channel();
        let started = sets.iter_mut().try_for_each(|set| {
            let sender = sender.clone();
            let play = move || {
                while let Some(index) = next_game() {
                    set.iter_mut().for_each(|each| each.is_in_game = false);
                    let played =
                        referee.play(index, |engine, position| set[engine].best_move(position));
                    if let Ok(Some(FinishedGame {
                        forfeit: Some((offender, _)),
                        ..
                    })) = played
                    {
                        set[offender].stop();
                    }
                    if let Some(game) = played.transpose() {
                        _ = sender.send(game);
                    }
                }
            };
            thread::Builder::new().spawn_scoped(scope, play).map(drop)
        });
        drop(sender);
        let result = match started {
            Ok(()) => finished.iter().try_for_each(|game| consume(game?)),
            Err(error) => Err(Failure::new(format!(
                "cannot start a thread: {}",
                os_message(&error)
            ))),
        };
        interrupted.fetch_or(result.is_err(), Relaxed);
        result
    })
}
