//! The options that select games, the same for `list`, `stats`, `convert` and `publish`.

use super::console::{Console, Failure};
use super::reading::{ReadOptions, is_stdin};
use super::walk::InputFiles;
use crate::game::play::Game;
use crate::season::{Criteria, DuplicateRule, GameStatus, PlayerAlias, Timestamp};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

#[derive(clap::Args)]
#[command(next_help_heading = "Filters")]
pub(super) struct FilterOptions {
    /// Games of this player; give it twice for the games between two
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// Games that this player or colour has won
    #[arg(long, value_name = "NAME|COLOUR")]
    winner: Option<String>,
    /// Games that wait for this player or colour
    #[arg(long, value_name = "NAME|COLOUR")]
    to_move: Option<String>,
    /// Games with this tag
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_tag)]
    tag: Vec<(String, String)>,
    /// Games that stand so; commas part several
    #[arg(long, value_delimiter = ',', ignore_case = true)]
    status: Vec<GameStatus>,
    /// Games of A to B turns, both included; either may be left out
    #[arg(long, value_name = "A..B", value_parser = parse_range)]
    turns: Option<RangeInclusive<usize>>,
    /// Games that go on, and have had no message for at least so many days
    #[arg(long, value_name = "DAYS")]
    idle: Option<u64>,
    /// Games in which the player to move has had the turn for at least so many days
    #[arg(long, value_name = "DAYS")]
    waiting: Option<u64>,
    /// Count days up to this date or time [default: the present]
    #[arg(long, value_name = "DATE")]
    now: Option<Timestamp>,
    /// Games that pass through the last position of this record
    #[arg(long, value_name = "FILE")]
    pub reaches: Option<PathBuf>,
    /// Of the copies of one game, keep only the fullest
    #[arg(
        long,
        value_name = "HOW",
        num_args = 0..=1,
        require_equals = true,
        default_missing_value = "exact"
    )]
    pub unique: Option<DuplicateRule>,
    /// Count the player with this other name, or mail address, as NAME; it may be repeated
    #[arg(long, value_name = "OTHER=NAME", value_parser = parse_alias)]
    pub alias: Vec<PlayerAlias>,
}

fn parse_alias(text: &str) -> Result<PlayerAlias, &'static str> {
    let (other, name) = text.split_once('=').unwrap_or_default();
    let [other, name] = [other, name].map(|part| part.trim().to_owned());
    match other.is_empty() || name.is_empty() {
        true => Err("give the other name and the one to use, such as \"A. Silva=Ana Silva\""),
        false => Ok(PlayerAlias { other, name }),
    }
}

fn parse_tag(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=')
        .filter(|(name, _)| !name.trim().is_empty())
        .map(|(name, value)| (name.trim().to_owned(), value.to_owned()))
        .ok_or("give a tag's name and its value, such as \"Event=Winter ladder\"")
}

fn parse_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (min, max) = text.split_once("..").unwrap_or((text, text));
    let bound = |bound: &str, default| match bound.trim() {
        "" if text.contains("..") => Ok(default),
        bound => bound
            .parse()
            .map_err(|_| "give numbers of turns, such as 20..60, 20.., ..60 or 20"),
    };
    let range = bound(min, 0)?..=bound(max, usize::MAX)?;
    if range.is_empty() {
        return Err("the smaller number comes first");
    }
    Ok(range)
}

impl FilterOptions {
    /// Reads the record that `--reaches` names. `paths` hold the games to select from.
    pub(super) fn criteria(
        &self,
        paths: &[PathBuf],
        reading: &ReadOptions,
        console: &mut Console,
    ) -> Result<Criteria, Failure> {
        let reaches = match &self.reaches {
            Some(path) if is_stdin(path) && paths.iter().any(|other| is_stdin(other)) => {
                return Err(Failure::with_help(
                    "standard input cannot hold both the games and the record for `--reaches`",
                    "name a file for one of them",
                ));
            }
            Some(path) => Some(last_position(path, reading, console)?),
            None => None,
        };
        Ok(Criteria {
            players: self.player.clone(),
            winner: self.winner.clone(),
            to_move: self.to_move.clone(),
            tags: self.tag.clone(),
            statuses: self.status.clone(),
            turns: self.turns.clone(),
            min_idle_days: self.idle,
            min_waiting_days: self.waiting,
            now: self.now.unwrap_or_else(current_time),
            reaches,
        })
    }
}

fn current_time() -> Timestamp {
    let elapsed = SystemTime::now().duration_since(UNIX_EPOCH);
    Timestamp(elapsed.map_or(0, |elapsed| elapsed.as_secs() as i64))
}

fn last_position(
    path: &Path,
    reading: &ReadOptions,
    console: &mut Console,
) -> Result<Game, Failure> {
    let input = InputFiles::file(path);
    let refusal = |what: &str| {
        Failure::with_help(
            format!("{} {what}, so it gives no one position", input.name),
            "`--reaches` takes a file with one valid game",
        )
    };
    let first = reading.games(&input).next();
    let game = first.ok_or_else(|| refusal("is empty"))??;
    if game.among_others {
        return Err(refusal("holds several games"));
    }
    let outcome = game.record.replay();
    console.report_problems(&outcome, game.title());
    let valid = outcome.valid_game().cloned();
    valid.ok_or_else(|| refusal("is invalid"))
}
