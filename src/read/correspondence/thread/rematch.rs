//! Starts a further game within one thread.

use super::author_text::PostProgress;
use super::fragments::Fragment;
use super::matching::HistoryCursor;
use super::merge::ThreadMerger;
use super::merged_game::MergedGame;
use crate::ccn::diagnostic::wording::thread::ThreadFault;
use crate::ccn::record::TagKey;

impl ThreadMerger<'_> {
    /// Whether a fragment opens a new game, rather than restating the current one. `is_another`
    /// says that the same mail has already sent a whole game.
    pub(super) fn starts_new_game(
        &self,
        fragment: &Fragment<'_>,
        progress: &PostProgress,
        is_another: bool,
    ) -> bool {
        let history = &self.merged.history;
        let turns = fragment.turn_count();
        let opens = turns > 0
            && !fragment.written(0).resigns()
            && fragment
                .first_round()
                .map_or(fragment.has_header(), |round| round == 1);
        let follows_quote =
            |cursor: HistoryCursor| cursor.next == history.len() && cursor.age > fragment.age;
        let is_new_text = !fragment.is_quoted() || progress.cursor.is_some_and(follows_quote);
        let restates = || {
            turns >= history.len()
                && (0..history.len()).all(|index| history.is_same(index, fragment.written(index)))
        };
        // A claimed result counts as an end: a player who starts a new game is not disputing it.
        let is_over = history.is_finished() || self.merged.claim.is_some();
        let is_late_move = || {
            let in_first_round = history.game().is_some_and(|game| game.round() == 1);
            (in_first_round || !history.is_finished()) && history.accepts(fragment.written(0))
        };
        opens && is_new_text && (is_another || (is_over && !is_late_move())) && !restates()
    }

    /// Closes the current game and starts the next. If the new game has no setup tags of its own,
    /// it keeps the `Rules` and `Coords` of the old.
    pub(super) fn begin_next_game(&mut self, opening: &Fragment<'_>) {
        let mut tags = std::mem::take(&mut self.next_game_tags);
        let old = &self.merged.history.record.tags;
        let has_setup_tags = opening
            .record
            .tags
            .iter()
            .any(|tag| !tag.key.is_free_text());
        let kept = [TagKey::Rules, TagKey::Coords]
            .into_iter()
            .filter_map(|key| old.get(key).cloned());
        let kept: Vec<_> = kept
            .filter(|_| tags.is_empty() && !has_setup_tags)
            .collect();
        kept.iter().for_each(|tag| tags.set(tag.clone()));
        tags.apply(self.overrides);
        self.merged.close_claim(false);
        let mut next = MergedGame::new(self.merged.players.without_colours());
        next.players.read_names(&tags);
        next.history.record.tags = tags;
        self.earlier_games
            .push(std::mem::replace(&mut self.merged, next));
        self.rematch_tags = Some(opening.record.tags.clone());
        let rules = kept.iter().find(|tag| tag.key == TagKey::Rules);
        if let Some(rules) = rules.filter(|tag| tag.canonical().as_deref() != Some("standard")) {
            self.merged
                .report(ThreadFault::RulesCarriedOver(rules.span.clone()));
        }
    }
}
