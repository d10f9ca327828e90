//! Compares the game of a link with those that a browser has seen.

use super::play::resume;
use crate::ccn::notation::{write_side_line, write_tag};
use crate::ccn::record::{Record, Tag, TagKey};
use crate::ccn::replay::named;
use crate::game::board::{Colour, Coords};
use crate::game::play::{PlaceCause, Player};
use crate::text::count;
use crate::write::UsageError;
use crate::write::actions::live_game::LiveGame;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::cmp::Reverse;

/// How many turns of each version a warning shows.
const MOST_SHOWN: usize = 8;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct KnownGame {
    id: String,
    record: String,
    by_link: bool,
    /// The colour that this browser plays. None before its first move.
    own: Option<String>,
}

/// How a link's game stands to a known one. Where several are known, the first of these is the likeliest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
enum LinkRelation {
    Same,
    Continues,
    Older,
    Conflicts,
}

#[derive(Serialize)]
struct LinkComparison<'a> {
    id: &'a str,
    relation: LinkRelation,
    message: String,
    /// For a conflict, each version from where they differ.
    known: Vec<String>,
    linked: Vec<String>,
    #[serde(skip)]
    shared_turns: usize,
}

/// What is compared of a game.
struct ComparedGame {
    live: LiveGame,
    /// The tags of the names and of the table, and those of a declared result.
    setup: Vec<String>,
    declared: Vec<String>,
    /// The conditional lines that wait for the next turn.
    waiting: Vec<String>,
}

impl ComparedGame {
    fn new(record: Record) -> Result<Self, UsageError> {
        let live = resume(record)?;
        let (tags, table) = (&live.record().tags, Record::from_start(live.game()).tags);
        let names = tags.iter().filter(|tag| matches!(tag.key, TagKey::Name(_)));
        let computer = live
            .game()
            .colours()
            .filter(|&one| live.computer.plays(one));
        let computer = computer.map(|colour| format!("the computer plays {colour}"));
        let mut places = live.game().places().iter();
        let is_declared = places.any(|place| place.cause == PlaceCause::Declared)
            || tags.get(TagKey::Termination).is_some();
        let declared = tags
            .iter()
            .filter(|tag| is_declared && tag.key.is_about_ending());
        let line = &live.record().line;
        let waiting = line.conditionals_after(line.len());
        Ok(Self {
            waiting: waiting.map(write_side_line).collect(),
            setup: (names.chain(table.iter()).map(write_tag).chain(computer)).collect(),
            declared: declared.map(write_tag).collect(),
            live,
        })
    }

    fn turns(&self, coords: Coords) -> impl Iterator<Item = String> {
        let frames = self.live.frames().iter();
        frames.filter_map(move |frame| frame.turn(coords))
    }

    /// The turns after the first `skipped`, and any conditional lines or declared result.
    fn ending(&self, skipped: usize) -> Vec<String> {
        let mut turns: Vec<_> = self.turns(self.live.coords()).skip(skipped).collect();
        if let more @ 2.. = turns.len().saturating_sub(MOST_SHOWN) {
            turns.truncate(MOST_SHOWN);
            turns.push(format!("and {more} more turns"));
        }
        [turns, self.waiting.clone(), self.declared.clone()].concat()
    }

    fn shared_turns(&self, other: &Self) -> usize {
        let pairs = self.turns(Coords::Grid).zip(other.turns(Coords::Grid));
        pairs.take_while(|(own, other)| own == other).count()
    }

    /// Without an id on both, games are one if their titles are, unless the known one is over and they open differently.
    fn is_version_of(&self, known: &Self) -> bool {
        let [new, old] = [self, known].map(|version| version.live.record());
        if let Some(is_same) = new.tags.has_same_id(&old.tags) {
            return is_same;
        }
        let is_title = |tag: &&Tag| {
            matches!(tag.key, TagKey::Name(_))
                || ["event", "round", "date"].contains(&&*tag.name().to_lowercase())
        };
        let [new, old] =
            [new, old].map(|record| record.tags.iter().filter(is_title).map(write_tag));
        new.eq(old) && (!known.live.game().is_over() || self.shared_turns(known) > 0)
    }

    fn compare<'a>(&self, old: &Self, known: &'a KnownGame) -> LinkComparison<'a> {
        let (game, tags) = (self.live.game(), &self.live.record().tags);
        let shared_turns = self.shared_turns(old);
        let (turns, old_turns) = (game.turns(), old.live.game().turns());
        // Of two players, the one who is sent a link is the one to move.
        let is_for_due = known.by_link && game.players().count() == 2;
        let own = match &known.own {
            Some(colour) => Colour::parse(colour),
            None => old.live.game().to_move().filter(|_| is_for_due),
        };
        let own = own.and_then(|colour| game.player_of(colour));
        let mut movers = self.live.frames()[shared_turns + 1..].iter();
        let played_for_own =
            movers.find_map(|frame| frame.by.filter(|&by| game.player_of(by) == own));
        let mut versions = [old, self].map(|version| version.ending(shared_turns));
        let (relation, message) = if self.setup != old.setup {
            versions = [(old, self), (self, old)].map(|(one, other)| {
                let differing = one.setup.iter().filter(|tag| !other.setup.contains(tag));
                differing.cloned().collect()
            });
            let message = "This link changes the game's rules, table or names.";
            (LinkRelation::Conflicts, message.to_owned())
        } else if shared_turns < turns.min(old_turns) {
            let round = old.live.frames()[shared_turns + 1].game.last_round();
            let message = format!("This link alters a turn of round {round} that you have seen.");
            (LinkRelation::Conflicts, message)
        } else if let Some(colour) = played_for_own {
            let who = named(tags, &[colour]);
            let message = match known.own {
                Some(_) => format!("This link adds a turn for {who}, whom you play."),
                None => format!("This link adds a turn for {who}, whose move was left to you."),
            };
            (LinkRelation::Conflicts, message)
        } else if self.declared != old.declared && !self.declared.is_empty() {
            let message = "This link ends the game by declaring a result.";
            (LinkRelation::Conflicts, message.to_owned())
        } else if self.declared != old.declared && turns > old_turns {
            let message = "This link goes on with a game whose result was declared.";
            (LinkRelation::Conflicts, message.to_owned())
        } else if turns < old_turns {
            let (then, now) = (count(turns, "turn"), count(old_turns, "turn"));
            let message = format!("That link is old: it has {then}, and the game now has {now}.");
            (LinkRelation::Older, message)
        } else if self.declared != old.declared {
            let message = "That link is old: the game has been ended since.";
            (LinkRelation::Older, message.to_owned())
        } else if turns > old_turns {
            (LinkRelation::Continues, String::new())
        } else if self.waiting != old.waiting {
            let message = "This link prepares other answers to the next turn. Take the one that was sent last.";
            (LinkRelation::Conflicts, message.to_owned())
        } else {
            (LinkRelation::Same, String::new())
        };
        let [known_version, linked] = versions;
        LinkComparison {
            id: &known.id,
            relation,
            message,
            known: known_version,
            linked,
            shared_turns,
        }
    }
}

pub(super) fn receive(record: Record, known: &[KnownGame]) -> Result<Value, UsageError> {
    let new = ComparedGame::new(record)?;
    let comparisons = known.iter().filter_map(|known| {
        let old = ComparedGame::new(known.record.parse().ok()?).ok()?;
        new.is_version_of(&old).then(|| new.compare(&old, known))
    });
    let likeliest = comparisons.min_by_key(|one| (one.relation, Reverse(one.shared_turns)));
    let game = new.live.game();
    let is_person = |&player: &Player| !new.live.computer.plays(game.colour_of(player));
    Ok(json!({
        "byLink": game.players().filter(is_person).count() > 1,
        "record": new.live.record().to_ccn()?,
        "isUnderWay": game.last_round() > 1 && !game.is_over(),
        "comparison": likeliest,
    }))
}
