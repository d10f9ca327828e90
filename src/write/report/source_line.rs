//! The line of the input that a span is on, short and safe to show.

use crate::ccn::diagnostic::InputSpan;
use crate::text::clean;

/// The most characters shown before, inside and after a label.
const MAX_BEFORE: usize = 36;
const MAX_INSIDE: usize = 60;
const MAX_AFTER: usize = 30;

/// The text before, inside and after a span, on the span's first line.
pub(crate) fn split_line(span: &InputSpan) -> [String; 3] {
    let text = &span.source.text;
    let start = text.floor_char_boundary(span.bytes.start as usize);
    let end = text.ceil_char_boundary(span.bytes.end as usize).max(start);
    let before = rest_of_line(text[..start].chars().rev(), MAX_BEFORE);
    let inside = rest_of_line(text[start..end].chars(), MAX_INSIDE);
    let is_whole = inside.chars().count() <= MAX_INSIDE && !text[start..end].contains('\n');
    let following = if is_whole { &text[end..] } else { "" };
    let after = rest_of_line(following.chars(), MAX_AFTER);
    [before.chars().rev().collect(), inside, after]
}

/// The characters up to a line break, with `...` for any past the first `max`.
fn rest_of_line(characters: impl Iterator<Item = char>, max: usize) -> String {
    let mut line = characters.take_while(|&c| c != '\n');
    let kept: String = line.by_ref().take(max).collect();
    let is_cut = kept.chars().count() == max && line.next().is_some();
    clean(&kept) + if is_cut { "..." } else { "" }
}
