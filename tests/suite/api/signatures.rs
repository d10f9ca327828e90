//! The types of the library's exports.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::process::ExitCode;
use std::{error, io};
use sternhalma::{
    Colour, Diagnostic, Effort, Engine, Game, Hole, Move, MoveList, MovesToGo, Outcome, Place,
    PlayedTurn, Reader, Record, Ruleset, SearchResult, Severity, Swap,
};

/// Programs rely on each of these. Add to them, but change and remove none.
#[test]
fn released_items_keep_their_types() {
    type Fallible<T> = Result<T, Diagnostic>;
    fn plain<T: Clone + Debug + Send + Sync + Unpin + 'static>() {}
    fn shown<T: Display>() {}
    fn key<T: Copy + Eq + Hash>() {}
    fn ordered<T: Ord>() {}
    fn equal<T: Eq>() {}
    fn defaulted<T: Default>() {}
    fn fails<T: error::Error>() {}
    fn reads<T: Iterator<Item = io::Result<Record>> + Debug + Send + Sync>() {}

    let _: [fn(); 30] = [
        plain::<Colour>,
        plain::<Diagnostic>,
        plain::<Game>,
        plain::<Hole>,
        plain::<Move>,
        plain::<Outcome>,
        plain::<Place>,
        plain::<PlayedTurn>,
        plain::<Record>,
        plain::<Ruleset>,
        plain::<Severity>,
        shown::<Colour>,
        shown::<Game>,
        shown::<Hole>,
        shown::<Move>,
        shown::<PlayedTurn>,
        shown::<Ruleset>,
        shown::<Severity>,
        key::<Colour>,
        key::<Hole>,
        key::<Ruleset>,
        key::<Severity>,
        ordered::<Colour>,
        ordered::<Hole>,
        equal::<Move>,
        equal::<Place>,
        defaulted::<Record>,
        defaulted::<Ruleset>,
        fails::<Diagnostic>,
        reads::<Reader<io::Empty>>,
    ];
    let _: fn() -> ExitCode = sternhalma::run_command_line;
    let _: fn(io::Empty) -> Reader<io::Empty> = Reader::new;
    let _: fn(Colour) -> char = Colour::letter;
    let _: fn(Hole) -> usize = Hole::index;
    let _: fn(&str) -> Fallible<Ruleset> = str::parse;
    let _: fn(&Ruleset, &str) -> Option<Hole> = Ruleset::hole;

    let _: fn(&Diagnostic) -> &'static str = Diagnostic::code;
    let _: fn(&Diagnostic) -> Severity = Diagnostic::severity;
    let _: fn(&Diagnostic) -> &str = Diagnostic::message;
    let _: fn(&Diagnostic) -> Option<&str> = Diagnostic::help;
    let _: [fn(&Diagnostic) -> Option<usize>; 3] =
        [Diagnostic::turn, Diagnostic::line, Diagnostic::column];

    let _: fn(Ruleset, usize) -> Fallible<Game> = Game::new;
    let _: fn(Ruleset, Vec<_>, Colour) -> Fallible<Game> = Game::from_position;
    let _: fn(&Game) -> &Ruleset = Game::rules;
    let _: fn(&Game) -> Option<Colour> = Game::to_move;
    let _: fn(&Game) -> bool = Game::is_over;
    let _: fn(&Game) -> u32 = Game::round;
    let _: fn(&Game) -> &[Place] = Game::places;
    let _: fn(&Game, Colour) -> usize = Game::taken;
    let _: fn(&Game) -> Vec<Move> = Game::legal_moves;
    let _: fn(&Game, &str) -> Fallible<Move> = Game::parse_move;
    let _: fn(&mut Game, &Move) -> Fallible<()> = Game::play;
    let _: fn(&mut Game) -> Fallible<()> = Game::pass;
    let _: fn(&mut Game, Colour) -> Fallible<()> = Game::resign;
    let _: fn(&Move) -> &[Hole] = Move::path;
    let _: [fn(&Place) -> usize; 2] = [Place::rank, Place::turn];
    let _: fn(&Place) -> &[Colour] = Place::colours;

    let _: fn(&Game) -> Record = Record::from_start;
    let _: fn(&mut Record, &str) -> Fallible<()> = Record::push;
    let _: for<'a> fn(&'a Record, &str) -> Option<&'a str> = Record::tag;
    let _: fn(&Record) -> Outcome = Record::replay;
    let _: fn(&Record, &Ruleset) -> Outcome = Record::replay_under;
    let _: [fn(&Record) -> Fallible<String>; 3] =
        [Record::to_ccn, Record::to_yaml, Record::to_json];
    let _: fn(&Record) -> Option<PlayedTurn> = |record| record.turns().next();
    let _: fn(&PlayedTurn) -> Colour = PlayedTurn::colour;
    let _: fn(&PlayedTurn) -> u32 = PlayedTurn::round;
    let _: fn(&PlayedTurn) -> Option<&Move> = PlayedTurn::as_move;
    let _: fn(&PlayedTurn) -> bool = PlayedTurn::is_resignation;
    let _: fn(&PlayedTurn) -> &Game = PlayedTurn::game;
    let _: fn(&Outcome) -> bool = Outcome::is_valid;
    let _: fn(&Outcome) -> usize = Outcome::turns;
    let _: fn(&Outcome) -> Option<&Game> = Outcome::game;
    let _: fn(&Outcome) -> &[Diagnostic] = Outcome::diagnostics;

    use Colour::{Black, Blue, Green, Orange, Purple, Red, White, Yellow};
    let colours = [Red, Orange, Yellow, Green, Blue, Purple, Black, White];
    assert_eq!(String::from_iter(colours.map(Colour::letter)), "ROYGBPKW");
    let severities = [Severity::Error, Severity::Warning, Severity::Note];
    assert_eq!(
        severities.map(|severity| severity.to_string()),
        ["error", "warning", "note"]
    );
}

/// The same for what a bot uses. The examples in the library's documentation hold the rest.
#[test]
fn items_for_bots_keep_their_types() {
    type Fallible<T> = Result<T, Diagnostic>;
    fn shared<T: Debug + Send + Sync + 'static>() {}

    let _: [fn(); 6] = [
        shared::<Effort>,
        shared::<Engine>,
        shared::<MoveList>,
        shared::<MovesToGo>,
        shared::<SearchResult>,
        shared::<Swap>,
    ];
    let _: fn(Hole) -> (u8, u8) = Hole::coordinates;
    let _: fn(Hole, Hole) -> u8 = Hole::distance;
    let _: fn(&Game, Hole) -> Option<Option<Colour>> = Game::piece_at;
    let _: fn(&Game) -> u64 = Game::position_hash;
    let _: fn(&Game) -> MoveList = Game::move_list;
    let _: fn(&mut Game, &Move) -> Fallible<()> = Game::take_back;
    let _: fn(&Move) -> &[Swap] = Move::swaps;
    let _: fn(&MoveList, usize) -> Option<Move> = MoveList::get;
    let _: fn(&mut Record, &Move) -> Fallible<()> = Record::push_move;
    let _: [fn(&Record, usize) -> Vec<Record>; 2] =
        [Record::alternatives, Record::conditional_lines];
    let _: fn(&mut Engine, &Game, Colour) -> Option<MovesToGo> = Engine::moves_to_go;
    let _: fn(&SearchResult) -> &[Move] = SearchResult::replies;
    let _: fn(&SearchResult) -> f64 = SearchResult::lead;
    let _: fn(&SearchResult) -> Option<i32> = SearchResult::turns_to_finish;
    let _: fn(&SearchResult) -> u32 = SearchResult::depth;
    let _: fn(&SearchResult) -> u64 = SearchResult::nodes;
}
