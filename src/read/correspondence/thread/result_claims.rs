//! Results that messages declare. A draw, or a result in its sender's favour, counts only when the
//! other sides agree.

use super::authorship::{AuthorText, PlayScope};
use super::fragments::Fragment;
use super::history::History;
use super::merge::ThreadMerger;
use super::merged_game::MergedGame;
use crate::ccn::diagnostic::wording::thread::ThreadFault;
use crate::ccn::notation;
use crate::ccn::record::values::{self, ResultClaim};
use crate::ccn::record::{Tag, TagKey, Tags};
use crate::ccn::vocabulary::{self, Role};
use crate::game::board::Colour;
use crate::text::join;

/// A result that does not count until the other sides agree.
#[derive(Clone)]
pub(super) struct ClaimedResult {
    /// `Result`, `Termination`, or both.
    tags: Vec<Tag>,
    /// One colour for each side that has given or agreed to the result. The claimant's is first.
    agreed: Vec<Colour>,
    /// How many turns had been played when a side last gave or agreed to the result.
    pub made_after: usize,
}

/// The `Result` and `Termination` tags.
pub(super) fn ending_tags(tags: &Tags) -> Vec<Tag> {
    let ending = tags.iter().filter(|tag| tag.key.is_about_ending());
    ending.cloned().collect()
}

fn tag_value(tags: &[Tag], key: TagKey) -> Option<&str> {
    let found = tags.iter().find(|tag| tag.key == key);
    found.map(|tag| tag.value.as_str())
}

fn declared_result(tags: &[Tag]) -> Option<ResultClaim> {
    values::claim(tag_value(tags, TagKey::Result)?).ok()
}

/// The colours that a result ranks above the last of `sides` sides. None for a draw or no result.
fn favoured_colours(tags: &[Tag], sides: usize) -> Option<Vec<Colour>> {
    let ResultClaim::Order(groups) = declared_result(tags)? else {
        return None;
    };
    Some(
        groups
            .into_iter()
            .take(sides.max(2) - 1)
            .flatten()
            .collect(),
    )
}

impl ClaimedResult {
    /// A colour of each side that is still in the game and has not agreed.
    fn sides_yet_to_agree(&self, history: &History) -> Vec<Colour> {
        let mut sides = history.sides_in_play();
        for &colour in &self.agreed {
            sides.retain(|&side| !history.is_same_side(colour, side));
        }
        sides
    }

    /// Whether `tags` give the same result as this claim.
    fn is_same_result(&self, tags: &[Tag], history: &History) -> bool {
        let places = |tags| {
            let colours = favoured_colours(tags, history.sides_in_play().len())?;
            let side_of = |colour| history.game()?.side_of(colour);
            let mut sides: Vec<_> = colours.into_iter().map(side_of).collect();
            sides.dedup();
            Some(sides)
        };
        let is_draw = |tags| matches!(declared_result(tags), Some(ResultClaim::Draw));
        places(&self.tags) == places(tags) && is_draw(&self.tags) == is_draw(tags)
    }
}

/// Whether some sentence of a text consists only of agreement, such as `I agree`.
fn says_agreed(text: &str) -> bool {
    let sentences = text.split_inclusive(['\n', '.', '!', '?', ',', '。', '！', '，', '、']);
    sentences
        .filter(|sentence| !sentence.ends_with('?'))
        .map(|sentence| sentence.trim_matches(|c: char| !c.is_alphanumeric()))
        .any(|words| vocabulary::is(Role::Agree, words))
}

impl MergedGame {
    /// Drops the open claim, with a warning unless the game has ended anyway. `lapsed` says that
    /// play went on or that another claim replaces it.
    pub(super) fn close_claim(&mut self, lapsed: bool) {
        let Some(claim) = self.claim.take().filter(|_| !self.history.is_finished()) else {
            return;
        };
        let by = claim.agreed.first().copied();
        let warning = ThreadFault::ResultClaimed {
            tags: join(claim.tags.iter().map(notation::write_tag), " "),
            by,
            awaited: by.map_or(Vec::new(), |_| claim.sides_yet_to_agree(&self.history)),
            lapsed,
            span: claim.tags.first().and_then(|tag| tag.span.clone()),
        };
        self.leave_out(warning, !lapsed);
    }

    /// Notes the last words about a draw, if no round has been played since and the game goes on.
    pub(super) fn note_talk_of_draw(&mut self) {
        let history = &self.history;
        let is_open = history.len() > 0 && !history.is_finished() && self.claim.is_none();
        let is_near = |(turns, _): &(usize, _)| turns + history.player_count() > history.len();
        if let Some((_, line)) = self.talk_of_draw.take().filter(is_near).filter(|_| is_open) {
            self.report(ThreadFault::TalkOfDraw(line));
        }
    }

    /// Writes a result into the record. A win with no `Termination` is marked as agreed.
    fn set_result(&mut self, mut tags: Vec<Tag>) {
        if favoured_colours(&tags, 2).is_some() && tag_value(&tags, TagKey::Termination).is_none() {
            tags.push(Tag::new(TagKey::Termination, "agreed"));
        }
        for mut tag in tags {
            tag.is_unbracketed = false;
            self.history.record.tags.set(tag);
        }
        self.claim = None;
    }

    /// Records that `colour` agrees to the open claim, and ends the game if every side now has.
    fn agree_to_claim(&mut self, colour: Colour) {
        let Some(claim) = &mut self.claim else { return };
        if !claim.agreed.contains(&colour) {
            claim.agreed.push(colour);
        }
        claim.made_after = self.history.len();
        if claim.sides_yet_to_agree(&self.history).is_empty() {
            let tags = claim.tags.clone();
            self.set_result(tags);
        }
    }
}

impl ThreadMerger {
    /// Handles a fragment's `Result` and `Termination` tags, and its agreement to an open claim.
    pub(super) fn merge_result(&mut self, fragment: &Fragment<'_>, text: &AuthorText) {
        let tags = ending_tags(&fragment.record.tags);
        let result = tag_value(&tags, TagKey::Result);
        let history = &self.merged.history;
        if (tags.is_empty() && self.merged.claim.is_none()) || self.is_ended_by_record() {
            return;
        }
        let colour = self.merged.colour_of_sender(text);
        // A quote cannot agree to a claim if its message is present, and so was read already.
        if let Some((claim, colour)) = self.merged.claim.as_ref().zip(colour)
            && !(text.is_quoted() && text.has_previous_message)
        {
            let may_assent = tags.is_empty() && !text.added_own_turn && fragment.is_body();
            let repeats = result.is_some() && claim.is_same_result(&tags, history);
            if repeats || (may_assent && says_agreed(&fragment.passage.source.text)) {
                return self.merged.agree_to_claim(colour);
            }
        }
        let written: String = tags.iter().map(notation::write_tag).collect();
        if tags.is_empty() || (!self.is_first_sight("result", &written) && text.is_quoted()) {
            return;
        }
        let history = &self.merged.history;
        let is_record = text.scope == PlayScope::AllTurns && fragment.turn_count() >= history.len();
        let is_anonymous = text.scope == PlayScope::AllTurns && !text.author.is_known();
        let is_undecided = result == Some("*") && tags.len() == 1;
        let is_malformed = result.is_some() && declared_result(&tags).is_none();
        let is_under_way = history.len() > 0 && history.game().is_some_and(|game| !game.is_over());
        let ends_early = is_under_way && !is_undecided;
        let is_typed = tags.iter().all(|tag| tag.is_unbracketed) && !is_record;
        if self.is_reply() && !is_typed {
            if ends_early && !history.is_finished() {
                self.merge_early_result(tags, colour.filter(|_| text.is_author_reliable), text);
            }
        } else if ends_early && !(is_typed || is_record || is_anonymous || is_malformed) {
            self.merge_early_result(tags, colour, text);
        } else {
            for mut tag in tags {
                tag.is_unbracketed = is_typed;
                if let Some(fault) = self.add_tag(&tag) {
                    self.merged.report(fault);
                }
            }
        }
    }

    /// Handles a result for a game that is not over by the rules. `colour` is the sender's.
    ///
    /// The result counts at once if its sender concedes. Outside a reply it also does if its sender
    /// plays no colour, and so may be an organiser. Otherwise it becomes the open claim.
    fn merge_early_result(&mut self, tags: Vec<Tag>, colour: Option<Colour>, text: &AuthorText) {
        let history = &self.merged.history;
        let current = ending_tags(&history.record.tags);
        let claim = ClaimedResult {
            tags: tags.clone(),
            agreed: Vec::from_iter(colour),
            made_after: history.len(),
        };
        if history.is_finished() && claim.is_same_result(&current, history) {
            return;
        }
        let ahead = favoured_colours(&tags, history.sides_in_play().len());
        let concedes = |own| {
            ahead.is_some_and(|all| !all.iter().any(|&colour| history.is_same_side(colour, own)))
        };
        let is_from_non_player = colour.is_none() && !self.is_reply();
        if is_from_non_player && text.is_author_reliable {
            let is_referee_decision = tag_value(&tags, TagKey::Termination).is_some_and(|text| {
                values::termination(text).is_ok_and(|reason| reason != "agreed")
            });
            if !is_referee_decision {
                let sender = text.author.name_or_id().unwrap_or_default().to_owned();
                let span = tags[0].span.clone();
                self.merged
                    .report(ThreadFault::DeclaredByOutsider { sender, span });
            }
            self.merged.set_result(tags);
        } else if is_from_non_player || colour.is_some_and(concedes) || self.accepts_all() {
            self.merged.set_result(tags);
        } else {
            self.merged.close_claim(true);
            self.merged.claim = Some(claim);
        }
    }
}
