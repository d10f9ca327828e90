//! Patches for a game in YAML or JSON.

use super::collection::Collection;
use super::difference::{Addition, Operation};
use super::{Patch, line_end};
use crate::ccn::diagnostic::Site;
use crate::ccn::record::{Key, Line, Record, SideLine, Tag};
use crate::ccn::yaml::{self, Node, Pen, Style, Syntax, Tree};
use crate::game::board::Colour;

pub(super) fn patches(
    document: &Site,
    syntax: Syntax,
    old: &Record,
    operation: &Operation<'_>,
    wanted: &Record,
) -> Option<Vec<Patch>> {
    let tree = yaml::parse(document.text(), syntax).ok()?;
    let game = GameTree {
        text: document.text(),
        start: document.span.start,
        syntax,
        tree: tree.has_places.then_some(&tree)?,
        line: &old.line,
    };
    let mut patches = match operation {
        Operation::RaiseVersion => game.set_tag(&Tag::new(Key::Version, "2"))?,
        Operation::SetTag(tag) => game.set_tag(tag)?,
        Operation::RemoveTag(tag) => vec![game.remove_tag(tag)?],
        Operation::Remove { kept, lines } => game.remove(*kept, lines)?,
        Operation::Rewrite(turns) => {
            let rewrite = |&index: &usize| game.rewrite(index, &wanted.line);
            turns.iter().map(rewrite).collect::<Option<_>>()?
        }
        Operation::Add(groups) => game.add(groups, &wanted.line)?,
    };
    for patch in &mut patches {
        patch.range = document.part(patch.range.clone()).span.range();
    }
    Some(patches)
}

struct GameTree<'a> {
    text: &'a str,
    /// Where `text` begins in the source, to which the line's spans refer.
    start: u32,
    syntax: Syntax,
    tree: &'a Tree,
    line: &'a Line,
}

/// Where a key is in a map, and its value.
fn find<'n>(map: &'n Node, key: &str) -> Option<(usize, &'n Node)> {
    let is_same = |name: &str| {
        name.eq_ignore_ascii_case(key)
            || Colour::parse(name).is_some_and(|it| Some(it) == Colour::from_name(key))
    };
    let mut entries = map.entries().iter().enumerate();
    let (index, (_, value)) = entries.find(|(_, (name, _))| name.text().is_some_and(is_same))?;
    Some((index, value))
}

impl GameTree<'_> {
    fn collection(&self, node: &Node) -> Option<Collection<'_>> {
        Collection::new(self.text, self.syntax, &self.tree.comments, node)
    }

    /// YAML in brackets with its keys in quotes may be JSON behind a fence, and must stay that.
    fn spelling(&self) -> Syntax {
        let root = &self.tree.root;
        let first_key = root.entries().first().map(|entry| entry.0.style);
        match (root.style, first_key) {
            (Style::Bracketed, Some(Style::Quoted)) => Syntax::Json,
            _ => self.syntax,
        }
    }

    fn entry(&self, key: &str, value: &str) -> String {
        let key = Pen::spell(self.spelling(), |pen| pen.word(key));
        format!("{key}{}{value}", self.spelling().colon())
    }

    /// Gives a key of `map` this value. A new key goes after the first `place` keys.
    fn set(&self, map: &Node, key: &str, value: &str, place: usize) -> Option<Vec<Patch>> {
        let (members, entry) = (self.collection(map)?, self.entry(key, value));
        Some(match find(map, key) {
            Some((_, old)) if old.style != Style::Bare || old.text().is_some() => {
                vec![Patch::new(old.extent.range(), value)]
            }
            Some((index, old)) => {
                let start = map.entries()[index].0.extent.range().start;
                vec![Patch::new(start..old.extent.range().end, entry)]
            }
            None => vec![members.insert(place, &[entry])],
        })
    }

    fn set_tag(&self, tag: &Tag) -> Option<Vec<Patch>> {
        let root = &self.tree.root;
        let (holder, key, value) = yaml::tag_entry(tag, self.spelling());
        let place = match (tag.key, find(root, "turns")) {
            (Key::Version, _) => 0,
            (_, Some((turns, _))) => turns,
            (_, None) => root.entries().len(),
        };
        match holder.map(|name| (name, find(root, name))) {
            None => self.set(root, &key, &value, place),
            Some((_, Some((_, map)))) if !map.is_null() => {
                self.set(map, &key, &value, map.entries().len())
            }
            Some((name, _)) => {
                let map = format!("{{{}}}", self.entry(&key, &value));
                self.set(root, name, &map, place)
            }
        }
    }

    fn remove_tag(&self, tag: &Tag) -> Option<Patch> {
        let root = &self.tree.root;
        let (holder, key, _) = yaml::tag_entry(tag, self.syntax);
        let (map, index) = match holder.and_then(|name| find(root, name)) {
            Some((index, map)) if map.entries().len() == 1 => (root, index),
            Some((_, map)) => (map, find(map, &key)?.0),
            None => (root, find(root, &key)?.0),
        };
        Some(self.collection(map)?.remove(index..index + 1))
    }

    fn turns(&self) -> Option<&Node> {
        Some(find(&self.tree.root, "turns")?.1)
    }

    /// The item of `turns` in which a place of the source lies.
    fn item_at(&self, at: u32) -> Option<usize> {
        let items = self.turns()?.items();
        let index = items.partition_point(|item| self.start + item.extent.end <= at);
        (index < items.len()).then_some(index)
    }

    fn item_of_turn(&self, index: usize) -> Option<usize> {
        self.item_at(self.line.turn(index).span.start)
    }

    fn remove(&self, kept: usize, lines: &[&SideLine]) -> Option<Vec<Patch>> {
        let list = self.turns()?;
        let members = self.collection(list)?;
        let turns = (kept..self.line.len()).map(|index| self.item_of_turn(index));
        let lines = lines.iter().map(|side| self.item_at(side.span.start));
        let mut gone: Vec<usize> = turns.chain(lines).collect::<Option<_>>()?;
        gone.sort_unstable();
        let runs = gone.chunk_by(|index, next| index + 1 == *next);
        let mut patches: Vec<_> = runs
            .map(|run| members.remove(run[0]..run[0] + run.len()))
            .collect();
        if gone.len() == members.len() && members.indent().is_some() {
            patches.insert(0, Patch::insert(self.after_turns_key()?, " []"));
        }
        Some(patches)
    }

    /// Just past the colon of `turns:`.
    fn after_turns_key(&self) -> Option<usize> {
        let (index, _) = find(&self.tree.root, "turns")?;
        let end = self.tree.root.entries()[index].0.extent.range().end;
        Some(end + self.text[end..].find(':')? + 1)
    }

    fn rewrite(&self, index: usize, wanted: &Line) -> Option<Patch> {
        let item = &self.turns()?.items()[self.item_of_turn(index)?];
        let turn = self.spell(Addition::Turn(index), wanted, None);
        Some(Patch::new(item.extent.range(), turn))
    }

    fn spell(&self, addition: Addition<'_>, line: &Line, indent: Option<usize>) -> String {
        Pen::spell(self.spelling(), |pen| match addition {
            Addition::Turn(index) => pen.turn(line, index),
            Addition::Note(note) => pen.note(note),
            Addition::SideLine(side) => pen.side_line(side, indent),
        })
    }

    fn add(&self, groups: &[(usize, Vec<Addition<'_>>)], wanted: &Line) -> Option<Vec<Patch>> {
        let spell = |group: &[Addition<'_>], indent| -> Vec<String> {
            let each = group.iter().map(|&it| self.spell(it, wanted, indent));
            each.collect()
        };
        let root = &self.tree.root;
        if let Some(list) = self.turns().filter(|list| !list.items().is_empty()) {
            let members = self.collection(list)?;
            let insert = |(place, group): &(usize, Vec<_>)| {
                let before = match self.line.get(*place) {
                    Some(_) => self.item_of_turn(*place)?,
                    None => members.len(),
                };
                Some(members.insert(before, &spell(group, members.indent())))
            };
            return groups.iter().map(insert).collect();
        }
        // The first items: under dashes, unless the whole game is in brackets.
        let (keys, group) = (self.collection(root)?, &groups.first()?.1);
        let Some(indent) = keys.indent() else {
            let list = format!("[{}]", spell(group, None).join(self.spelling().comma()));
            return self.set(root, "turns", &list, keys.len());
        };
        let dashed = |item: &String| format!("\n{:indent$}- {item}", "");
        let items: String = spell(group, Some(indent)).iter().map(dashed).collect();
        Some(match self.turns() {
            None => vec![keys.insert(keys.len(), &[format!("turns:{items}")])],
            Some(empty) => {
                let end = empty.extent.range().end;
                vec![
                    Patch::new(self.after_turns_key()?..end, ""),
                    Patch::insert(line_end(self.text, end), items),
                ]
            }
        })
    }
}
