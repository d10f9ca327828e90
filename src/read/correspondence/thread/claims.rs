//! A result that a message declares. One that favours its sender needs the other sides' word.

use super::fragments::Fragment;
use super::history::History;
use super::merge::Merger;
use super::scoresheet::{ClaimedResult, Remedy, Scoresheet};
use super::speech::{Scope, Speech};
use super::terms;
use crate::ccn::diagnostic::wording::thread::ThreadFault;
use crate::ccn::notation;
use crate::ccn::record::values::{self, Claim};
use crate::ccn::record::{Key, Tag};
use crate::ccn::vocabulary::{self, Role};
use crate::game::board::Colour;

fn value(tags: &[Tag], key: Key) -> Option<&str> {
    let found = tags.iter().find(|tag| tag.key == key);
    found.map(|tag| tag.value.as_str())
}

/// The colours that a result puts ahead of another side; None for a draw or no result.
fn favoured(tags: &[Tag], sides: usize) -> Option<Vec<Colour>> {
    match values::claim(value(tags, Key::Result)?) {
        Ok(Claim::Order(groups)) => Some(groups.into_iter().take(sides - 1).flatten().collect()),
        _ => None,
    }
}

impl ClaimedResult {
    /// A colour of each side that is still in the game and has not agreed.
    fn awaited(&self, history: &History) -> Vec<Colour> {
        let mut sides = history.sides_in_play();
        sides.retain(|&side| !self.agreed.iter().any(|&it| history.one_side(it, side)));
        sides
    }

    fn is_for(&self, tags: &[Tag], history: &History) -> bool {
        let places = |tags| {
            let colours = favoured(tags, history.sides_in_play().len().max(2))?;
            let mut sides: Vec<_> = colours
                .into_iter()
                .map(|it| history.game()?.side_of(it))
                .collect();
            sides.dedup();
            Some(sides)
        };
        let is_draw = |tags| {
            value(tags, Key::Result).is_some_and(|it| matches!(values::claim(it), Ok(Claim::Draw)))
        };
        places(&self.tags) == places(tags) && is_draw(&self.tags) == is_draw(tags)
    }
}

/// Whether a sentence of a text is nothing but assent, such as `I agree`.
fn says_agreed(text: &str) -> bool {
    let sentences = text.split_inclusive(['\n', '.', '!', '?', ',', '。', '！', '，', '、']);
    let mut sentences = sentences.filter(|it| !it.ends_with('?'));
    sentences.any(|it| vocabulary::is(Role::Agree, it.trim_matches(|c: char| !c.is_alphanumeric())))
}

impl Scoresheet {
    /// Whether a turn has been played since a claim was `made_after` so
    /// many, and nobody has renewed it.
    pub(super) fn claim_was_passed_over(&self, made_after: Option<usize>) -> bool {
        let claim = self
            .claim
            .as_ref()
            .filter(|it| Some(it.made_after) == made_after);
        claim.is_some_and(|it| self.history.len() > it.made_after)
    }

    /// Gives up a claim that was not agreed, with a warning unless the game has ended anyway.
    pub(super) fn close_claim(&mut self, lapsed: bool) {
        let Some(claim) = self.claim.take().filter(|_| !self.history.is_finished()) else {
            return;
        };
        let tags: Vec<String> = claim.tags.iter().map(notation::write_tag).collect();
        let warning = ThreadFault::Claimed {
            tags: tags.join(" "),
            by: claim.agreed.first().copied(),
            awaited: claim
                .agreed
                .first()
                .map_or(Vec::new(), |_| claim.awaited(&self.history)),
            lapsed,
            site: claim.tags.first().and_then(|tag| tag.site.clone()),
        };
        self.withhold(warning, (!lapsed).then_some(Remedy::All));
    }

    /// Ends the game by agreement.
    fn declare(&mut self, mut tags: Vec<Tag>) {
        if favoured(&tags, 2).is_some() && value(&tags, Key::Termination).is_none() {
            tags.push(Tag::new(Key::Termination, "agreed"));
        }
        for mut tag in tags {
            tag.typed = false;
            self.history.record.tags.set(tag);
        }
        self.claim = None;
    }

    fn second_claim(&mut self, colour: Colour) {
        let Some(claim) = &mut self.claim else { return };
        if !claim.agreed.contains(&colour) {
            claim.agreed.push(colour);
        }
        claim.made_after = self.history.len();
        if claim.awaited(&self.history).is_empty() {
            let tags = claim.tags.clone();
            self.declare(tags);
        }
    }
}

impl Merger<'_> {
    /// Takes in what a fragment says of the game's end.
    pub(super) fn closing_tags(&mut self, fragment: &Fragment<'_>, speech: &Speech) {
        let tags = fragment
            .record
            .tags
            .iter()
            .filter(|tag| tag.key.is_closing());
        let tags: Vec<Tag> = tags.cloned().collect();
        let (history, players) = (&self.sheet.history, &self.sheet.players);
        let colour = speech
            .colour
            .or_else(|| players.colour_of(history, speech.sender()));
        // A quote of a message that is at hand says nothing new.
        let has_voice = !(speech.is_quoted() && speech.follows_closely);
        if let Some((claim, colour)) = self.sheet.claim.as_ref().zip(colour).filter(|_| has_voice) {
            let assents = || {
                !speech.has_played
                    && fragment.is_body()
                    && says_agreed(&fragment.passage.source.text)
            };
            let repeats = value(&tags, Key::Result).is_some() && claim.is_for(&tags, history);
            if repeats || (tags.is_empty() && assents()) {
                return self.sheet.second_claim(colour);
            }
        }
        let written: Vec<String> = tags.iter().map(notation::write_tag).collect();
        if tags.is_empty() || (!self.seen.insert(written.concat()) && speech.is_quoted()) {
            return;
        }
        let is_record = speech.scope == Scope::Whole && fragment.turn_count() >= history.len();
        let is_anonymous = speech.scope == Scope::Whole && !speech.author.is_known();
        let is_open = value(&tags, Key::Result) == Some("*") && tags.len() == 1;
        let is_malformed = value(&tags, Key::Result).is_some_and(|it| values::claim(it).is_err());
        let ends_early =
            history.len() > 0 && history.game().is_some_and(|it| !it.is_over()) && !is_open;
        let is_typed = tags.iter().all(|tag| tag.typed) && !is_record;
        if self.settled.is_some() && !is_typed {
            if ends_early && !history.is_finished() {
                self.early_result(tags, colour.filter(|_| speech.is_firsthand), speech);
            }
        } else if ends_early && !(is_typed || is_record || is_anonymous || is_malformed) {
            self.early_result(tags, colour, speech);
        } else {
            for mut tag in tags {
                tag.typed = is_typed;
                let found = terms::admit(
                    &mut self.sheet.history,
                    &tag,
                    self.overrides,
                    self.settled.is_some(),
                );
                found.into_iter().for_each(|found| self.sheet.report(found));
            }
        }
    }

    /// A result for a game that is not over by the rules, from the player of `colour`.
    fn early_result(&mut self, tags: Vec<Tag>, colour: Option<Colour>, speech: &Speech) {
        let history = &self.sheet.history;
        let standing = history
            .record
            .tags
            .iter()
            .filter(|tag| tag.key.is_closing());
        let claim = ClaimedResult {
            tags: tags.clone(),
            agreed: Vec::from_iter(colour),
            made_after: history.len(),
        };
        if history.is_finished() && claim.is_for(&standing.cloned().collect::<Vec<_>>(), history) {
            return;
        }
        let ahead = favoured(&tags, history.sides_in_play().len().max(2));
        let concedes =
            |own| ahead.is_some_and(|all| !all.iter().any(|&it| history.one_side(it, own)));
        let is_outsiders = colour.is_none() && self.settled.is_none();
        if is_outsiders && speech.is_firsthand {
            let is_ruling = value(&tags, Key::Termination)
                .is_some_and(|it| values::termination(it).is_ok_and(|it| it != "agreed"));
            if !is_ruling {
                let sender = speech.author.shown().unwrap_or_default().to_owned();
                let site = tags[0].site.clone();
                self.sheet
                    .report(ThreadFault::DeclaredByOutsider { sender, site });
            }
            self.sheet.declare(tags);
        } else if is_outsiders || colour.is_some_and(concedes) || self.trusts_all() {
            self.sheet.declare(tags);
        } else {
            self.sheet.close_claim(true);
            self.sheet.claim = Some(claim);
        }
    }
}
