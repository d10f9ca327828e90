//! A game as a post for a forum, which reads back as that game.
//!
//! The notation in it is never escaped, since an escape would be read back too. Notation that a
//! forum could take for markup is set as code instead.

use super::title;
use crate::ccn::notation;
use crate::ccn::record::{Record, Tags};
use crate::ccn::replay::{Frame, complete};
use crate::write::frames::{FrameId, LineTree};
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
    /// Of the diagrams, in sixths of a turn clockwise.
    pub rotation: u8,
    /// Whether the diagrams name every hole.
    pub labels: bool,
}

impl WriteUp<'_> {
    /// None if the game cannot be set up.
    ///
    /// The heading and the standing are the only text that holds names outside a tag or a comment.
    /// Each leaves the names out unless it `is_prose` with them, as it is not with `R: d5-e5`.
    pub(crate) fn text(&self, is_prose: fn(&str) -> bool) -> Option<String> {
        let record = complete(self.record);
        let line = &record.line;
        let tree = LineTree::new(&record);
        let last = tree.frame(tree.end())?;
        let safely = |write: &dyn Fn(&Tags) -> String| match write(&self.record.tags) {
            named if is_prose(&named) => named,
            _ => write(&Tags::default()),
        };
        let heading = safely(&|tags| self.markup.heading(&title(&last.game, tags)));
        let standing = safely(&|tags| standing::headline_and_places(&last.game, tags));
        let mut post = PostBuilder::new(self.markup);
        post.paragraph(&heading);
        post.code_block(&notation::write_header(&record));
        let mut round = None;
        for turns in 0..=line.len() {
            if let Some(index) = turns.checked_sub(1) {
                let number = line.turn(index).round;
                round = number.or(round);
                // After a comment, a side line or a diagram, a reader needs the round again.
                let is_interrupted = post.pending_turns.is_empty();
                let again = round.filter(|_| is_interrupted && turns <= tree.end().turns);
                let text = notation::write_turn(line, index, number.or(again));
                post.turn(&text, number.is_some());
            }
            for item in line.between_turns(turns) {
                post.own_line(&notation::write_between_turns(item));
            }
            for (number, frame) in marked_frames(&tree, FrameId::in_main_line(turns)) {
                // The last diagram follows anyway.
                if number > 0 || turns < line.len() {
                    post.code_block(&self.diagram(&tree, number, frame));
                }
            }
        }
        let mut ending = self.diagram(&tree, 0, last);
        if !tree.outcome.is_valid() {
            ending += "The record has an error. This is its last legal position.\n";
        }
        post.code_block(&(ending + &standing));
        Some(post.paragraphs.join("\n\n") + "\n")
    }

    fn diagram(&self, tree: &LineTree, line: usize, frame: &Frame) -> String {
        let scene = Scene::of_frame(frame, tree.outcome.coords, self.rotation);
        let board = render::diagram(&scene, self.labels, false);
        board + "\n" + &render::turn_caption(frame, scene.coords, line)
    }
}

/// Each frame with a marked turn, and its line: at `id`, or in the side lines written after `id`.
fn marked_frames(tree: &LineTree, id: FrameId) -> Vec<(usize, &Frame)> {
    let is_marked = tree.lines[id.line].marks_after(id.turns).next().is_some();
    let own = tree.frame(id).filter(|_| is_marked);
    let mut all = Vec::from_iter(own.map(|frame| (id.line, frame)));
    for &line in tree.side_lines_after(id) {
        for turns in 0..=tree.lines[line].legal_turns() {
            all.extend(marked_frames(tree, FrameId { line, turns }));
        }
    }
    all
}

struct PostBuilder {
    markup: Markup,
    paragraphs: Vec<String>,
    /// The lines of the paragraph that is being written.
    lines: Vec<String>,
    /// Turns that will go on one line, in bold.
    pending_turns: Vec<String>,
}

impl PostBuilder {
    fn new(markup: Markup) -> Self {
        Self {
            markup,
            paragraphs: Vec::new(),
            lines: Vec::new(),
            pending_turns: Vec::new(),
        }
    }

    fn turn(&mut self, text: &str, starts_round: bool) {
        if starts_round {
            self.flush_turns("");
        }
        match text.find(" {").map(|at| text.split_at(at)) {
            _ if text.contains(is_markup) => self.own_line(text),
            Some((turn, comments)) => {
                self.pending_turns.push(turn.to_owned());
                self.flush_turns(comments);
            }
            None => self.pending_turns.push(text.to_owned()),
        }
    }

    fn flush_turns(&mut self, comments: &str) {
        if !self.pending_turns.is_empty() {
            let turns = std::mem::take(&mut self.pending_turns).join(" ");
            self.lines.push(self.markup.bold(&turns) + comments);
        }
    }

    /// Adds notation on a line of its own.
    fn own_line(&mut self, text: &str) {
        self.flush_turns("");
        if !text.contains(is_markup) {
            self.lines.push(text.to_owned());
        } else if self.markup == Markup::Markdown && !text.contains('\n') {
            self.lines.push(forum::code_span(text));
        } else {
            self.code_block(&format!("{text}\n"));
        }
    }

    fn code_block(&mut self, text: &str) {
        self.paragraph(&match self.markup {
            Markup::Markdown => forum::markdown_block(text),
            Markup::Bbcode => forum::bbcode_notation_block(text),
        });
    }

    /// Ends the paragraph that is being written, and adds `text` as the next.
    fn paragraph(&mut self, text: &str) {
        self.flush_turns("");
        if !self.lines.is_empty() {
            let line_break = match self.markup {
                Markup::Markdown => "  \n",
                Markup::Bbcode => "\n",
            };
            self.paragraphs.push(self.lines.join(line_break));
            self.lines.clear();
        }
        self.paragraphs.push(text.trim_end().to_owned());
    }
}

/// Whether a forum may take a character for markup, or for the `@` that mentions a user.
fn is_markup(c: char) -> bool {
    "\n\t\\`*_~^[]<>&|#@$".contains(c)
}

impl Markup {
    fn heading(self, title: &str) -> String {
        let title = title.replace(is_markup, "");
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
}
