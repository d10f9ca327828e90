//! Parts a thread into the games of different people, such as the replies to a list of pairings.

use super::{Author, Message};
use crate::ccn::notation::lexer::has_path;
use std::collections::{BTreeSet, HashMap};

/// A mail with more recipients than this is a circular, and they say nothing of who plays whom.
const MOST_RECIPIENTS: usize = 12;

/// People, each by their number.
type Party = BTreeSet<usize>;

/// Numbers the people of a thread.
#[derive(Default)]
struct People<'a> {
    by_address: HashMap<&'a str, Vec<(&'a Author, usize)>>,
    by_name: HashMap<&'a str, usize>,
    count: usize,
}

impl<'a> People<'a> {
    fn number(&mut self, person: &'a Author) -> Option<usize> {
        let sharing = self.by_address.entry(person.id.as_deref()?).or_default();
        if let Some(known) = sharing.iter().take(256).find(|known| known.0.is(person)) {
            return Some(known.1);
        }
        self.count += 1;
        let by_name = |name| *self.by_name.entry(name).or_insert(self.count);
        let number = person.display_name().map_or(self.count, by_name);
        sharing.push((person, number));
        Some(number)
    }
}

/// A mail with a move that answers none, and all that follow from it.
#[derive(Default)]
struct Exchange {
    writers: Party,
    addressed: Party,
    /// Whether its first mail answers one with no move in it.
    answers_announcement: bool,
}

impl Exchange {
    /// Those who write show who plays better than those who get copies.
    fn party(&self) -> Party {
        match self.writers.len() {
            0 | 1 => &self.writers | &self.addressed,
            _ => self.writers.clone(),
        }
    }
}

/// The parties of the games so far.
#[derive(Default)]
struct Pairings {
    parties: Vec<Party>,
    games_of: HashMap<usize, Vec<usize>>,
}

impl Pairings {
    /// The first game that shares a person with `party`, and `fits`.
    fn find(&self, party: &Party, fits: impl Fn(&Party) -> bool) -> Option<usize> {
        let games = party.iter().filter_map(|it| self.games_of.get(it));
        let games = games.flat_map(|games| games.iter().rev().take(64).copied());
        games.filter(|&game| fits(&self.parties[game])).min()
    }

    fn seat(&mut self, branch: &Exchange) -> usize {
        let party = branch.party();
        let nested = self.find(&party, |it| it.is_subset(&party) || party.is_subset(it));
        let overlapping = || self.find(&party, |_| !branch.answers_announcement);
        // Someone who writes to nobody in particular is an onlooker, or has yet to be answered.
        let is_open = |first: &Party| first.len() < 2 || party.len() < 2;
        let first = || self.parties.first().is_some_and(is_open).then_some(0);
        let game = nested.or_else(overlapping).or_else(first);
        let game = game.unwrap_or_else(|| {
            self.parties.push(Party::new());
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
    let mut texts = message.passages.iter().map(|it| it.source.text.as_str());
    texts.any(has_path)
}

/// A thread, in reply order, as one for each party. The announcement goes to them all.
pub(super) fn split(thread: Vec<Message>) -> Vec<Vec<Message>> {
    let games = game_of_each(&thread);
    let count = games.iter().max().map_or(0, |last| last + 1);
    if count < 2 {
        return vec![thread];
    }
    let announcement = thread.first().filter(|first| !has_move(first)).cloned();
    let mut threads = vec![Vec::from_iter(announcement.clone()); count];
    let replies = thread.into_iter().zip(games);
    for (message, game) in replies.skip(usize::from(announcement.is_some())) {
        threads[game].push(message);
    }
    threads
}

fn game_of_each(thread: &[Message]) -> Vec<usize> {
    let announcement = thread.first().filter(|first| !has_move(first));
    // The one address that an announcement goes to is a list's.
    let list = announcement.and_then(|first| match &first.envelope.as_ref()?.recipients[..] {
        [only] => only.id.as_ref(),
        _ => None,
    });
    let (mut people, mut branches) = (People::default(), Vec::<Exchange>::new());
    let mut by_id: HashMap<&str, usize> = HashMap::new();
    let mut places: Vec<Result<usize, Party>> = Vec::new();
    for message in thread {
        let Some(envelope) = message.envelope.as_ref().filter(|it| it.board.is_none()) else {
            return Vec::new();
        };
        let writer = people.number(&message.author);
        let is_circular = envelope.recipients.len() > MOST_RECIPIENTS;
        let recipients = envelope.recipients.iter();
        let recipients = recipients.filter(|it| !is_circular && it.id.as_ref() != list);
        let addressed: Party = recipients.filter_map(|it| people.number(it)).collect();
        let mut ancestors = envelope.references.iter().rev();
        let parent = ancestors.find_map(|id| by_id.get(id.as_str()).copied());
        let moves = has_move(message);
        if parent.is_none() && !moves {
            places.push(Err(addressed.into_iter().chain(writer).collect()));
            continue;
        }
        let branch = parent.unwrap_or(branches.len());
        if parent.is_none() {
            branches.push(Exchange {
                addressed,
                answers_announcement: announcement.is_some()
                    && !envelope.references.is_empty()
                    && !envelope.answers_absent,
                ..Exchange::default()
            });
        }
        branches[branch].writers.extend(writer.filter(|_| moves));
        by_id.extend(envelope.id.as_deref().map(|id| (id, branch)));
        places.push(Ok(branch));
    }
    let mut pairings = Pairings::default();
    let games: Vec<usize> = branches.iter().map(|it| pairings.seat(it)).collect();
    let game_of = |place: Result<usize, Party>| match place {
        Ok(branch) => games[branch],
        Err(party) => (pairings.find(&party, |it| party.is_subset(it)))
            .or_else(|| pairings.find(&party, |_| true))
            .unwrap_or(0),
    };
    places.into_iter().map(game_of).collect()
}
