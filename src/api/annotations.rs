//! Reading and setting a record's tags, comments and side lines.

use crate::ccn::diagnostic::wording::argument::ArgumentFault;
use crate::ccn::diagnostic::{Code, Diagnostic, InputSpan, Source};
use crate::ccn::notation;
use crate::ccn::record::{Note, NoteKind, Record, SideLine, SideLineKind, Tag, TagKey};
use crate::ccn::replay::{self, ReplayStart};
use std::sync::Arc;

impl Record {
    /// Each tag's name and value, in the order in which they are written.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|tag| (tag.name(), tag.value.as_str()))
    }

    /// Sets a tag, in place of any with that name in any letter case. The game is not replayed.
    ///
    /// ```
    /// let mut record: sternhalma::Record = "R: d6-e7".parse()?;
    /// record.set_tag("Red", "Ana")?;
    /// record.set_tag("Event", "Winter ladder")?;
    /// assert!(record.remove_tag("event"));
    /// assert!(record.tags().eq([("Red", "Ana")]));
    /// assert_eq!(record.set_tag("Rules", "fsat").unwrap_err().code(), "unknown-rule");
    /// # Ok::<(), sternhalma::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    /// If the name is not one word, if the value of a tag such as `Seats` cannot be read, or past
    /// the limit on tags. The record is then as it was.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), Diagnostic> {
        if !notation::is_tag_name(name) {
            return Err(ArgumentFault::TagName(name).into());
        }
        let tag = Tag::named(name, value);
        let mut alone = Self::default();
        alone.tags.add_checked(tag.clone())?;
        if tag.canonical().is_none()
            && let Err(mut errors) = ReplayStart::new(&alone, None)
        {
            return Err(errors.swap_remove(0));
        }
        if !tag.key.is_free_text() {
            self.known_end.forget();
        }
        if self.tags.named(name).is_none() {
            return self.tags.add_checked(tag);
        }
        self.tags.set(tag);
        Ok(())
    }

    /// Removes the tag with this name in any letter case, and says whether there was one.
    pub fn remove_tag(&mut self, name: &str) -> bool {
        self.known_end.forget();
        self.tags.remove_named(name)
    }

    /// The comments and the prose between a turn, from 1, and the next. Turn 0 stands for the start.
    pub fn comments(&self, turn: usize) -> impl Iterator<Item = &str> {
        let notes = self.line.notes_after(turn).iter();
        let comments = notes.filter(|note| note.kind != NoteKind::Marks);
        comments.map(|note| note.text.as_str())
    }

    /// Puts one comment in place of the [`comments`](Self::comments) of a turn. An empty one leaves none.
    ///
    /// ```
    /// let mut record: sternhalma::Record = "1. R: d6-e7 {book} G: n12-m11".parse()?;
    /// assert!(record.comments(1).eq(["book"]));
    /// record.set_comment(1, "")?;
    /// record.set_comment(2, "the usual reply")?;
    /// assert!(record.to_ccn()?.ends_with("1. R: d6-e7\n   G: n12-m11 {the usual reply}\n"));
    /// # Ok::<(), sternhalma::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    /// If the record has no such turn.
    pub fn set_comment(&mut self, turn: usize, text: &str) -> Result<(), Diagnostic> {
        self.require_turn(turn, 0)?;
        let kind = match turn {
            0 => NoteKind::OwnLineComment,
            _ => NoteKind::Comment,
        };
        let comment = Note::new(turn, kind, text.trim());
        self.line
            .replace_comments(turn, (!comment.text.is_empty()).then_some(comment));
        Ok(())
    }

    /// For each side line in place of a turn, from 1: the game as it would have gone.
    pub fn alternatives(&self, turn: usize) -> Vec<Self> {
        self.games_along(turn, SideLineKind::Alternative)
    }

    /// For each conditional line that goes on after a turn, from 1: the game as it would go.
    pub fn conditional_lines(&self, turn: usize) -> Vec<Self> {
        self.games_along(turn, SideLineKind::Conditional)
    }

    /// Judges one or more turns in notation, and adds them as a side line in place of a turn, from 1.
    ///
    /// ```
    /// let mut record: sternhalma::Record = "1. R: d6-e7 G: n12-m11".parse()?;
    /// record.add_alternative(2, "o11-m9 {sharper} c5-e5")?;
    /// let last = record.alternatives(2)[0].turns().last().expect("it has three turns");
    /// assert_eq!(last.to_string(), "2. R: c5-e5");
    /// record.remove_side_lines(2);
    /// assert!(record.alternatives(2).is_empty());
    /// # Ok::<(), sternhalma::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    /// If the record is invalid or has no such turn, or if the line cannot be read or is illegal.
    /// The record is then as it was.
    pub fn add_alternative(&mut self, turn: usize, turns: &str) -> Result<(), Diagnostic> {
        self.require_turn(turn, 1)?;
        self.add_side_line(
            turn,
            SideLineKind::Alternative,
            &InputSpan::whole(Source::whole(turns)),
        )
        .map(drop)
    }

    /// Judges a turn that may come next and the answer to it, and adds them as a conditional line.
    ///
    /// ```
    /// let mut record: sternhalma::Record = "1. R: d6-e7".parse()?;
    /// record.add_conditional_line("n12-m11 c5-e5")?;
    /// assert_eq!(record.conditional_lines(1).len(), 1);
    /// record.push("n12-m11")?;
    /// assert_eq!(record.turns().count(), 3);
    /// # Ok::<(), sternhalma::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    /// If the record is invalid or its game is over, or if the line cannot be read or is illegal.
    /// The record is then as it was.
    pub fn add_conditional_line(&mut self, turns: &str) -> Result<(), Diagnostic> {
        self.add_conditional(&InputSpan::whole(Source::whole(turns)))
            .map(drop)
    }

    /// Removes the alternatives to a turn, from 1, and the conditional lines that go on after it.
    pub fn remove_side_lines(&mut self, turn: usize) {
        self.line
            .edit_side_lines(|all| all.retain(|side| side.after != turn));
    }

    pub(crate) fn add_conditional(
        &mut self,
        text: &InputSpan,
    ) -> Result<Vec<Diagnostic>, Diagnostic> {
        if let Some(error) = self.declared_over_error() {
            return Err(error);
        }
        self.add_side_line(self.line.len(), SideLineKind::Conditional, text)
    }

    /// Completes a side line, and adds it after so many turns. Gives the warnings about it as it was written.
    fn add_side_line(
        &mut self,
        after: usize,
        kind: SideLineKind,
        text: &InputSpan,
    ) -> Result<Vec<Diagnostic>, Diagnostic> {
        let side = SideLine {
            after,
            ..notation::read_side_line(text, kind, &self.tags)?
        };
        let (source, fork) = (side.line.source().cloned(), side.fork());
        let mut longer = self.clone();
        longer.line.add_side_line(side);
        let outcome = longer.replay();
        let is_in_line = |found: &&Diagnostic| {
            let sources = found.span().zip(source.as_ref());
            sources.is_some_and(|(span, own)| Arc::ptr_eq(&span.source, own))
        };
        let rejects_line = |found: &&Diagnostic| {
            found.is_error() || (is_in_line(found) && found.is(Code::IllegalLine))
        };
        if let Some(error) = outcome.diagnostics().iter().find(rejects_line) {
            return Err(error.clone().into_error());
        }
        replay::complete_from(&mut longer, &outcome, fork);
        *self = longer;
        Ok(outcome
            .diagnostics()
            .iter()
            .filter(is_in_line)
            .cloned()
            .collect())
    }

    fn games_along(&self, after: usize, kind: SideLineKind) -> Vec<Self> {
        let sides = self.line.side_lines_after(after).iter();
        let of_kind = sides.filter(|side| side.kind == kind);
        of_kind.map(|side| self.game_along(&[side])).collect()
    }

    /// The game as it would go along the last of these side lines, each of which stands in the one before.
    pub(crate) fn game_along(&self, nested: &[&SideLine]) -> Self {
        // Seats that were inferred may rest on the turns that are cut off.
        let mut game = replay::complete(self);
        game.tags.remove(TagKey::Result);
        game.tags.remove(TagKey::Termination);
        let mut fork = 0;
        for side in nested {
            let side = side.moved_to(fork + side.after);
            fork = side.fork();
            game.mentions.retain(|mention| mention.after <= fork);
            game.line.continue_along(&side);
        }
        replay::complete(&game)
    }

    fn require_turn(&self, turn: usize, first: usize) -> Result<(), Diagnostic> {
        let turns = self.line.len();
        let is_there = (first..=turns).contains(&turn);
        is_there
            .then_some(())
            .ok_or_else(|| ArgumentFault::NoSuchTurn { turn, turns }.into())
    }
}
