//! Playing one game of a match.

use crate::bots::ugi::{BadLine, GameInPlay, OPTIONS, position_command, turn_word};
use crate::ccn::record::Record;
use crate::ccn::record::values::{self, ResultClaim};
use crate::game::analysis::{Analyser, Effort};
use crate::game::play::{Game, Move, Side};
use crate::text::{count, join, ordinal, quoted};
use crate::write::UsageError;
use crate::write::actions::end_game::UnfinishedGame;
use crate::write::actions::new_game::NewGameSettings;
use fastrand::Rng;

pub(crate) struct Referee<'a> {
    pub table: NewGameSettings<'a>,
    /// One for each engine.
    pub names: Vec<String>,
    pub seed: u64,
    /// How many turns of each player are drawn by lot.
    pub opening_rounds: usize,
    pub max_turns: usize,
}

/// Why an engine gave no answer.
pub(crate) enum EngineFault {
    /// It loses the game. The words follow its name.
    Forfeit(String),
    /// The match is being stopped.
    Interrupted,
}

pub(crate) struct FinishedGame {
    /// From 1.
    pub number: usize,
    pub record: Record,
    pub game: Game,
    /// Each side with the index of its engine, in turn order.
    pub engines: Vec<(Side, usize)>,
    /// The engine that forfeited, and why.
    pub forfeit: Option<(usize, String)>,
    pub is_adjudicated: bool,
}

impl Referee<'_> {
    /// The `setoption` commands that describe a record's table.
    pub(crate) fn option_commands(record: &Record) -> Vec<String> {
        let command = |key| {
            let tag = record.tags.get(key)?;
            Some(format!(
                "setoption name {} value {}",
                tag.name(),
                tag.canonical()?
            ))
        };
        OPTIONS.into_iter().filter_map(command).collect()
    }

    /// Plays the game with this index. None if it was interrupted.
    ///
    /// `ask` gets an engine's index and a `position` command, and gives the word after `bestmove`.
    /// Each opening is played once for each engine, with the engines moved on by a seat.
    pub(crate) fn play(
        &self,
        index: usize,
        mut ask: impl FnMut(usize, &str) -> Result<String, EngineFault>,
    ) -> Result<Option<FinishedGame>, UsageError> {
        let opening = (index / self.names.len()) as u64;
        let mut random = Rng::with_seed(Rng::with_seed(self.seed).u64(..).wrapping_add(opening));
        let (mut record, start) = self.table.create(&mut random)?;
        let seated = |(seat, side)| (side, (seat + index) % self.names.len());
        let engines: Vec<(Side, usize)> = start
            .sides_in_turn_order()
            .into_iter()
            .enumerate()
            .map(seated)
            .collect();
        record.set_tag("Game", &(index + 1).to_string())?;
        for &(side, engine) in &engines {
            for colour in start.side_colours(side) {
                record.set_tag(colour.name(), &self.names[engine])?;
            }
        }

        let mut command = position_command(&start);
        let opening_turns = self.opening_rounds.saturating_mul(start.players().count());
        let mut position = GameInPlay::new(start);
        let mut forfeit = None;
        while let Some(due) = position
            .game
            .due()
            .filter(|_| position.game.turns() < self.max_turns)
        {
            let (side, turns) = (position.game.side_of_player(due), position.game.turns());
            let engine = engines
                .iter()
                .find(|seat| seat.0 == side)
                .map_or(0, |seat| seat.1);
            let word = match turns < opening_turns {
                true => Ok(turn_word(
                    random_advance(&position.game, &mut random).as_ref(),
                )),
                false => ask(engine, &command),
            };
            let played = word.and_then(|word| {
                let illegal =
                    |BadLine(why)| EngineFault::Forfeit(format!("played {}: {why}", quoted(&word)));
                position.play_word(&word).map_err(illegal)
            });
            let mv = match played {
                Ok(mv) => mv,
                Err(EngineFault::Interrupted) => return Ok(None),
                Err(EngineFault::Forfeit(cause)) => {
                    let cause = format!("{} {cause}", self.names[engine]);
                    let own = engines
                        .iter()
                        .filter(|seat| seat.1 == engine && seat.0 != side);
                    let sides = [side].into_iter().chain(own.map(|seat| seat.0));
                    resign_all(&mut record, position.game.clone(), sides)?;
                    record.set_comment(turns + 1, &format!("forfeit: {cause}"))?;
                    forfeit = Some((engine, cause));
                    break;
                }
            };
            match &mv {
                Some(mv) => record.push_move(mv)?,
                None => record.push("pass")?,
            }
            if turns + 1 == opening_turns {
                record.set_comment(turns + 1, "end of the random opening")?;
            }
            command.extend([
                if turns == 0 { " moves " } else { " " },
                &turn_word(mv.as_ref()),
            ]);
        }

        let game_of = |record: &Record| {
            record
                .replay()
                .game()
                .cloned()
                .unwrap_or_else(|| position.game.clone())
        };
        let is_adjudicated = !game_of(&record).is_over();
        if is_adjudicated {
            record = adjudicate(record)?;
        }
        let game = game_of(&record);
        if !is_adjudicated {
            record.set_tag("Result", &result_value(&game))?;
        }
        Ok(Some(FinishedGame {
            number: index + 1,
            record,
            game,
            engines,
            forfeit,
            is_adjudicated,
        }))
    }
}

/// Adds a resignation for each of these sides that still plays. `game` is the record's.
fn resign_all(
    record: &mut Record,
    mut game: Game,
    sides: impl Iterator<Item = Side>,
) -> Result<(), UsageError> {
    for side in sides {
        let player = game.members(side).find(|&player| game.is_playing(player));
        if let Some(colour) = player.map(|player| game.colour_of(player))
            && game.resign(colour).is_ok()
        {
            record.push(&format!("{}: resign", colour.letter()))?;
        }
    }
    Ok(())
}

/// The value of `Result` for a game that is over.
fn result_value(game: &Game) -> String {
    let places = game.places();
    match places.len() > 1 && places.iter().all(|place| place.rank() == 1) {
        true => "draw".to_owned(),
        false => join(
            places
                .iter()
                .map(|place| values::write_group(place.colours())),
            " ",
        ),
    }
}

/// A move towards home if there is one, and else any.
fn random_advance(game: &Game, random: &mut Rng) -> Option<Move> {
    let (forward, others): (Vec<Move>, _) = game
        .legal_moves()
        .into_iter()
        .partition(|mv| game.progress_of(mv) > 0);
    random.choice(forward).or_else(|| random.choice(others))
}

/// Gives the open places by moves to go, as `end --adjudicate` does. If nobody is ahead, they are shared.
fn adjudicate(record: Record) -> Result<Record, UsageError> {
    let Some(unfinished) = UnfinishedGame::new(record.clone())? else {
        return Ok(record);
    };
    let by_count =
        unfinished.adjudicate(|game| Analyser::new(game, Effort::Quick, 1).race(game).sides);
    let claim = by_count.map_or(ResultClaim::Draw, |(claim, _)| claim);
    let declared = unfinished.declare(&claim, Some("adjudicated"));
    declared.or_else(|_| unfinished.declare(&ResultClaim::Open, None))
}

impl FinishedGame {
    /// A side's place. One that has none shares the last.
    fn rank(&self, side: Side) -> usize {
        self.game
            .place_of(side)
            .map_or_else(|| self.game.best_free_rank(), |place| place.rank())
    }

    /// The places of one engine's sides, or of all the others'. After its forfeit, an engine has the last.
    pub(super) fn ranks(&self, is_wanted: impl Fn(usize) -> bool) -> Vec<usize> {
        let rank = |&(side, engine): &(Side, usize)| match self.forfeit {
            Some((offender, _)) if offender == engine => usize::MAX,
            _ => self.rank(side),
        };
        self.engines
            .iter()
            .filter(|seat| is_wanted(seat.1))
            .map(rank)
            .collect()
    }

    /// One line, with the sides in the order of their places.
    pub(crate) fn summary(&self, names: &[String]) -> String {
        let mut seats = self.engines.clone();
        seats.sort_by_key(|&(side, _)| self.rank(side));
        let seat = |&(side, engine): &(Side, usize)| {
            let colours = join(self.game.side_colours(side), "+");
            format!(
                "{} {} as {colours}",
                ordinal(self.rank(side)),
                names[engine]
            )
        };
        let how = if self.is_adjudicated {
            "adjudicated after "
        } else {
            ""
        };
        let forfeit = self.forfeit.iter().map(|(_, cause)| format!("; {cause}"));
        let (places, turns) = (
            join(seats.iter().map(seat), ", "),
            count(self.game.turns(), "turn"),
        );
        format!(
            "game {}: {places}; {how}{turns}{}",
            self.number,
            String::from_iter(forfeit)
        )
    }
}
