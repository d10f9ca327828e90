//! Splits a thread into the games of different people, such as the replies to a list of pairings.

use super::{Author, Envelope, Message};
use crate::ccn::parsers::paths::has_path;
use std::collections::{BTreeSet, HashMap};

/// A mail with more recipients than this is a circular, whose recipients do not show who plays whom.
const MOST_RECIPIENTS: usize = 12;

/// A set of people, each given by the number that [`PersonNumbers`] assigns.
type PersonSet = BTreeSet<usize>;

/// Numbers the people of a thread.
#[derive(Default)]
struct PersonNumbers<'a> {
    by_address: HashMap<&'a str, Vec<(&'a Author, usize)>>,
    by_name: HashMap<&'a str, usize>,
    count: usize,
}

impl<'a> PersonNumbers<'a> {
    fn number(&mut self, person: &'a Author) -> Option<usize> {
        let sharing = self.by_address.entry(person.id.as_deref()?).or_default();
        let is_same = |(known, _): &&(&Author, usize)| known.is_same_person(person);
        if let Some(&(_, number)) = sharing.iter().take(256).find(is_same) {
            return Some(number);
        }
        self.count += 1;
        let by_name = |name| *self.by_name.entry(name).or_insert(self.count);
        let number = person.display_name().map_or(self.count, by_name);
        sharing.push((person, number));
        Some(number)
    }
}

/// A mail with a move that answers no other such mail, and all the replies below it.
#[derive(Default)]
struct ReplyTree {
    writers: PersonSet,
    addressed: PersonSet,
    /// Whether its first mail answers one with no move in it.
    answers_announcement: bool,
}

impl ReplyTree {
    /// The likely players. Writers are better evidence than recipients, who may only get copies.
    fn likely_players(&self) -> PersonSet {
        match self.writers.len() {
            0 | 1 => &self.writers | &self.addressed,
            _ => self.writers.clone(),
        }
    }
}

/// The people of each game found so far.
#[derive(Default)]
struct GamesByPlayers {
    parties: Vec<PersonSet>,
    games_of: HashMap<usize, Vec<usize>>,
}

impl GamesByPlayers {
    /// The first game that shares a person with `party`, and `fits`.
    fn find(&self, party: &PersonSet, fits: impl Fn(&PersonSet) -> bool) -> Option<usize> {
        let games = party.iter().filter_map(|person| self.games_of.get(person));
        let games = games.flat_map(|games| games.iter().rev().take(64).copied());
        games.filter(|&game| fits(&self.parties[game])).min()
    }

    fn assign_game(&mut self, tree: &ReplyTree) -> usize {
        let party = tree.likely_players();
        let nested = self.find(&party, |game| {
            game.is_subset(&party) || party.is_subset(game)
        });
        let overlapping = || self.find(&party, |_| !tree.answers_announcement);
        // Someone who writes to nobody in particular is an onlooker, or has yet to be answered.
        let is_open = |first: &PersonSet| first.len() < 2 || party.len() < 2;
        let first = || self.parties.first().is_some_and(is_open).then_some(0);
        let game = nested.or_else(overlapping).or_else(first);
        let game = game.unwrap_or_else(|| {
            self.parties.push(PersonSet::new());
            self.parties.len() - 1
        });
        for person in party {
            if self.parties[game].insert(person) {
                self.games_of.entry(person).or_default().push(game);
            }
        }
        game
    }
}

fn has_move(message: &Message) -> bool {
    let mut passages = message.passages.iter();
    passages.any(|passage| has_path(&passage.source.text))
}

/// Splits a thread, which is in reply order, into one thread for each game. A first mail with no move
/// is an announcement, and is copied into all of them.
pub(super) fn split(thread: Vec<Message>) -> Vec<Vec<Message>> {
    let announcement = thread.first().filter(|first| !has_move(first));
    let games = game_of_each(&thread, announcement);
    let count = games.iter().max().map_or(0, |last| last + 1);
    if count < 2 {
        return vec![thread];
    }
    let mut threads = vec![Vec::from_iter(announcement.cloned()); count];
    let copied = usize::from(announcement.is_some());
    for (message, game) in thread.into_iter().zip(games).skip(copied) {
        threads[game].push(message);
    }
    threads
}

fn game_of_each(thread: &[Message], announcement: Option<&Message>) -> Vec<usize> {
    // If an announcement goes to a single address, that is a mailing list.
    let list = announcement.and_then(|first| match &first.envelope.as_ref()?.recipients[..] {
        [only] => only.id.as_ref(),
        _ => None,
    });
    let mut people = PersonNumbers::default();
    let mut trees = Vec::<ReplyTree>::new();
    let mut by_id: HashMap<&str, usize> = HashMap::new();
    // For each mail, its reply tree or, if it is in none, the people who send and receive it.
    let mut memberships: Vec<Result<usize, PersonSet>> = Vec::new();
    for message in thread {
        let Some(envelope @ Envelope { board: None, .. }) = &message.envelope else {
            return Vec::new();
        };
        let writer = people.number(&message.author);
        let is_circular = envelope.recipients.len() > MOST_RECIPIENTS;
        let recipients = envelope.recipients.iter();
        let recipients = recipients.filter(|to| !is_circular && to.id.as_ref() != list);
        let addressed: PersonSet = recipients.filter_map(|to| people.number(to)).collect();
        let mut ancestors = envelope.references.iter().rev();
        let parent = ancestors.find_map(|id| by_id.get(id.as_str()).copied());
        let moves = has_move(message);
        if parent.is_none() && !moves {
            memberships.push(Err(addressed.into_iter().chain(writer).collect()));
            continue;
        }
        let tree = parent.unwrap_or(trees.len());
        if parent.is_none() {
            trees.push(ReplyTree {
                addressed,
                answers_announcement: announcement.is_some() && envelope.has_parent(),
                ..ReplyTree::default()
            });
        }
        trees[tree].writers.extend(writer.filter(|_| moves));
        by_id.extend(envelope.id.as_deref().map(|id| (id, tree)));
        memberships.push(Ok(tree));
    }
    let mut pairings = GamesByPlayers::default();
    let assign_game = |tree| pairings.assign_game(tree);
    let games: Vec<usize> = trees.iter().map(assign_game).collect();
    let game_of = |membership: Result<usize, PersonSet>| match membership {
        Ok(tree) => games[tree],
        Err(party) => (pairings.find(&party, |game| party.is_subset(game)))
            .or_else(|| pairings.find(&party, |_| true))
            .unwrap_or(0),
    };
    memberships.into_iter().map(game_of).collect()
}
