//! What each line that a player enters does, and the answer to it.

use super::game_file::{GameChange, GameFile, typed_path, unused_name};
use super::task::{TaskKind, TaskResult};
use super::words::{self, Word};
use crate::ccn::diagnostic::{Code, Diagnostic};
use crate::ccn::notation;
use crate::cli::console::{Console, ExitStatus, Failure};
use crate::game::board::{Colour, Hole, HoleName};
use crate::text::{clean, quoted};
use crate::write::UsageError;
use crate::write::actions::legal_moves::movable_piece;
use crate::write::actions::live_game::{AddedTurns, LiveGame, TurnError};
use crate::write::live_text;
use crate::write::render::{self, Scene};
use crate::write::report::standing;

/// The computer stops after so many turns in a row for each colour, since a blocked game has no end.
const MAX_TURNS_ALONE: usize = 200;

/// Each text is whole lines.
pub(super) enum Reply {
    Text(String),
    /// With the holes that it is about.
    Refusal(String, Vec<Hole>),
    /// With the path of the move.
    Hint(String, Vec<Hole>),
    /// Too long or too wide to stand beside the board.
    Page(String),
    /// The reply follows from this search, through [`Dialogue::receive`].
    Task(TaskKind),
}

#[derive(PartialEq, Eq)]
enum Stage {
    Playing,
    /// The player has been asked whether to save under this name.
    Quitting(String),
    Closed,
}

pub(super) struct Dialogue {
    pub live: LiveGame,
    file: Option<GameFile>,
    is_saved: bool,
    /// The colour that `--side` keeps at the bottom.
    side: Option<Colour>,
    stage: Stage,
    /// How many turns in a row the computer has taken.
    turns_alone: usize,
}

impl From<UsageError> for Reply {
    fn from(UsageError { message, help }: UsageError) -> Self {
        Self::Refusal(
            live_text::report("error", &message, help.as_deref()),
            Vec::new(),
        )
    }
}

impl From<Diagnostic> for Reply {
    fn from(error: Diagnostic) -> Self {
        Self::Refusal(live_text::diagnostic(&error), error.holes().to_vec())
    }
}

impl Dialogue {
    pub(super) fn new(live: LiveGame, file: Option<GameFile>, side: Option<Colour>) -> Self {
        Self {
            live,
            file,
            is_saved: true,
            side,
            stage: Stage::Playing,
            turns_alone: 0,
        }
    }

    pub(super) fn greeting(&self) -> String {
        live_text::greeting(&self.live) + &live_text::prospect(&self.live)
    }

    /// The board with the last move, turned to the player.
    pub(super) fn scene(&self) -> Scene<'_> {
        let side = self.side.or_else(|| self.live.person());
        let rotation = side.and_then(|colour| render::rotation_for(self.live.game(), colour));
        let frame = self.live.last_frame();
        Scene::of_frame(frame, self.live.coords(), rotation.unwrap_or(0))
    }

    pub(super) fn is_closed(&self) -> bool {
        self.stage == Stage::Closed
    }

    pub(super) fn is_asking_to_save(&self) -> bool {
        matches!(self.stage, Stage::Quitting(_))
    }

    pub(super) fn waits_for_computer(&self) -> bool {
        self.stage == Stage::Playing && self.live.is_computers_turn() && !self.has_given_up()
    }

    /// Whether a person will have another turn.
    pub(super) fn has_person_in_play(&self) -> bool {
        let game = self.live.game();
        let mut playing = game.playing().map(|player| game.colour_of(player));
        playing.any(|colour| !self.live.computer.plays(colour))
    }

    fn has_given_up(&self) -> bool {
        self.turns_alone >= MAX_TURNS_ALONE * self.live.game().colours().count()
    }

    pub(super) fn answer(&mut self, line: &str) -> Reply {
        let line = line.trim();
        if let Stage::Quitting(name) = std::mem::replace(&mut self.stage, Stage::Playing) {
            return self.answer_offer_to_save(line, name);
        }
        let game = self.live.game();
        let Some((word, rest)) = Word::parse(line) else {
            return match HoleName::parse(line.trim_end_matches('-')) {
                _ if line.is_empty() => Reply::Text(String::new()),
                _ if game.is_over() => game_is_over(),
                Some(name) => self.targets_of(&name.to_string()),
                None => self.take_turn(line),
            };
        };
        let person = self.live.person();
        match word {
            Word::Hint | Word::Moves | Word::Pass | Word::Resign if game.is_over() => {
                game_is_over()
            }
            Word::Hint => Reply::Task(TaskKind::Hint),
            Word::Moves => Reply::Page(live_text::all_targets(&self.live)),
            Word::Pass => self.take_turn("pass"),
            Word::Resign => match person {
                Some(colour) => self.take_turn(&format!("{}: resign", colour.letter())),
                None => UsageError::new("the computer plays every colour").into(),
            },
            Word::Undo => self.retrace(GameChange::Undo),
            Word::Redo => self.retrace(GameChange::Redo),
            Word::Board => Reply::Page(live_text::board(&self.scene())),
            Word::Holes => Reply::Page(render::diagram(&self.scene(), true, false)),
            Word::Review if game.is_capture() => {
                UsageError::new("Capture is no race, so it has no review").into()
            }
            Word::Review => Reply::Task(TaskKind::Review),
            Word::Save => self.save_as(rest),
            Word::Help => Reply::Page(live_text::help(&self.live, &words::table())),
            Word::Quit if self.is_saved => {
                self.stage = Stage::Closed;
                Reply::Text(String::new())
            }
            Word::Quit => Reply::Text(self.offer_to_save(unused_name())),
        }
    }

    /// Takes what a search has found for the game as it now stands.
    pub(super) fn receive(&mut self, result: TaskResult) -> Reply {
        match result {
            TaskResult::ComputerMove(mv) => {
                self.turns_alone += 1;
                let added = self.live.play_for_computer(&self.live.spell(mv.as_ref()));
                added.map_or_else(Reply::from, |added| self.announce(&added))
            }
            TaskResult::Hint(mv) => {
                let text = format!("hint: {}\n", self.live.spell(mv.as_ref()));
                Reply::Hint(text, mv.map_or_else(Vec::new, |mv| mv.path().to_vec()))
            }
            TaskResult::Review(text) => Reply::Page(text),
        }
    }

    fn targets_of(&self, name: &str) -> Reply {
        match movable_piece(self.live.game(), self.live.coords(), name) {
            Ok(piece) => Reply::Text(live_text::targets(&self.live, piece)),
            Err(error) => error.into(),
        }
    }

    fn take_turn(&mut self, line: &str) -> Reply {
        match self.live.play_for_person(line) {
            Ok(added) => {
                self.turns_alone = 0;
                self.announce(&added)
            }
            Err(TurnError::Illegal(error))
                if error.is(Code::BrokenMove) && !line.contains(char::is_numeric) =>
            {
                let message = format!("{} is no move, and no word that `play` knows", quoted(line));
                UsageError::with_help(message, words::advice(line)).into()
            }
            Err(TurnError::Illegal(error)) => error.into(),
            Err(TurnError::ForComputer(colour)) => {
                UsageError::new(format!("the computer plays {colour}")).into()
            }
        }
    }

    fn announce(&mut self, added: &AddedTurns) -> Reply {
        let turns = added.turns.iter().map(|turn| format!("{turn}\n"));
        let remarks = added.remarks.iter().map(live_text::diagnostic);
        let notes = added
            .notes
            .iter()
            .map(|note| live_text::report("note", note, None));
        let text: String = turns.chain(notes).chain(remarks).collect();
        Reply::Text(text + &self.after_change(GameChange::Turn))
    }

    /// `undo` or `redo`.
    fn retrace(&mut self, change: GameChange) -> Reply {
        let (verb, items) = match change {
            GameChange::Undo => ("took back", self.live.undo()),
            _ => ("put back", self.live.redo()),
        };
        let line = |item: &String| format!("{verb} {}\n", clean(item));
        items.map_or_else(Reply::from, |items| {
            self.turns_alone = 0;
            Reply::Text(items.iter().map(line).collect::<String>() + &self.after_change(change))
        })
    }

    /// Saves the game, and says what the player must know next.
    fn after_change(&mut self, change: GameChange) -> String {
        let mut text = live_text::prospect(&self.live);
        if self.has_given_up() && self.live.is_computers_turn() {
            text += "The computer stops, as the game seems to have no end. \
                     `sternhalma end --adjudicate` settles a saved one.\n";
        }
        self.is_saved = false;
        if let Some(file) = &mut self.file {
            let record = self.live.record();
            let (saved, notes) = Console::capture(|console| file.save(record, change, console));
            self.is_saved = saved.is_some();
            text += &notes;
            if !self.is_saved {
                text += "This turn is not saved. `save NAME` keeps the game in another file.\n";
            }
        }
        text
    }

    /// Goes on in a new file, whose name may be left open.
    fn save_as(&mut self, name: &str) -> Reply {
        let is_done = self.is_saved && self.file.is_some() && name.is_empty();
        if !is_done {
            let name = if name.is_empty() {
                &unused_name()
            } else {
                name
            };
            let create = |_: &mut _| GameFile::create(&typed_path(name), self.live.record());
            match Console::capture(create) {
                (None, error) => return Reply::Refusal(error, Vec::new()),
                (file, _) => (self.file, self.is_saved) = (file, true),
            }
        }
        let name = self.file.as_ref().map(GameFile::name).unwrap_or_default();
        Reply::Text(format!(
            "saved in {}, as each later turn will be\n",
            clean(&name)
        ))
    }

    fn offer_to_save(&mut self, name: String) -> String {
        let question =
            format!("Save the game as {name}? Type yes, no, or a name such as mine.ccn.\n");
        self.stage = Stage::Quitting(name);
        question
    }

    fn answer_offer_to_save(&mut self, line: &str, name: String) -> Reply {
        let chosen = match line.to_lowercase().as_str() {
            "" => return Reply::Text("The game goes on.\n".to_owned()),
            "y" | "yes" => Some(name.as_str()),
            "n" | "no" | "quit" => None,
            // Without the dot, a stray move or a slip would become a file.
            _ if line.contains('.') => Some(line),
            _ => return Reply::Text(self.offer_to_save(name)),
        };
        if let Some(Reply::Refusal(error, _)) = chosen.map(|name| self.save_as(name)) {
            return Reply::Text(error + &self.offer_to_save(name));
        }
        self.stage = Stage::Closed;
        Reply::Text(String::new())
    }

    /// What to leave in the terminal after the full screen: the board, and the record if a signal would lose it.
    pub(super) fn parting_text(&self, colour: bool) -> String {
        let record = self.live.record();
        let standing = standing::headline_and_places(self.live.game(), &record.tags);
        let text = format!("{}\n{standing}", self.scene().text(colour));
        match self.is_saved || self.is_closed() {
            true => text,
            false => format!("{text}\n{}", notation::write(record)),
        }
    }

    /// Says where the game is kept. The run fails if its file lacks a turn.
    pub(super) fn close(&self, console: &mut Console) -> Result<(), Failure> {
        match &self.file {
            Some(file) if self.is_saved => {
                let next = match self.live.game().is_over() {
                    true => format!("to step through it, run: {}", file.command("view")),
                    false => format!("to go on, run: {}", file.command("play")),
                };
                console.print(clean(&format!("saved in {}; {next}", file.name())) + "\n")
            }
            _ if self.is_saved => Ok(()),
            file => {
                if file.is_some() {
                    console.raise_status(ExitStatus::Error);
                }
                console.print("The game was not saved.\n")
            }
        }
    }
}

fn game_is_over() -> Reply {
    UsageError::with_help(
        "the game is over",
        "`undo` goes back into it, and `quit` leaves",
    )
    .into()
}
