//! The list of commands in `--help`, grouped by task. clap itself has only one heading for them.

use anstyle::Style;

const COMMANDS: &str = "
Play now:
  play         Play in the terminal, against the computer or each other
  hint         Suggest a move, and draw it on the board

Check and study a game:
  check        Replay games; give the standing, or what is wrong [alias: validate]
  show         Draw the board, as text or as a picture [alias: render]
  view         Step through a game in the terminal
  diff         Compare outcomes under different rulesets
  analyse      Say who is ahead, and where a game was lost [alias: analyze]

Play by e-mail:
  new          Start a record
  move         Add a move or a reply's moves, and print a reply to send
  legal        List the legal moves
  undo         Take back turns, or a declared result
  end          Declare a draw, a winner or an abandoned game

Run a season, search an archive:
  list         List games with their players and standing
  stats        Add up wins, draws, losses and points [alias: standings]

Write a game out:
  convert      Write notation, YAML, JSON, or positions to train on
  fmt          Fill in seats, labels, rounds and landings
  publish      Make a page to answer on, a forum post, or a season's site

Write a bot:
  engine       Play for another program, over the Universal Game Interface
  match        Play engines against each other, and say which is stronger

Look up:
  rules        List the presets and rulings
  explain      Give the rule behind a diagnostic's code
  completions  Print a script that completes commands in a shell
  man          Write the man pages
  help         Print the help of a command

Options:";

/// The width of the column of command names in `COMMANDS`.
const NAME_WIDTH: usize = 11;

/// The template for the top-level help. clap strips the styles where there is no colour.
pub(super) fn template() -> String {
    let bold = Style::new().bold();
    let heading = bold.underline();
    let styled = |line: &str| match line.strip_prefix("  ") {
        Some(command) => {
            let (name, summary) = command.split_at(NAME_WIDTH);
            format!("  {bold}{name}{bold:#}{summary}\n")
        }
        None if line.is_empty() => "\n".to_owned(),
        None => format!("{heading}{line}{heading:#}\n"),
    };
    let commands: String = COMMANDS.lines().map(styled).collect();
    format!(
        "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n{commands}{{options}}{{after-help}}"
    )
}
