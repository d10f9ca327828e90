//! A game as a post for a forum, which reads back as that game.
//!
//! The notation in it is never escaped, since an escape would be read back too. Notation that a
//! forum could take for markup is set as code instead.

use super::tree::{LineTree, Waypoint};
use super::{after, title};
use crate::Reader;
use crate::ccn::notation;
use crate::ccn::record::{NoteKind, Record, Tags};
use crate::ccn::replay::{Frame, complete};
use crate::write::render::{self, Scene};
use crate::write::report::{forum, standing};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Markup {
    Markdown,
    Bbcode,
}

pub(crate) struct WriteUp<'a> {
    pub record: &'a Record,
    pub markup: Markup,
    /// How many sixths the diagrams are turned clockwise.
    pub sixths: u8,
    /// Whether the diagrams name every hole.
    pub labels: bool,
}

impl WriteUp<'_> {
    /// None if the game's table cannot be set up.
    pub(crate) fn text(&self) -> Option<String> {
        let record = complete(self.record);
        let (tree, line) = (LineTree::new(&record), &record.line);
        let last = tree.frame(tree.last())?;
        let mut post = Typesetter::new(self.markup);
        post.paragraph(self.naming_if_safe(|tags| self.markup.heading(&title(&last.game, tags))));
        post.paragraph(self.markup.block(&notation::write_header(&record)));
        let mut round = None;
        for turns in 0..=line.len() {
            let notes = line.notes_after(turns);
            if let Some(index) = turns.checked_sub(1) {
                let number = line.turn(index).round;
                round = number.or(round);
                // After a break a reader needs the round again, where it is known.
                let again = round.filter(|_| post.is_broken() && turns <= tree.last().turns);
                let text = notation::write_bare_turn(line, index, number.or(again));
                post.turn(&text, number.is_some());
            }
            let asides = notes.iter().filter(|note| !note.is_on_turn());
            let lines = line.side_lines_after(turns).iter();
            lines.for_each(|side| post.remark(&notation::write_side_line(side)));
            asides.for_each(|note| post.remark(&notation::write_comment(&note.text)));
            for (branch, frame) in marked(&tree, Waypoint { branch: 0, turns }) {
                // The last diagram follows anyway.
                if branch > 0 || turns < line.len() {
                    post.paragraph(self.markup.block(&self.diagram(&tree, branch, frame)));
                }
            }
        }
        let mut ending = self.diagram(&tree, 0, last);
        if !tree.outcome.is_valid() {
            ending += "The record has an error. This is its last legal position.\n";
        }
        let standing = |tags: &Tags| standing::lines(&last.game, tags);
        post.paragraph(
            self.markup
                .block(&(ending + &self.naming_if_safe(standing))),
        );
        Some(post.finish())
    }

    fn diagram(&self, tree: &LineTree, branch: usize, frame: &Frame) -> String {
        let scene = Scene {
            trail: &frame.path,
            sixths: self.sixths,
            ..Scene::new(&frame.game, tree.outcome.coords)
        };
        let board = render::diagram(&scene, self.labels, false);
        format!("{board}\n{}", after(frame, scene.coords, branch))
    }

    /// Words with the players' names, or without them if a name would be read as play.
    fn naming_if_safe(&self, words: impl Fn(&Tags) -> String) -> String {
        let named = words(&self.record.tags);
        let probe = format!("{named}\n\n1. R: d6-e7\n");
        let records: Vec<Record> = Reader::new(probe.as_bytes()).flatten().collect();
        let is_prose = matches!(&records[..], [only]
            if only.tags.is_empty() && only.line.len() == 1 && only.findings.iter().len() == 0);
        if is_prose {
            named
        } else {
            words(&Tags::default())
        }
    }
}

/// The positions after marked turns: that at a waypoint, and those of the side lines behind it.
fn marked(tree: &LineTree, at: Waypoint) -> Vec<(usize, &Frame)> {
    let notes = tree.branches[at.branch].line.notes_after(at.turns);
    let is_marked = notes.iter().any(|note| note.kind == NoteKind::Marks);
    let own = tree.frame(at).filter(|_| is_marked);
    let mut all = Vec::from_iter(own.map(|frame| (at.branch, frame)));
    for &branch in tree.lines_behind(at) {
        for turns in 0..=tree.branches[branch].played() {
            all.extend(marked(tree, Waypoint { branch, turns }));
        }
    }
    all
}

/// A post as it is written, a line at a time.
struct Typesetter {
    markup: Markup,
    paragraphs: Vec<String>,
    /// The lines of the paragraph that is being written.
    lines: Vec<String>,
    /// Turns that wait to be set in bold on one line.
    run: Vec<String>,
}

impl Typesetter {
    fn new(markup: Markup) -> Self {
        Self {
            markup,
            paragraphs: Vec::new(),
            lines: Vec::new(),
            run: Vec::new(),
        }
    }

    /// Whether a comment, a side line or a diagram stands between the last turn and the next.
    fn is_broken(&self) -> bool {
        self.run.is_empty()
    }

    fn turn(&mut self, text: &str, starts_round: bool) {
        if starts_round {
            self.end_run("");
        }
        match text.find(" {").map(|at| text.split_at(at)) {
            _ if !is_plain(text) => self.remark(text),
            Some((turn, comments)) => {
                self.run.push(turn.to_owned());
                self.end_run(comments);
            }
            None => self.run.push(text.to_owned()),
        }
    }

    fn end_run(&mut self, comments: &str) {
        if !self.run.is_empty() {
            let turns = std::mem::take(&mut self.run).join(" ");
            self.lines.push(self.markup.bold(&turns) + comments);
        }
    }

    /// Notation on a line of its own.
    fn remark(&mut self, text: &str) {
        self.end_run("");
        if is_plain(text) {
            self.lines.push(text.to_owned());
        } else if self.markup == Markup::Markdown && !text.contains('\n') {
            self.lines.push(forum::code_span(text));
        } else {
            self.paragraph(self.markup.block(&format!("{text}\n")));
        }
    }

    fn paragraph(&mut self, text: String) {
        self.end_paragraph();
        self.paragraphs.push(text.trim_end().to_owned());
    }

    fn end_paragraph(&mut self) {
        self.end_run("");
        if !self.lines.is_empty() {
            let lines = std::mem::take(&mut self.lines);
            self.paragraphs.push(lines.join(self.markup.line_break()));
        }
    }

    fn finish(mut self) -> String {
        self.end_paragraph();
        self.paragraphs.join("\n\n") + "\n"
    }
}

/// Whether a text shows as it is in any forum's markup, and calls nobody by `@`.
fn is_plain(text: &str) -> bool {
    !text.contains(|c| "\n\t\\`*_~^[]<>&|#@$".contains(c))
}

impl Markup {
    fn heading(self, title: &str) -> String {
        let title: String = title.chars().filter(|c| is_plain(&c.to_string())).collect();
        match self {
            Self::Markdown => format!("## {title}"),
            Self::Bbcode => self.bold(&title),
        }
    }

    fn bold(self, text: &str) -> String {
        match self {
            Self::Markdown => format!("**{text}**"),
            Self::Bbcode => format!("[b]{text}[/b]"),
        }
    }

    fn block(self, text: &str) -> String {
        match self {
            Self::Markdown => forum::markdown(text),
            Self::Bbcode => forum::bbcode_notation(text),
        }
    }

    fn line_break(self) -> &'static str {
        match self {
            Self::Markdown => "  \n",
            Self::Bbcode => "\n",
        }
    }
}
