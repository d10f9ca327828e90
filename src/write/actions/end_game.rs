//! Declaring the result of a game that was not played out.

use super::declared_result::{has_declared_result, remove_wrong_result};
use crate::ccn::diagnostic::Diagnostic;
use crate::ccn::diagnostic::wording::ending::WinnerFault;
use crate::ccn::record::values::{self, ResultClaim};
use crate::ccn::record::{LabelMatch, Record, Tag, TagKey};
use crate::game::board::Colour;
use crate::game::play::Game;
use crate::season::name_key;
use crate::text::join;
use crate::write::UsageError;
use crate::write::report::standing;

/// A valid record of a game that is not over, and the game after its last turn.
pub(crate) struct UnfinishedGame {
    pub(super) record: Record,
    pub(super) game: Game,
    /// Result tags that disagreed with the replay, such as a `Result` that lacked its `Termination`.
    pub removed_tags: Vec<Tag>,
}

impl UnfinishedGame {
    /// None if the record is invalid. Fails if the game is over.
    pub(crate) fn new(mut record: Record) -> Result<Option<Self>, UsageError> {
        let removed_tags = remove_wrong_result(&mut record);
        let outcome = record.replay();
        let Some(game) = outcome.valid_game() else {
            return Ok(None);
        };
        if game.is_over() {
            let headline = standing::headline(game, &record.tags);
            let help = match has_declared_result(&record) {
                true => "`sternhalma undo` lifts its result",
                false => "`sternhalma undo` takes back its last turn",
            };
            let message = format!("the game is already over: {headline}");
            return Err(UsageError::with_help(message, help));
        }
        Ok(Some(Self {
            record,
            game: game.clone(),
            removed_tags,
        }))
    }

    /// The colours of the side that a colour or a player's name stands for.
    pub(crate) fn side_named(&self, name: &str) -> Result<Vec<Colour>, Diagnostic> {
        let tags = &self.record.tags;
        let letter = Colour::parse(name).filter(|_| name.len() == 1);
        let is_called =
            |&colour: &Colour| tags.name_of(colour).map(name_key) == Some(name_key(name));
        let respelt = tags
            .named_colours()
            .find(is_called)
            .and_then(|colour| tags.name_of(colour));
        let name = respelt.unwrap_or(name);
        let colour = match letter.map_or_else(|| tags.match_label(name), LabelMatch::One) {
            LabelMatch::One(colour) => colour,
            LabelMatch::Two(one, other) => {
                return Err(WinnerFault::Ambiguous(name, one, other).into());
            }
            LabelMatch::Nobody => {
                return Err(WinnerFault::Unknown(name, tags.labels().collect()).into());
            }
        };
        let side = self.game.side_of(colour);
        let side = side.ok_or(WinnerFault::Unseated(colour))?;
        Ok(self.game.side_colours(side).to_vec())
    }

    /// The colours of each side that has already earned one of the first places, the winner first.
    pub(super) fn finishers(&self) -> Vec<Vec<Colour>> {
        let places = (1..).zip(self.game.places());
        let first = places.take_while(|(rank, place)| place.rank() == *rank);
        first.map(|(_, place)| place.colours().to_vec()).collect()
    }

    /// The record with its result. An open claim gives no further place, and leaves `Result` as it is.
    ///
    /// `termination` is one of [`values::TERMINATIONS`]. Fails if the claim contradicts the play.
    pub(crate) fn declare(
        &self,
        claim: &ResultClaim,
        termination: Option<&str>,
    ) -> Result<Record, UsageError> {
        let mut record = self.record.clone();
        let mut set = |key, value: &str| record.tags.set(Tag::new(key, value));
        let usual_termination = match claim {
            ResultClaim::Open => "abandoned",
            ResultClaim::Draw => {
                set(TagKey::Result, "draw");
                "agreed"
            }
            ResultClaim::Order(sides) => {
                set(TagKey::Result, &values::write_groups(sides));
                "adjudicated"
            }
        };
        let termination = termination.unwrap_or(usual_termination);
        set(TagKey::Termination, termination);
        match record.replay().first_error() {
            Some(error) => Err(UsageError::with_help(error.to_string(), self.claim_help())),
            None => Ok(record),
        }
    }

    /// How the game stands, and what can still be claimed.
    fn claim_help(&self) -> String {
        let mut help = standing::headline_and_places(&self.game, &self.record.tags);
        let finishers = self.finishers().into_iter();
        let earned = join(finishers.map(|side| side[0].letter()), " --winner ");
        if !earned.is_empty() {
            help += &format!(
                "places that were earned stay: `--winner {earned} --winner COLOUR` gives the next one, \
                 and `--abandoned` no more"
            );
        }
        help
    }
}
