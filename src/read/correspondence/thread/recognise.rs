//! Tells a pasted thread from records that only have dates,
//! addresses or ruled lines in their prose.

use super::fragments::Parser;
use super::merge::Merger;
use super::order::Stack;
use super::posts::Order;
use crate::ccn::diagnostic::Source;
use crate::ccn::notation::{Context, Games};
use crate::ccn::record::{NoteKind, Overrides, Record};
use crate::read::correspondence::chat;
use crate::read::correspondence::message::paths::has_path;
use crate::read::correspondence::message::{Evidence, Message, Passage};

/// Whether pasted text, which may be cut short, is a thread or a
/// chat. Records are read from the top.
pub(crate) fn is_thread(text: &str, overrides: &Overrides) -> bool {
    if chat::is_chat(text) {
        return true;
    }
    let message = Message::pasted(text, None);
    let context = Context {
        coords: overrides.coords,
        ..Context::default()
    };
    let holds_game = |it: &&Passage| Games::new(&it.source, context).any(|game| game.holds_game());
    let mut marked = message.passages.iter().filter(|it| it.depth > 0);
    let quotes_game = !message.faults.is_empty() || marked.any(|it| holds_game(&it));
    let mut headed = message.passages.iter().filter(|it| it.behind > 0);
    if !quotes_game && !headed.any(|it| holds_game(&it)) {
        return false;
    }
    let source = Source::whole(text);
    let as_written = || Games::new(&source, context);
    // Marks and headings inside comments are no prose, and do not count. A bar is none either.
    let has_prose = |game: Record| {
        game.line
            .notes()
            .iter()
            .any(|it| it.kind == NoteKind::Prose)
    };
    let mut unmarked = message.passages.iter().filter(|it| it.depth == 0);
    let has_bars = quotes_game && text.lines().any(|line| line.starts_with('|'));
    if has_bars && unmarked.any(|it| has_path(&it.source.text)) {
        return true;
    }
    // A line that ends in a colon may also pass for the label of the turn below it.
    let is_sound = |game: Record| game.line.is_empty() || opens_as_usual(&game) == Some(true);
    if !as_written().any(has_prose) && (quotes_game || as_written().take(3).all(is_sound)) {
        return false;
    }
    let first_games = || {
        as_written()
            .filter(|it| !it.line.is_empty())
            .take(3)
            .collect()
    };
    quotes_game || has_several_writers(message, first_games(), overrides)
}

/// For a valid game, whether the colour that moves first by default does so.
fn opens_as_usual(record: &Record) -> Option<bool> {
    let outcome = record.replay();
    let game = outcome.game().filter(|_| outcome.is_valid())?;
    Some(game.pieces().filter_map(|piece| piece.1).min() == Some(game.first_mover()))
}

fn starts_game(game: &Record) -> bool {
    game.line.first().is_some_and(|turn| turn.round <= Some(1))
}

/// How many turns two games share from their first.
fn shared_turns(one: &Record, other: &Record) -> usize {
    let is_shared = |&index: &usize| one.line.ends_at(index) == other.line.ends_at(index);
    (0..one.line.len()).take_while(is_shared).count()
}

/// Whether the first games of a text are those of an archive, and
/// not one game told again and again.
fn is_archive(games: &[Record], evidence: Evidence) -> bool {
    let all_tagged = games.iter().all(|game| !game.tags.is_empty());
    let restates = |pair: &[Record]| {
        let shared = shared_turns(&pair[0], &pair[1]);
        let is_altered = evidence == Evidence::Words && (shared > 1 || !all_tagged);
        is_altered || shared == pair[0].line.len().min(pair[1].line.len())
    };
    // A thread grows from one telling to the next. Copies of one tagged game are records.
    let is_copy = |pair: &[Record]| {
        let turns = pair[0].line.len();
        turns == pair[1].line.len() && turns == shared_turns(&pair[0], &pair[1])
    };
    let is_plain = all_tagged && (evidence == Evidence::Rule || games.windows(2).all(is_copy));
    // A reply stands above the first message as a game with no tags would, but is short or illegal.
    let is_whole = |game: &Record| game.replay().turns() >= game.line.len().clamp(3, 4);
    let are_bare = games
        .iter()
        .all(|it| it.tags.is_empty() && it.line.len() > 1);
    games.len() > 1
        && (all_tagged || are_bare || is_whole(&games[0]))
        && games.iter().all(starts_game)
        && (is_plain || !games.windows(2).any(restates))
}

/// For a text with headings and no marked quotes. `games` are its first, read from the top.
fn has_several_writers(message: Message, games: Vec<Record>, overrides: &Overrides) -> bool {
    let headings = message.passages.iter().filter_map(|it| it.heading);
    let evidence = headings
        .map(|it| it.evidence)
        .max()
        .unwrap_or(Evidence::Rule);
    if is_archive(&games, evidence) {
        return false;
    }
    let messages = [message];
    let fragments = Parser::new(overrides).fragments(&messages[0]);
    let Some(layout) = Stack::of(&messages[0], &fragments) else {
        // One message under its heading, which is no part of the record.
        let is_bare =
            |it: &super::fragments::Fragment<'_>| it.passage.behind > 0 || !it.record.holds_game();
        return evidence == Evidence::Words && fragments.iter().all(is_bare);
    };
    let reads_as_one = games.len() == 1;
    if reads_as_one && opens_as_usual(&games[0]).is_some_and(|it| layout.has_only_remarks(it)) {
        return false;
    }
    let choice = layout.choose(&mut Merger::new(&messages, overrides));
    match choice.order {
        Order::NewestFirst => true,
        _ if choice.is_guess => true,
        _ if layout.has_tags_on_top() && reads_as_one => false,
        Order::OneText => !reads_as_one,
        // A log whose headings name its authors is read with them.
        Order::OldestFirst => {
            let is_legal = || games.iter().all(|game| game.replay().is_valid());
            layout.evidence >= Evidence::Address || !reads_as_one || !is_legal()
        }
    }
}
