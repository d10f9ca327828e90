//! Starts a further game within one thread.

use super::authorship::PostProgress;
use super::fragments::Fragment;
use super::merge::ThreadMerger;
use super::merged_game::MergedGame;
use super::posts::Post;
use super::tags::are_titled_apart;
use super::written_turn::WrittenTurn;
use crate::ccn::diagnostic::wording::thread::ThreadFault;
use crate::ccn::record::{NoteKind, Record, TagKey};
use crate::ccn::vocabulary::{self, Role};

/// How many of a thread's other games are searched for an id.
const MOST_RESUMED: usize = 256;

/// Whether the line between two games is a title, and not a sentence.
fn has_title_between(above: &Record, below: &Record) -> bool {
    let notes = above.line.notes_after(above.line.len()).iter();
    let notes = notes.chain(below.line.notes_after(0));
    let line = notes.rev().find(|note| note.kind == NoteKind::Prose);
    line.is_some_and(|line| !line.text.ends_with(['.', ':', '!', '?', ',']))
}

/// A line such as `Ana v Bo` above a record's first turn.
pub(super) fn pairing(record: &Record) -> Option<&str> {
    let above = record.line.notes_after(0).iter().map(|note| &*note.text);
    above
        .rev()
        .find(|line| vocabulary::mentions(Role::Versus, line))
}

impl ThreadMerger {
    /// Whether a fragment opens a new game, rather than restating the current one. `game_above`
    /// is the last whole game that the same post has given, if the fragment is one too.
    pub(super) fn starts_new_game(
        &self,
        fragment: &Fragment<'_>,
        progress: &PostProgress,
        post: &Post<'_>,
        game_above: Option<&Fragment<'_>>,
    ) -> bool {
        let history = &self.merged.history;
        let record = &*fragment.record;
        if let Some(is_same) = history.record.tags.has_same_id(&record.tags) {
            return !is_same;
        }
        let turns = record.line.len();
        let first_round = fragment.first_round();
        let is_from_start = first_round.map_or(fragment.has_header(), |round| round == 1);
        let first = WrittenTurn { record, index: 0 };
        // What the record has changed may make the thread's own turns look like another game's.
        let is_own_game = self.is_overruled() && (turns > 1 || !self.known.is_read());
        if turns == 0 || first.resigns() || !is_from_start || is_own_game {
            return false;
        }
        let follows_older_quote =
            progress.cursor == Some(history.len()) && progress.last_age > fragment.age;
        let is_new_text = !fragment.is_quoted() || follows_older_quote;
        let restates = || {
            turns >= history.len()
                && (0..history.len())
                    .all(|index| history.is_same(index, WrittenTurn { record, index }))
        };
        // A claimed result counts as an end: a player who starts a new game is not disputing it.
        let is_over = history.is_finished() || self.merged.claim.is_some();
        let is_late_move = || {
            let in_first_round = history.game().is_some_and(|game| game.round() == 1);
            (in_first_round || !history.is_finished()) && history.accepts(first)
        };
        // A mail may send several whole games, one under another or each in a file.
        let game_above =
            game_above.filter(|above| above.passage.section == fragment.passage.section);
        // But a second link that opens alike corrects the first, or is the one that it answers.
        let is_version = |above: &Fragment<'_>| {
            fragment.passage.is_link && above.first_ends() == fragment.first_ends()
        };
        let is_another =
            game_above.is_some_and(|above| !is_version(above)) && post.message.envelope.is_some();
        let has_own_title =
            game_above.is_some_and(
                |above| match std::ptr::eq(above.passage, fragment.passage) {
                    true => !self.is_on_page && has_title_between(&above.record, record),
                    false => above.is_titled_game() && fragment.is_titled_game(),
                },
            );
        let pairings = pairing(record).zip(self.merged.title.as_deref());
        let has_own_title = has_own_title
            || pairings.is_some_and(|(new, old)| !old.contains(new) && !new.contains(old));
        let is_rematch = (is_another || (is_over && !is_late_move())) && !restates();
        let is_other_game = history.len() > 0
            && !self.is_reply()
            && !self.is_overruled()
            && (has_own_title || are_titled_apart(&history.record.tags, &record.tags));
        is_new_text && (is_rematch || is_other_game)
    }

    /// All the thread's games, in the order in which they began.
    pub(super) fn into_games(mut self) -> Vec<MergedGame> {
        self.earlier_games.push(self.merged);
        self.earlier_games.sort_by_cached_key(|game| game.number);
        self.earlier_games
    }

    /// Goes back to the earlier game that has a fragment's id, if there is one.
    pub(super) fn return_to_game_of(&mut self, fragment: &Fragment<'_>) -> bool {
        let tags = &fragment.record.tags;
        let has_id =
            |game: &&mut MergedGame| tags.has_same_id(&game.history.record.tags) == Some(true);
        let mut recent = self.earlier_games.iter_mut().rev().take(MOST_RESUMED);
        let Some(earlier) = recent.find(has_id) else {
            return false;
        };
        std::mem::swap(earlier, &mut self.merged);
        self.rematch_tags = Some(tags.clone());
        true
    }

    /// Closes the current game and starts the next. If the new game has no setup tags of its own,
    /// it keeps the `Rules` and `Coords` of the old.
    pub(super) fn begin_next_game(&mut self, opening: &Fragment<'_>) {
        let mut tags = std::mem::take(&mut self.next_game_tags);
        let new = &opening.record.tags;
        let mut carried_rules = None;
        if tags.is_empty() && new.iter().all(|tag| tag.key.is_free_text()) {
            let old = &self.merged.history.record.tags;
            carried_rules = old.get(TagKey::Rules).cloned();
            for tag in carried_rules.iter().chain(old.get(TagKey::Coords)) {
                tags.set(tag.clone());
            }
        }
        tags.apply(&self.overrides);
        let mut next = MergedGame {
            number: self.earlier_games.len() + 1,
            players: self.merged.players.without_colours(),
            ..MergedGame::default()
        };
        next.players.read_names(&tags);
        next.history.record.tags = tags;
        next.history.replay_from_start();
        // Quotes of the old game must not be taken for turns of the new one.
        let old = &self.merged.history;
        let turns = (0..old.len()).map(|index| (old.written(index).ends(), (usize::MAX, 0)));
        self.written_before.extend(turns);
        self.earlier_games
            .push(std::mem::replace(&mut self.merged, next));
        self.rematch_tags = Some(new.clone());
        if let Some(rules) = carried_rules
            && rules.canonical().as_deref() != Some("standard")
        {
            self.merged
                .report(ThreadFault::RulesCarriedOver(rules.span));
        }
    }
}
