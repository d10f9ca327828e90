//! `sternhalma engine`.

mod inbox;

use crate::api::Engine;
use crate::bots::ugi::{
    BadLine, GameInPlay, GoLimits, TableState, info_line, split_word, turn_word,
};
use crate::cli::console::{Console, Failure};
use crate::cli::lines::{TOO_LONG, read_lines};
use crate::game::analysis::{Effort, Level};
use crate::text::{join, quoted};
use inbox::Inbox;
use std::cell::RefCell;
use std::time::Instant;

/// Play for another program, over the Universal Game Interface
///
/// It reads commands from standard input, a line each. spec/engine.md describes them.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  printf 'position startpos moves d6-e7\\ngo nodes 100000\\n' | sternhalma engine
  sternhalma match --engine 'sternhalma engine' --engine ./my-bot --movetime 100")]
pub(in crate::cli) struct EngineCommand {
    /// Play no better than `play` does at this level, until the option Level is set
    #[arg(long, value_name = "1..5")]
    level: Option<Level>,
}

impl EngineCommand {
    pub(super) fn run(&self, console: &mut Console) -> Result<(), Failure> {
        let lines = read_lines(std::io::stdin())
            .map_err(|error| Failure::cannot_read("standard input", &error))?;
        let mut inbox = Inbox::new(lines);
        let mut table = TableState::with_level(self.level);
        // Larger tables would take longer to build than a short move may last.
        let mut engine = Engine::new(Effort::Quick);
        while let Some(line) = inbox.next_line() {
            let silently = |done: Result<(), BadLine>| done.map(|()| None);
            let answer = match split_word(&line) {
                ("quit", _) => break,
                ("" | "stop", _) => Ok(None),
                (word @ ("ugi" | "isready" | "uginewgame"), rest) if !rest.is_empty() => Err(
                    BadLine(format!("`{word}` takes nothing after it on its line")),
                ),
                ("ugi", _) => Ok(Some(introduction(&table))),
                ("isready", _) => Ok(Some("readyok".to_owned())),
                ("uginewgame", _) => {
                    table.go_to_opening();
                    Ok(None)
                }
                ("setoption", rest) => silently(table.set_option(rest)),
                ("position", rest) => silently(table.set_position(rest)),
                ("query", question) => {
                    let answer = table
                        .position()
                        .and_then(|position| position.answer(question));
                    Ok(Some(or_none(answer, "response")))
                }
                ("go", rest) => {
                    let best = match read_go(&mut table, rest) {
                        Ok((position, limits)) => {
                            Ok(search(&mut engine, position, &limits, &mut inbox, console)?)
                        }
                        Err(bad) => Err(bad),
                    };
                    Ok(Some(or_none(best, "bestmove")))
                }
                (TOO_LONG, _) => Err(BadLine("a line may take 16 MiB".to_owned())),
                (word, _) => Err(BadLine(format!("{} is no command", quoted(word)))),
            };
            if let Some(text) = answer.unwrap_or_else(|bad| Some(bad.info_string())) {
                console.print_line_now(&text)?;
            }
        }
        Ok(())
    }
}

fn introduction(table: &TableState) -> String {
    let version = env!("CARGO_PKG_VERSION");
    let options = join(table.option_lines(), "\n");
    format!("id name sternhalma {version}\nid author the sternhalma developers\n{options}\nugiok")
}

/// The other program waits for a line that starts with `keyword`, so it gets one after an error too.
fn or_none(answer: Result<String, BadLine>, keyword: &str) -> String {
    match answer {
        Ok(answer) => format!("{keyword} {answer}").trim_end().to_owned(),
        Err(bad) => format!("{}\n{keyword} none", bad.info_string()),
    }
}

fn read_go<'a>(
    table: &'a mut TableState,
    arguments: &str,
) -> Result<(&'a GameInPlay, GoLimits), BadLine> {
    let level = table.level;
    let position = table.position()?;
    let side = position
        .side_to_move()
        .ok_or_else(|| BadLine("the game is over".to_owned()))?;
    Ok((position, GoLimits::parse(arguments, side, level)?))
}

/// Prints `info` lines, and gives the best turn.
fn search(
    engine: &mut Engine,
    position: &GameInPlay,
    limits: &GoLimits,
    inbox: &mut Inbox,
    console: &mut Console,
) -> Result<String, Failure> {
    let start = Instant::now();
    inbox.begin_search(
        limits.time.and_then(|time| start.checked_add(time)),
        limits.is_infinite(),
    );
    let players = position.game.playing().count();
    let console = RefCell::new(console);
    // A failure to print ends the search, and shows again at the last line.
    let say = |line: &str| console.borrow_mut().print_line_now(line);
    let is_unheard = std::cell::Cell::new(false);
    let found = engine
        .search(&position.game)
        .earlier_positions(&position.earlier)
        .nodes(limits.nodes.unwrap_or(u64::MAX))
        .depth(limits.depth.unwrap_or(u32::MAX))
        .level(
            limits
                .level
                .map(|level| level.for_turn(&position.game, &position.advance)),
        )
        .stop_when(|| is_unheard.get() || inbox.should_stop(|| drop(say("readyok"))))
        .on_depth(|so_far| {
            is_unheard.set(say(&info_line(so_far, players, start.elapsed())).is_err())
        })
        .run();
    say(&info_line(&found, players, start.elapsed()))?;
    inbox.wait_for_stop(|| drop(say("readyok")));
    Ok(turn_word(found.best_move()))
}
