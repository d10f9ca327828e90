//! Patches for a game in YAML or JSON.

use super::collection::CollectionEditor;
use super::difference::{Addition, EditOperation};
use super::{Patch, line_end};
use crate::ccn::diagnostic::InputSpan;
use crate::ccn::record::{LineOfPlay, Record, SideLine, Tag, TagKey};
use crate::ccn::yaml::{self, NodeStyle, Syntax, YamlEmitter, YamlNode, YamlTree};
use crate::game::board::Colour;

pub(super) fn patches(
    document: &InputSpan,
    syntax: Syntax,
    old: &Record,
    operation: &EditOperation<'_>,
    wanted: &Record,
) -> Option<Vec<Patch>> {
    let tree = yaml::parse(document.text(), syntax).ok()?;
    let game = GamePatcher {
        text: document.text(),
        start: document.bytes.start,
        syntax,
        tree: tree.has_spans.then_some(&tree)?,
        line: &old.line,
        wanted: &wanted.line,
    };
    let mut patches = match operation {
        EditOperation::SetTag(tag) => vec![game.set_tag(tag)?],
        EditOperation::RemoveTag(tag) => vec![game.remove_tag(tag)?],
        EditOperation::Remove { kept, lines } => game.remove(*kept, lines)?,
        EditOperation::Rewrite(turns) => game.rewrite(turns)?,
        EditOperation::Add(groups) => game.add(groups)?,
    };
    for patch in &mut patches {
        patch.range = document.part(patch.range.clone()).bytes.range();
    }
    Some(patches)
}

/// One game's parsed text, the main line that was read from it, and the line that it is to hold.
struct GamePatcher<'a> {
    text: &'a str,
    /// Where `text` begins in the source, to which the line's spans refer.
    start: u32,
    syntax: Syntax,
    tree: &'a YamlTree,
    line: &'a LineOfPlay,
    wanted: &'a LineOfPlay,
}

/// The index of a key in a map, and its value. A colour matches under any of its names.
fn find_entry<'n>(map: &'n YamlNode, key: &str) -> Option<(usize, &'n YamlNode)> {
    let is_same = |name: &str| {
        name.eq_ignore_ascii_case(key)
            || Colour::parse(name).is_some_and(|colour| Some(colour) == Colour::from_name(key))
    };
    let mut entries = map.entries().iter().enumerate();
    let (index, (_, value)) = entries.find(|(_, (name, _))| name.text().is_some_and(is_same))?;
    Some((index, value))
}

impl GamePatcher<'_> {
    fn collection(&self, node: &YamlNode) -> Option<CollectionEditor<'_>> {
        CollectionEditor::new(self.text, self.syntax, &self.tree.comments, node)
    }

    /// The syntax for new text. YAML in brackets with quoted keys may be JSON in a Markdown fence,
    /// which must stay JSON.
    fn output_syntax(&self) -> Syntax {
        let root = &self.tree.root;
        let first_key = root.entries().first().map(|entry| entry.0.style);
        match (root.style, first_key) {
            (NodeStyle::Bracketed, Some(NodeStyle::Quoted)) => Syntax::Json,
            _ => self.syntax,
        }
    }

    fn entry(&self, key: &str, value: &str) -> String {
        let key = YamlEmitter::to_text(self.output_syntax(), |emitter| emitter.word(key));
        format!("{key}{}{value}", self.output_syntax().colon())
    }

    /// Gives a key of `map` this value. A new key goes after the first `new_index` keys.
    fn set(&self, map: &YamlNode, key: &str, value: &str, new_index: usize) -> Option<Patch> {
        let members = self.collection(map)?;
        let entry = self.entry(key, value);
        Some(match find_entry(map, key) {
            Some((_, old)) if old.style != NodeStyle::Bare || old.text().is_some() => {
                Patch::new(old.span.range(), value)
            }
            Some((index, old)) => {
                let start = map.entries()[index].0.span.range().start;
                Patch::new(start..old.span.range().end, entry)
            }
            None => members.insert(new_index, &[entry]),
        })
    }

    fn set_tag(&self, tag: &Tag) -> Option<Patch> {
        let root = &self.tree.root;
        let (map_name, key, value) = yaml::tag_entry(tag, self.output_syntax());
        let new_index = match (tag.key, find_entry(root, "turns")) {
            (TagKey::Version, _) => 0,
            (_, Some((turns, _))) => turns,
            (_, None) => root.entries().len(),
        };
        match map_name.map(|name| (name, find_entry(root, name))) {
            None => self.set(root, &key, &value, new_index),
            Some((_, Some((_, map)))) if !map.is_null() => {
                self.set(map, &key, &value, map.entries().len())
            }
            Some((name, _)) => {
                let map = format!("{{{}}}", self.entry(&key, &value));
                self.set(root, name, &map, new_index)
            }
        }
    }

    fn remove_tag(&self, tag: &Tag) -> Option<Patch> {
        let root = &self.tree.root;
        let (map_name, key, _) = yaml::tag_entry(tag, self.syntax);
        let (map, index) = match map_name.and_then(|name| find_entry(root, name)) {
            Some((index, map)) if map.entries().len() == 1 => (root, index),
            Some((_, map)) => (map, find_entry(map, &key)?.0),
            None => (root, find_entry(root, &key)?.0),
        };
        Some(self.collection(map)?.remove(index..index + 1))
    }

    fn turns(&self) -> Option<&YamlNode> {
        Some(find_entry(&self.tree.root, "turns")?.1)
    }

    /// The item of `turns` that holds an offset of the source.
    fn item_at(&self, at: u32) -> Option<usize> {
        let items = self.turns()?.items();
        let index = items.partition_point(|item| self.start + item.span.end <= at);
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
        let mut removed: Vec<usize> = turns.chain(lines).collect::<Option<_>>()?;
        removed.sort_unstable();
        let runs = removed.chunk_by(|index, next| index + 1 == *next);
        let remove = |run: &[usize]| members.remove(run[0]..run[0] + run.len());
        let mut patches: Vec<_> = runs.map(remove).collect();
        if removed.len() == members.len() && members.indent().is_some() {
            patches.insert(0, Patch::insert(self.after_turns_key()?, " []"));
        }
        Some(patches)
    }

    /// Just past the colon of `turns:`.
    fn after_turns_key(&self) -> Option<usize> {
        let (index, _) = find_entry(&self.tree.root, "turns")?;
        let end = self.tree.root.entries()[index].0.span.range().end;
        Some(end + self.text[end..].find(':')? + 1)
    }

    fn rewrite(&self, turns: &[usize]) -> Option<Vec<Patch>> {
        let patch = |&index: &usize| {
            let item = &self.turns()?.items()[self.item_of_turn(index)?];
            let turn = self.item_text(Addition::Turn(index), None);
            Some(Patch::new(item.span.range(), turn))
        };
        turns.iter().map(patch).collect()
    }

    fn item_text(&self, addition: Addition<'_>, indent: Option<usize>) -> String {
        YamlEmitter::to_text(self.output_syntax(), |emitter| match addition {
            Addition::Turn(index) => emitter.turn(self.wanted, index),
            Addition::Between(item) => emitter.between_turns(item, indent),
        })
    }

    fn add(&self, groups: &[(usize, Vec<Addition<'_>>)]) -> Option<Vec<Patch>> {
        let item_texts = |group: &[Addition<'_>], indent| -> Vec<String> {
            let text = |&addition: &_| self.item_text(addition, indent);
            group.iter().map(text).collect()
        };
        let root = &self.tree.root;
        if let Some(list) = self.turns().filter(|list| !list.items().is_empty()) {
            let members = self.collection(list)?;
            let insert = |(turn, group): &(usize, Vec<_>)| {
                let before = match self.line.get(*turn) {
                    Some(_) => self.item_of_turn(*turn)?,
                    None => members.len(),
                };
                Some(members.insert(before, &item_texts(group, members.indent())))
            };
            return groups.iter().map(insert).collect();
        }
        // The first items: under dashes, unless the whole game is in brackets.
        let keys = self.collection(root)?;
        let (_, group) = groups.first()?;
        let Some(indent) = keys.indent() else {
            let items = item_texts(group, None).join(self.output_syntax().comma());
            let patch = self.set(root, "turns", &format!("[{items}]"), keys.len())?;
            return Some(vec![patch]);
        };
        let dashed = |item: &String| format!("\n{:indent$}- {item}", "");
        let items: String = item_texts(group, Some(indent)).iter().map(dashed).collect();
        Some(match self.turns() {
            None => vec![keys.insert(keys.len(), &[format!("turns:{items}")])],
            Some(empty) => {
                let end = empty.span.range().end;
                vec![
                    Patch::new(self.after_turns_key()?..end, ""),
                    Patch::insert(line_end(self.text, end), items),
                ]
            }
        })
    }
}
