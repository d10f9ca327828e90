//! A game as a post for a forum, which reads back as that game.
//!
//! The notation in it is never escaped, since an escape would be read back too. Notation that a
//! forum could take for markup is set as code instead.

use super::title;
use crate::ccn::notation;
use crate::ccn::record::{Record, Tags};
use crate::ccn::replay::{Frame, complete};
use crate::game::play::Game;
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

/// The parts of a write-up that hold names outside any tag or comment.
pub(crate) struct WriteUpCaptions {
    pub heading: String,
    /// Who is to move or has won, under the last diagram.
    pub standing: String,
}

impl WriteUpCaptions {
    pub(crate) fn new(game: &Game, tags: &Tags, markup: Markup) -> Self {
        Self {
            heading: markup.heading(&title(game, tags)),
            standing: standing::headline_and_places(game, tags),
        }
    }
}

impl WriteUp<'_> {
    /// None if the game cannot be set up.
    pub(crate) fn text(&self, captions: &WriteUpCaptions) -> Option<String> {
        let record = complete(self.record);
        let line = &record.line;
        let tree = LineTree::new(&record);
        let last = tree.frame(tree.end())?;
        let mut post = PostBuilder::new(self.markup);
        post.paragraph(&captions.heading);
        post.code_block(&notation::write_header(&record));
        let mut round = None;
        for turns in 0..=line.len() {
            if let Some(index) = turns.checked_sub(1) {
                let number = line.turn(index).round;
                round = number.or(round);
                // After an interruption a reader needs the round again, where it is known.
                let again = round.filter(|_| post.is_interrupted() && turns <= tree.end().turns);
                let text = notation::write_turn(line, index, number.or(again));
                post.turn(&text, number.is_some());
            }
            for side in line.side_lines_after(turns) {
                post.own_line(&notation::write_side_line(side));
            }
            let notes = line.notes_after(turns).iter();
            for note in notes.filter(|note| !note.is_on_turn()) {
                post.own_line(&notation::write_comment(&note.text));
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
        post.code_block(&(ending + &captions.standing));
        Some(post.finish())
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

    /// Whether a comment, a side line or a diagram stands between the last turn and the next.
    fn is_interrupted(&self) -> bool {
        self.pending_turns.is_empty()
    }

    fn turn(&mut self, text: &str, starts_round: bool) {
        if starts_round {
            self.flush_turns("");
        }
        match text.find(" {").map(|at| text.split_at(at)) {
            _ if !is_markup_free(text) => self.own_line(text),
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
        if is_markup_free(text) {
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

    fn paragraph(&mut self, text: &str) {
        self.end_paragraph();
        self.paragraphs.push(text.trim_end().to_owned());
    }

    fn end_paragraph(&mut self) {
        self.flush_turns("");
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

/// Whether a text shows as it is in any forum's markup, and mentions no user with `@`.
fn is_markup_free(text: &str) -> bool {
    !text.contains(|c| "\n\t\\`*_~^[]<>&|#@$".contains(c))
}

impl Markup {
    fn heading(self, title: &str) -> String {
        let title: String = title
            .chars()
            .filter(|c| is_markup_free(&c.to_string()))
            .collect();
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

    fn line_break(self) -> &'static str {
        match self {
            Self::Markdown => "  \n",
            Self::Bbcode => "\n",
        }
    }
}
