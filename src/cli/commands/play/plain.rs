//! The game as a dialogue of lines.

use super::dialogue::{Dialogue, Reply};
use super::task::{Task, TaskKind, new_engine};
use crate::cli::console::{Console, Failure};
use crate::cli::lines::{TOO_LONG, read_lines};
use crate::write::report::standing;

/// No line is read while the computer is to move, so a script gives the same game each time.
pub(super) fn run(
    dialogue: &mut Dialogue,
    greeting: &str,
    console: &mut Console,
) -> Result<(), Failure> {
    let lines = read_lines(std::io::stdin())
        .map_err(|error| Failure::cannot_read("standard input", &error))?;
    let engine = new_engine();
    let mut announced = None;
    let mut reply = Reply::Text(greeting.to_owned());
    while !dialogue.is_closed() {
        match reply {
            Reply::Task(kind) => {
                let result = Task::new(kind, &dialogue.live).run(&engine, || false);
                reply = dialogue.receive(result);
                continue;
            }
            Reply::Text(text) if text.is_empty() => {}
            Reply::Text(text)
            | Reply::Page(text)
            | Reply::Refusal(text, _)
            | Reply::Hint(text, _) => {
                console.print_line_now(text.trim_end())?;
            }
        }
        if dialogue.waits_for_computer() {
            reply = Reply::Task(TaskKind::ComputerMove);
            continue;
        }
        let (game, tags) = (dialogue.live.game(), &dialogue.live.record().tags);
        if announced.replace(game.turns()) != Some(game.turns()) && !game.is_over() {
            console.print_line_now(standing::headline_and_places(game, tags).trim_end())?;
        }
        reply = match lines.recv() {
            Ok(line) if line == TOO_LONG => Reply::Text("error: a line may take 16 MiB".to_owned()),
            Ok(line) => dialogue.answer(&line),
            Err(_) => break,
        };
    }
    Ok(())
}
