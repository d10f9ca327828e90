//! One name for each person of a season, whatever the games call them.

use super::players::{is_placeholder, name_key};
use crate::ccn::record::Record;
use crate::game::board::Colour;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A name or an address that the user counts as another name.
#[derive(Clone)]
pub(crate) struct PlayerAlias {
    pub other: String,
    pub name: String,
}

/// Names and addresses are both kept by their `name_key`.
#[derive(Default)]
pub(crate) struct Roster {
    /// The name of the person whom a name or an address stands for.
    names: HashMap<String, String>,
    /// What each alias replaces, as it was given, and whether a game has had it.
    aliases: BTreeMap<String, (String, AtomicBool)>,
    /// For each address that has written under several names, those names.
    pub joined_by_address: Vec<Vec<String>>,
}

/// One player of one game.
struct NameAndAddressKeys {
    name: Option<String>,
    address: Option<String>,
}

impl NameAndAddressKeys {
    fn of(record: &Record, colour: Colour) -> Self {
        let sender = record.thread.as_ref().and_then(|log| log.sender_of(colour));
        match record.player_name(colour) {
            Some(name) if is_placeholder(name) => Self {
                name: None,
                address: None,
            },
            name => Self {
                name: name.map(name_key),
                address: sender
                    .and_then(|sender| sender.address.as_deref())
                    .map(name_key),
            },
        }
    }
}

/// The names under which each address writes. An address is left out if two of its names have met in
/// a game, since several people then share it.
fn names_by_address(games: &[&Record]) -> BTreeMap<String, BTreeSet<String>> {
    let players = |game: &&Record| Colour::ALL.map(|colour| NameAndAddressKeys::of(game, colour));
    let games: Vec<_> = games.iter().map(players).collect();
    let mut names: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    let mut met: HashMap<&String, HashSet<&String>> = HashMap::new();
    for players in &games {
        for player in players {
            if let Some(address) = &player.address {
                names
                    .entry(address.clone())
                    .or_default()
                    .extend(player.name.clone());
            }
            if let Some(own) = &player.name {
                let others = players.iter().flat_map(|other| &other.name);
                met.entry(own)
                    .or_default()
                    .extend(others.filter(|&name| name != own));
            }
        }
    }
    names.retain(|_, names| {
        names
            .iter()
            .all(|name| names.iter().all(|other| !met[name].contains(other)))
    });
    names
}

impl Roster {
    /// `games` are those of threads. Of a person's names it takes an alias's, or else the most frequent.
    pub(crate) fn new(games: &[&Record], aliases: &[PlayerAlias]) -> Self {
        // Each name as it was first written, with how much it is preferred.
        let mut spellings: HashMap<String, (&str, usize, Reverse<usize>)> = HashMap::new();
        let named = games
            .iter()
            .flat_map(|game| Colour::ALL.map(|colour| game.player_name(colour)));
        for (order, name) in named.flatten().enumerate() {
            spellings
                .entry(name_key(name))
                .or_insert((name, 0, Reverse(order)))
                .1 += 1;
        }
        let mut roster = Self::default();
        for PlayerAlias { other, .. } in aliases {
            roster
                .aliases
                .insert(name_key(other), (other.clone(), AtomicBool::new(false)));
        }
        let mut links: BTreeMap<String, Vec<String>> = BTreeMap::new();
        let mut link = |one: &String, other: &String| {
            links.entry(one.clone()).or_default().push(other.clone());
            links.entry(other.clone()).or_default().push(one.clone());
        };
        // An alias for an address tells its player from others of the same name.
        for (address, names) in names_by_address(games)
            .into_iter()
            .filter(|(address, _)| !roster.aliases.contains_key(address))
        {
            names.iter().for_each(|name| link(&address, name));
            let spelt = || {
                names
                    .iter()
                    .map(|name| spellings[name].0.to_owned())
                    .collect()
            };
            roster
                .joined_by_address
                .extend((names.len() > 1).then(spelt));
        }
        for (order, PlayerAlias { other, name }) in aliases.iter().enumerate() {
            let key = name_key(name);
            link(&name_key(other), &key);
            let is_replaced = roster.aliases.contains_key(&key) && key != name_key(other);
            spellings.insert(
                key,
                (name, usize::MAX - usize::from(is_replaced), Reverse(order)),
            );
        }
        while let Some((first, mut linked)) = links.pop_first() {
            let mut person = vec![first];
            while let Some(key) = linked.pop() {
                linked.extend(links.remove(&key).into_iter().flatten());
                person.push(key);
            }
            let names = person.iter().filter_map(|key| spellings.get(key));
            if let Some(&(name, ..)) = names.max_by_key(|&&(_, uses, order)| (uses, order)) {
                roster
                    .names
                    .extend(person.into_iter().map(|key| (key, name.to_owned())));
            }
        }
        roster
    }

    pub(super) fn name_for(&self, name: &str) -> Option<&str> {
        self.names.get(&name_key(name)).map(String::as_str)
    }

    /// Gives a record its `season_names`.
    pub(crate) fn name_players(&self, record: &mut Record) {
        for colour in Colour::ALL.into_iter().filter(|_| !self.names.is_empty()) {
            let NameAndAddressKeys { name, address } = NameAndAddressKeys::of(record, colour);
            for (_, is_used) in name
                .iter()
                .chain(&address)
                .filter_map(|key| self.aliases.get(key))
            {
                is_used.store(true, Relaxed);
            }
            let aliased = address
                .clone()
                .filter(|address| self.aliases.contains_key(address));
            let known = aliased
                .or(name)
                .or(address)
                .and_then(|key| self.names.get(&key));
            record
                .season_names
                .extend(known.map(|name| (colour, name.clone())));
        }
    }

    /// The names and addresses that an alias replaces, but no game has had.
    pub(crate) fn unused_aliases(&self) -> impl Iterator<Item = &str> {
        let unused = self
            .aliases
            .values()
            .filter(|(_, is_used)| !is_used.load(Relaxed));
        unused.map(|(other, _)| &**other)
    }
}
