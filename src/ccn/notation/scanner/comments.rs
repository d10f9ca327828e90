//! Comments, in braces or to the end of their line.

use super::{LineContent, Scanner};
use crate::ccn::diagnostic::Span;
use crate::ccn::diagnostic::wording::text::{MentionContext, TextFault};
use crate::ccn::notation::escape::unescape;
use crate::ccn::notation::lenient::comment::{self, UnclosedCommentEnd};
use crate::ccn::parsers::token::{Input, first_line};

impl<'a> Scanner<'a> {
    /// Reads the comment at a `{`. In a message, a brace that is never closed is prose.
    pub(super) fn braced_comment(&mut self, at: Input<'a>) -> Option<Input<'a>> {
        match comment::braced(&at[1..]) {
            Ok((rest, _)) => {
                self.add_comment(self.comment_text(at, rest), self.byte_span(at, rest));
                Some(rest)
            }
            Err(_) if self.surroundings.is_message() => None,
            Err(met) => {
                self.is_cut_short |= met == UnclosedCommentEnd::End;
                self.report(TextFault::UnclosedComment(met).at(self.span(at, &at[1..])));
                Some(&at[first_line(at).len()..])
            }
        }
    }

    /// The text of the comment from the `{` at `open` to the `}` before `rest`.
    pub(super) fn comment_text(&self, open: Input<'a>, rest: Input<'a>) -> String {
        // The offsets are taken from the braces, so that no zero-width character at either end is lost.
        let start = self.folded.original_offset(self.offset(open)) + 1;
        unescape(&self.source.text[start..self.folded.original_offset(self.offset(rest) - 1)])
            .into_owned()
    }

    pub(super) fn single_line_comment(&mut self, at: Input<'a>) -> Option<Input<'a>> {
        let (rest, inside) = comment::single_line(at)?;
        // `#12` and `##` are as likely a post's number and a heading as the start of a comment.
        if self.line_content == LineContent::Nothing
            && matches!(at, [b'#', b'#' | b'0'..=b'9', ..])
            && inside.contains(&b':')
        {
            self.warn_of_mentioned_move(inside, MentionContext::AfterHash);
        }
        self.add_comment(self.original(inside).to_owned(), self.byte_span(at, rest));
        Some(rest)
    }

    pub(super) fn add_comment(&mut self, text: String, span: Span) {
        self.note(self.line_content.comment_kind(), text, span);
        self.line_content = self.line_content.max(LineContent::TagOrComment);
    }
}
