//! Tells a pasted thread from records that only have dates, addresses or ruled lines as prose.

use super::Thread;
use super::fragments::{Fragment, FragmentParser};
use super::merge::ThreadMerger;
use super::order::HeadingLayout;
use super::posts::HeadingOrder;
use super::tags::are_titled_apart;
use crate::ccn::diagnostic::wording::thread::ThreadFault;
use crate::ccn::diagnostic::{Diagnostic, Source};
use crate::ccn::notation::{Games, ReadContext};
use crate::ccn::parsers::paths::has_path;
use crate::ccn::record::{Note, NoteKind, Record, TagOverrides, Tags};
use crate::read::correspondence::chat;
use crate::read::correspondence::message::{HeadingEvidence, Message, Passage};

/// Whether pasted text is a thread or a chat, rather than records to read from the top. `text` may
/// be only the start of the input.
pub(crate) fn is_thread(text: &str, overrides: &TagOverrides) -> bool {
    if chat::is_chat(text) {
        return true;
    }
    let message = Message::pasted(text, None);
    let context = ReadContext {
        coords: overrides.coords,
        ..ReadContext::default()
    };
    // A move in a sentence counts only in a text that names its writer, since a record may quote talk.
    let holds_game = |passage: &Passage| {
        (passage.author.is_known() && has_path(&passage.source.text))
            || Games::new(&passage.source, context).any(|game| game.holds_game())
    };
    let passages = || message.passages.iter();
    let mut marked = passages().filter(|passage| passage.depth > 0);
    let mut headed = passages().filter(|passage| passage.headings_above > 0);
    let quotes_game = !message.findings.is_empty() || marked.any(holds_game);
    if !quotes_game && !headed.any(holds_game) {
        return false;
    }
    let source = Source::whole(text);
    let as_written = || Games::new(&source, context);
    // Quote marks and headings count only if the notation parser takes them for prose, which it
    // does not inside a comment. It does not take a leading `|` for prose either, so quotes marked
    // with `|` are tested separately.
    let is_prose = |note: &Note| note.kind == NoteKind::Prose;
    let has_prose = |game: Record| game.line.notes().iter().any(is_prose);
    let mut unmarked = passages().filter(|passage| passage.depth == 0);
    let has_bars = quotes_game && text.lines().any(|line| line.starts_with('|'));
    if has_bars && unmarked.any(|passage| has_path(&passage.source.text)) {
        return true;
    }
    // A heading that ends in a colon may be parsed as the label of the next turn, and so leave no
    // prose. Text with no prose is therefore taken for records only if its games look right.
    let looks_right = |game: Record| {
        game.line.is_empty()
            || (game.unbound_labels.is_empty() && has_default_first_mover(&game) == Some(true))
    };
    if !as_written().any(has_prose) && (quotes_game || as_written().take(3).all(looks_right)) {
        return false;
    }
    let games = as_written().filter(|game| !game.line.is_empty());
    quotes_game || is_headed_thread(&message, games.take(3).collect(), overrides)
}

/// The warning for a record that may be a reply above an older message, with only a ruled line between:
/// it has no tags or numbers, and the colour that usually answers opens it.
pub(crate) fn doubt_about_order(record: &Record) -> Option<Diagnostic> {
    let line = &record.line;
    let is_rule = |note: &&Note| {
        let is_ruled = note.text.len() > 2 && note.text.bytes().all(|byte| b"-_=".contains(&byte));
        is_ruled && (1..line.len()).contains(&note.after)
    };
    let is_bare = record.tags.is_empty() && line.first()?.round.is_none();
    let rule = line.notes().iter().filter(|_| is_bare).find(is_rule)?;
    let fault = ThreadFault::DoubtfulOrder {
        upper: line.turn_span(line.turn(0)),
        lower: line.turn_span(line.turn(rule.after)),
        from_the_top: true,
    };
    (has_default_first_mover(record) == Some(false)).then(|| fault.into())
}

/// Whether the game's first mover is the default one. None if the game is not valid.
pub(super) fn has_default_first_mover(record: &Record) -> Option<bool> {
    let outcome = record.replay();
    let game = outcome.valid_game()?;
    Some(game.pieces().filter_map(|piece| piece.1).min() == Some(game.first_mover()))
}

/// How many turns two games share from their first.
fn shared_turns(one: &Record, other: &Record) -> usize {
    let is_shared = |&index: &usize| one.line.ends_at(index) == other.line.ends_at(index);
    (0..one.line.len()).take_while(is_shared).count()
}

/// Whether the first games of a text are separate records, rather than one game that each message
/// restates. `evidence` is that of the text's most certain heading. `are_titled` says that every
/// heading with moves under it is only a title.
fn is_archive(games: &[Record], evidence: HeadingEvidence, are_titled: bool) -> bool {
    let all_tagged = games.iter().all(|game| !game.tags.is_empty());
    let restates = |pair: &[Record]| {
        let shared = shared_turns(&pair[0], &pair[1]);
        let is_altered = evidence == HeadingEvidence::Words && (shared > 1 || !all_tagged);
        is_altered || shared == pair[0].line.len().min(pair[1].line.len())
    };
    // In a thread each restatement is longer than the last. Equal copies of a tagged game are
    // records.
    let is_copy = |pair: &[Record]| {
        let turns = pair[0].line.len();
        turns == pair[1].line.len() && turns == shared_turns(&pair[0], &pair[1])
    };
    let has_own_names = |pair: &[Record]| are_titled_apart(&pair[0].tags, &pair[1].tags);
    let are_records = |pair: &[Record]| is_copy(pair) || has_own_names(pair);
    let is_plain =
        all_tagged && (evidence == HeadingEvidence::RuledLine || games.windows(2).all(are_records));
    // A reply above a tagged first message parses as an untagged game, but a short or illegal one.
    let is_whole = |game: &Record| game.replay().turns() >= game.line.len().clamp(3, 4);
    let is_bare = |game: &Record| game.tags.is_empty() && game.line.len() > 1;
    let starts_in_first_round =
        |game: &Record| game.line.first().is_some_and(|turn| turn.round <= Some(1));
    games.len() > 1
        && (all_tagged || are_titled || games.iter().all(is_bare) || is_whole(&games[0]))
        && games.iter().all(starts_in_first_round)
        && (is_plain || are_titled || !games.windows(2).any(restates))
}

/// Whether a text with headings but no marked quotes is a thread. `games` are its first few games,
/// read from the top.
fn is_headed_thread(message: &Message, games: Vec<Record>, overrides: &TagOverrides) -> bool {
    let passages = message.passages.iter();
    let evidences = passages.filter_map(|passage| Some(passage.heading?.evidence));
    let evidence = evidences.max().unwrap_or(HeadingEvidence::RuledLine);
    let mut with_moves = message
        .passages
        .iter()
        .filter(|one| has_path(&one.source.text));
    let are_titled = with_moves.all(|passage| passage.heading.is_some_and(|one| one.is_title));
    if is_archive(&games, evidence, are_titled) {
        return false;
    }

    // Under a heading that is certain, and with no tags, the text is read as loosely as a message.
    let is_certain = evidence >= HeadingEvidence::AddressAndTime
        && games.iter().all(|game| game.tags.is_empty());
    let mut parser = match is_certain {
        true => FragmentParser::for_messages(overrides, &Tags::default()),
        false => FragmentParser::for_records(overrides),
    };
    let fragments = parser.fragments(message);
    let Some(layout) = HeadingLayout::of(message, &fragments) else {
        // No heading has turns on both sides. If the whole game stands below a certain heading,
        // this is one message, and reading it as a thread keeps the heading out of the record.
        let is_bare = |fragment: &Fragment<'_>| {
            fragment.passage.headings_above > 0 || !fragment.record.holds_game()
        };
        return evidence == HeadingEvidence::Words && fragments.iter().all(is_bare);
    };
    let reads_as_one = games.len() == 1;
    let has_only_remarks = |opens_as_usual| layout.has_only_remarks(opens_as_usual);
    if reads_as_one && has_default_first_mover(&games[0]).is_some_and(has_only_remarks) {
        return false;
    }
    let mut merger = ThreadMerger::new(&Thread::of([message.clone().into()]), overrides);
    let choice = layout.choose_order(&mut merger);
    match choice.order {
        HeadingOrder::NewestFirst => true,
        _ if choice.is_guess => true,
        _ if layout.has_tags_on_top() && reads_as_one => false,
        HeadingOrder::OneText => !reads_as_one,
        // A log whose headings give addresses is read as a thread, so that its authors are known.
        HeadingOrder::OldestFirst => {
            let is_legal = || games.iter().all(|game| game.replay().is_valid());
            layout.evidence >= HeadingEvidence::Address || !reads_as_one || !is_legal()
        }
    }
}
