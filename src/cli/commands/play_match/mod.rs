//! `sternhalma match`.

mod contestant;
mod output;
mod process;
mod threads;

use crate::bots::contest::{MatchScore, Referee};
use crate::ccn::record::Record;
use crate::cli::console::{Console, ExitStatus, Failure, os_message};
use crate::cli::parallel::{JobsOption, MAX_THREADS};
use crate::cli::table_options::TableOptions;
use crate::cli::terminal;
use crate::text::{clean, count, quoted, shorten};
use crate::write::actions::new_game::{NewGameSettings, StartingPosition};
use contestant::{Contestant, MatchTerms};
use indicatif::{ProgressBar, ProgressStyle};
use output::GamesFile;
use process::EngineProcess;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use threads::play_games;

/// In milliseconds: the default `--movetime`, and the default `--timeout` beyond it and with `--nodes`.
const MOVE_TIME: u64 = 100;
const TIME_MARGIN: u64 = 3_000;
const TIMEOUT_FOR_NODES: u64 = 60_000;

/// The default `--max-turns`, for each seated colour.
const TURNS_PER_COLOUR: usize = 150;

const MAX_NAME_CHARS: usize = 40;

/// Play engines against each other, and say which is stronger
///
/// An engine is any program that speaks the Universal Game Interface; see spec/engine.md.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sternhalma match --engine 'sternhalma engine' --engine 'python3 bot.py' --games 20 -o games.ccn
  sternhalma match --engine ./new --engine ./old --nodes 20000 --rules fast --players 6")]
pub(in crate::cli) struct MatchCommand {
    /// A program and its arguments, quoted as in a shell; give two or more
    #[arg(long = "engine", value_name = "CMD", required = true)]
    engines: Vec<String>,
    /// How many games to play
    #[arg(long, value_name = "N", default_value = "10")]
    games: NonZeroUsize,
    /// The positions that an engine may search for a move
    #[arg(long, value_name = "N", conflicts_with = "movetime")]
    nodes: Option<u64>,
    /// The milliseconds that it may think for a move [default: 100]
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
    /// An engine that is silent for so long loses [default: --movetime and 3000 more, or 60000]
    #[arg(long, value_name = "MS")]
    timeout: Option<u64>,
    /// Adjudicate a game after so many turns [default: 150 for each colour]
    #[arg(long, value_name = "N")]
    max_turns: Option<usize>,
    /// How many first rounds are drawn by lot
    #[arg(long, value_name = "N", default_value = "2")]
    opening_rounds: usize,
    /// Another seed gives other openings
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
    /// Write each game to this file as it ends; .yaml and .json choose those forms
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    jobs: JobsOption,
    #[command(
        flatten,
        next_help_heading = "The table, with a side for each engine unless these say more"
    )]
    table: TableOptions,
}

impl MatchCommand {
    pub(super) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        let table = self
            .table
            .settings_for_sides(&StartingPosition::Opening, self.engines.len())?;
        let (record, game) = table.create(&mut fastrand::Rng::with_seed(self.seed))?;
        let commands = self.commands(game.sides().count())?;
        let interrupted =
            terminal::interruption_flag().map_err(|error| Failure::new(os_message(&error)))?;
        let terms = self.terms(&record, &interrupted)?;
        let new_set = || -> Vec<Contestant<'_>> {
            commands
                .iter()
                .map(|words| Contestant::new(words, &terms))
                .collect()
        };
        let threads = self.jobs.threads().min(self.games.get()).min(MAX_THREADS);
        let mut sets: Vec<_> = (0..threads).map(|_| new_set()).collect();
        let processes = self.start_engines(&commands)?;
        let mut file = self.output.as_deref().map(GamesFile::create).transpose()?;
        let referee = self.referee(
            table,
            self.names(&mut sets[0], processes),
            game.colours().count(),
        );

        let mut score = MatchScore::new(commands.len());
        let bar = progress_bar(self.games.get());
        console.progress = Some(bar.clone());
        let result = play_games(
            &referee,
            &mut sets,
            self.games.get(),
            &interrupted,
            |finished| {
                if let Some(file) = &mut file {
                    file.add(&finished.record)?;
                }
                score.add(&finished);
                bar.inc(1);
                console.print_line_now(&clean(&finished.summary(&referee.names)))
            },
        );
        bar.finish_and_clear();
        result?;
        if score.games < self.games.get() {
            console.note(&format!("interrupted after {}", count(score.games, "game")));
            console.raise_status(ExitStatus::Interrupted);
        }
        let seconds: Vec<f64> = (0..commands.len())
            .map(|engine| seconds_a_move(&sets, engine))
            .collect();
        console.print(score.text(&referee.names, &seconds))
    }

    /// `record` has the tags of the table.
    fn terms<'a>(
        &self,
        record: &Record,
        interrupted: &'a AtomicBool,
    ) -> Result<MatchTerms<'a>, Failure> {
        let (go, usual_timeout) = match (self.nodes, self.movetime.unwrap_or(MOVE_TIME)) {
            (Some(nodes), _) => (format!("go nodes {nodes}"), TIMEOUT_FOR_NODES),
            (None, time) if self.timeout.is_some_and(|timeout| timeout <= time) => {
                let message = format!("`--timeout` must be longer than the {time} ms of a move");
                return Err(Failure::new(message));
            }
            (None, time) => (
                format!("go movetime {time}"),
                time.saturating_add(TIME_MARGIN),
            ),
        };
        Ok(MatchTerms {
            options: Referee::option_commands(record),
            go,
            timeout: Duration::from_millis(self.timeout.unwrap_or(usual_timeout)),
            interrupted,
        })
    }

    /// Each engine's program and arguments.
    fn commands(&self, sides: usize) -> Result<Vec<Vec<String>>, Failure> {
        if self.engines.len() < 2 {
            let help = "to play an engine against itself, give it twice";
            return Err(Failure::with_help(
                "a match needs two engines or more",
                help,
            ));
        } else if self.engines.len() > sides {
            let (engines, sides) = (self.engines.len(), count(sides, "side"));
            return Err(Failure::new(format!(
                "there are {engines} engines, but the table has {sides}"
            )));
        }
        let words = |command: &String| {
            let words = shlex::split(command).filter(|words| !words.is_empty());
            words.ok_or_else(|| {
                Failure::with_help(
                    format!("{} is no command", quoted(command)),
                    "name a program, and close every quotation mark",
                )
            })
        };
        self.engines.iter().map(words).collect()
    }

    fn start_engines(&self, commands: &[Vec<String>]) -> Result<Vec<EngineProcess>, Failure> {
        let start = |words: &Vec<String>| {
            EngineProcess::start(words).map_err(|error| {
                let message = format!("cannot start {}: {}", quoted(&words[0]), os_message(&error));
                Failure::with_help(
                    message,
                    "a program that is not on the PATH needs its folder, as in `./bot`",
                )
            })
        };
        commands.iter().map(start).collect()
    }

    /// What each engine calls itself, or else its command. Those that are alike get numbers.
    fn names(
        &self,
        contestants: &mut [Contestant<'_>],
        processes: Vec<EngineProcess>,
    ) -> Vec<String> {
        let name = |((contestant, process), command): ((&mut Contestant<'_>, _), &String)| {
            let name = contestant
                .introduce(process)
                .filter(|name| !name.is_empty());
            shorten(&clean(name.as_ref().unwrap_or(command)), MAX_NAME_CHARS)
        };
        let names: Vec<String> = contestants
            .iter_mut()
            .zip(processes)
            .zip(&self.engines)
            .map(name)
            .collect();
        let distinct = |(number, name): (usize, &String)| match names
            .iter()
            .filter(|other| *other == name)
            .count()
        {
            1 => name.clone(),
            _ => format!("{name} #{number}"),
        };
        (1..).zip(&names).map(distinct).collect()
    }

    fn referee<'a>(
        &self,
        table: NewGameSettings<'a>,
        names: Vec<String>,
        colours: usize,
    ) -> Referee<'a> {
        Referee {
            table,
            names,
            seed: self.seed,
            opening_rounds: self.opening_rounds,
            max_turns: self.max_turns.unwrap_or(TURNS_PER_COLOUR * colours),
        }
    }
}

fn seconds_a_move(sets: &[Vec<Contestant<'_>>], engine: usize) -> f64 {
    let time: Duration = sets.iter().map(|set| set[engine].thinking_time).sum();
    let moves: u32 = sets.iter().map(|set| set[engine].moves).sum();
    time.as_secs_f64() / f64::from(moves.max(1))
}

/// It stays hidden unless standard error is a terminal.
fn progress_bar(games: usize) -> ProgressBar {
    let bar = ProgressBar::new(games as u64);
    if let Ok(style) = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left") {
        bar.set_style(style);
    }
    bar.tick();
    bar
}
