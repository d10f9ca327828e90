//! The options and the position that an engine has been given, and the queries about them.

use super::{BadLine, split_word, turn_word};
use crate::api;
use crate::ccn::record::{Record, Tag, TagKey, values};
use crate::game::analysis::{FarthestAdvance, Level};
use crate::game::board::{Colour, Coords};
use crate::game::play::{Game, Move, Side};
use crate::game::rules::{GameKind, Ruleset};
use crate::text::{join, list, quoted};
use crate::write::format::board_letters;

/// The tags that are options too.
pub(crate) const OPTIONS: [TagKey; 4] = [TagKey::Rules, TagKey::Seats, TagKey::Sets, TagKey::Teams];

/// The option that weakens the engine. At 0 it does not.
const LEVEL: &str = "Level";

/// How UCI and its relatives write an empty value.
const EMPTY: &str = "<empty>";

#[derive(Default)]
pub(crate) struct TableState {
    /// Its tags are the options.
    options: Record,
    pub level: Option<Level>,
    /// None for the opening, which is set up when it is needed, since options may not fit until all are set.
    position: Option<GameInPlay>,
}

/// A game, and the hashes of its earlier positions.
#[derive(Clone)]
pub(crate) struct GameInPlay {
    pub game: Game,
    pub earlier: Vec<u64>,
    pub advance: FarthestAdvance,
}

impl GameInPlay {
    pub(crate) fn new(game: Game) -> Self {
        Self {
            game,
            earlier: Vec::new(),
            advance: FarthestAdvance::default(),
        }
    }

    /// Plays a path or `pass`, and gives the move.
    pub(crate) fn play_word(&mut self, word: &str) -> Result<Option<Move>, BadLine> {
        let before = self.game.position_hash();
        self.advance.add(&self.game);
        let mv = (word != "pass")
            .then(|| self.game.parse_move(word))
            .transpose()?;
        match &mv {
            Some(mv) => self.game.play(mv)?,
            None => self.game.pass()?,
        }
        self.earlier.push(before);
        Ok(mv)
    }

    /// The sides as the protocol numbers them: in turn order, from that of the first seat.
    fn numbered_sides(&self) -> Vec<Side> {
        let game = &self.game;
        let first = game.player_of(game.seating().seats[0].colour);
        let players: Vec<_> = game.players().collect();
        let (before, after) = players.split_at(first.map_or(0, |player| player.index()));
        let mut sides = Vec::new();
        for side in after
            .iter()
            .chain(before)
            .map(|&player| game.side_of_player(player))
        {
            sides.extend((!sides.contains(&side)).then_some(side));
        }
        sides
    }

    /// The number of the side to move, from 1.
    pub(crate) fn side_to_move(&self) -> Option<usize> {
        self.number_of(self.game.side_of_player(self.game.due()?))
    }

    fn number_of(&self, side: Side) -> Option<usize> {
        Some(
            1 + self
                .numbered_sides()
                .iter()
                .position(|&each| each == side)?,
        )
    }

    /// The answer to `query`.
    pub(crate) fn answer(&self, question: &str) -> Result<String, BadLine> {
        let game = &self.game;
        let asked_side = || {
            question
                .strip_prefix('p')?
                .strip_suffix("turn")?
                .parse::<usize>()
                .ok()
        };
        Ok(match question {
            "gameover" => game.is_over().to_string(),
            "result" => {
                let winners: Vec<_> = game
                    .places()
                    .iter()
                    .filter(|place| place.rank() == 1)
                    .collect();
                match winners[..] {
                    _ if !game.is_over() => "none".to_owned(),
                    [only] if let Some(number) = self.number_of(only.side) => {
                        format!("p{number}win")
                    }
                    _ => "draw".to_owned(),
                }
            }
            "moves" => {
                let moves = game.legal_moves();
                let pass = game.clone().pass().is_ok().then_some(None);
                join(moves.iter().map(Some).chain(pass).map(turn_word), " ")
            }
            _ if let Some(side) = asked_side() => (self.side_to_move() == Some(side)).to_string(),
            _ => {
                let known = "`gameover`, `p1turn`, `result` or `moves`";
                return Err(BadLine(format!(
                    "{} is no query; ask {known}",
                    quoted(question)
                )));
            }
        })
    }
}

impl TableState {
    pub(crate) fn with_level(level: Option<Level>) -> Self {
        Self {
            level,
            ..Self::default()
        }
    }

    /// The lines that declare the options.
    pub(crate) fn option_lines(&self) -> impl Iterator<Item = String> + use<> {
        let now = self.level.map_or("0".to_owned(), |level| level.to_string());
        let most = Level::BEST;
        let level = format!("option name {LEVEL} type spin default {now} min 0 max {most}");
        let tags = OPTIONS.into_iter().map(|key| {
            let default = if key == TagKey::Rules {
                "standard"
            } else {
                EMPTY
            };
            format!("option name {} type string default {default}", key.name())
        });
        tags.chain([level])
    }

    /// Carries out `setoption`, given what follows that word. A new table has its opening as the position.
    pub(crate) fn set_option(&mut self, arguments: &str) -> Result<(), BadLine> {
        let (keyword, rest) = split_word(arguments);
        let (name, rest) = split_word(rest);
        let ("name", ("value" | "", value)) = (keyword, split_word(rest)) else {
            return Err(BadLine(
                "write `setoption name NAME value VALUE`".to_owned(),
            ));
        };
        if name.eq_ignore_ascii_case(LEVEL) {
            let level = (!matches!(value, "" | EMPTY | "0")).then(|| value.parse());
            let bad = |why| BadLine(format!("{why}, or 0 for none"));
            self.level = level.transpose().map_err(bad)?;
            return Ok(());
        } else if !OPTIONS.contains(&TagKey::of(name)) {
            let known = list(OPTIONS.map(TagKey::name).into_iter().chain([LEVEL]), "and");
            return Err(BadLine(format!(
                "{} is no option; there are {known}",
                quoted(name)
            )));
        }
        match value {
            "" | EMPTY => drop(self.options.remove_tag(name)),
            _ => self.options.set_tag(name, value)?,
        }
        self.go_to_opening();
        Ok(())
    }

    pub(crate) fn go_to_opening(&mut self) {
        self.position = None;
    }

    /// Carries out `position`, given what follows that word. After an error the position is as it was.
    pub(crate) fn set_position(&mut self, arguments: &str) -> Result<(), BadLine> {
        let words: Vec<&str> = arguments.split_whitespace().collect();
        let (start, moves) = match words[..] {
            ["startpos", ref rest @ ..] => (None, rest),
            ["fen", board, colour, ref rest @ ..] => (Some((board, colour)), rest),
            _ => (None, &["?"][..]),
        };
        let ([] | ["moves", ..]) = moves else {
            let forms = "`position startpos` or `position fen BOARD COLOUR`, and then `moves ...`";
            return Err(BadLine(format!("write {forms}")));
        };
        let mut position = GameInPlay::new(self.start(start)?);
        for (number, word) in moves.iter().enumerate().skip(1) {
            let in_move = |BadLine(why)| BadLine(format!("move {number}, {}: {why}", quoted(word)));
            position.play_word(word).map_err(in_move)?;
        }
        self.position = Some(position);
        Ok(())
    }

    pub(crate) fn position(&mut self) -> Result<&GameInPlay, BadLine> {
        let position = match self.position.take() {
            Some(position) => position,
            None => GameInPlay::new(self.start(None)?),
        };
        Ok(self.position.insert(position))
    }

    /// The game that starts at the opening, or with these letters on the board and this colour to move.
    fn start(&self, fen: Option<(&str, &str)>) -> Result<Game, BadLine> {
        let tags = &self.options.tags;
        let rules = tags
            .get(TagKey::Rules)
            .map_or(Ok(Ruleset::default()), Tag::ruleset)?;
        if fen.is_none() && rules.game() == GameKind::Chaos {
            return Err(BadLine(
                "Order Out of Chaos has no opening; send `position fen BOARD COLOUR`".to_owned(),
            ));
        }
        let mut all: Vec<Tag> = tags.iter().cloned().collect();
        let names_colours = tags.iter().any(|tag| tag.key != TagKey::Rules);
        if !names_colours && (fen.is_none() || rules.game() == GameKind::Capture) {
            let seats = values::write_seats(&api::usual_seats(&rules, 2)?);
            all.push(Tag::new(TagKey::Seats, seats));
        }
        if let Some((letters, first)) = fen {
            all.push(Tag::new(TagKey::Position, position_value(letters, &rules)?));
            all.push(Tag::new(TagKey::First, first.parse::<Colour>()?.name()));
        }
        Ok(api::set_up(rules, all)?)
    }
}

/// The value of a `Position` tag for a letter or a `.` in each hole.
fn position_value(letters: &str, rules: &Ruleset) -> Result<String, BadLine> {
    let (found, holes) = (letters.chars().count(), rules.board().hole_count());
    if found != usize::from(holes) {
        return Err(BadLine(format!(
            "the board has {found} characters, and needs one for each of {holes} holes"
        )));
    }
    let mut pieces = Vec::new();
    for (hole, letter) in rules.board().holes().zip(letters.chars()) {
        match letter {
            '.' => {}
            'X' => pieces.push((hole, None)),
            _ => pieces.push((hole, Some(letter.to_string().parse()?))),
        }
    }
    if pieces.is_empty() {
        return Err(BadLine("the board has no piece".to_owned()));
    }
    Ok(values::write_pieces(pieces, Coords::Grid))
}

/// The `position` command for a game that has had no turn. Moves may be added after ` moves`.
pub(crate) fn position_command(start: &Game) -> String {
    let first = start.first_mover();
    match start.has_usual_start() && first == start.seating().seats[0].colour {
        true => "position startpos".to_owned(),
        false => format!("position fen {} {}", board_letters(start), first.letter()),
    }
}
