//! HTML to lines of text, with each quote between `[quote]` marks.
//!
//! No tree is built. The tokens pass by once, and only what decides where lines break, what is
//! quoted and what is struck out is remembered.

mod element;
mod extractor;
mod open_elements;
mod tokens;

use crate::read::encoding::{self, Charset, DecodedText};
use encoding_rs::Encoding;
use extractor::TextExtractor;
use tokens::HtmlToken;

/// The text of a mail's body, with what is struck out between `[s]` marks.
pub(crate) fn to_text(html: &str) -> String {
    extract(html, true, None).text
}

/// The text of a web page.
pub(crate) struct PageText {
    pub text: String,
    /// Whether `publish` wrote the page. The text is then only the record embedded in it.
    pub is_published: bool,
    /// The text of its sidebars and signatures.
    pub asides: String,
}

/// With `has_posts`, what is struck out stands between `[s]` marks and asides are kept apart. Without,
/// what is struck out is left out.
pub(crate) fn page_to_text(html: &str, has_posts: bool) -> PageText {
    let TextExtractor {
        text,
        record,
        asides,
        ..
    } = extract(html, has_posts, has_posts.then(String::new));
    let record = record.and_then(|range| text.get(range)).map(str::to_owned);
    PageText {
        is_published: record.is_some(),
        text: record.unwrap_or(text),
        asides: asides.unwrap_or_default(),
    }
}

fn extract(html: &str, marks_struck: bool, asides: Option<String>) -> TextExtractor {
    let mut extractor = TextExtractor::default();
    extractor.marks_struck = marks_struck;
    extractor.asides = asides;
    tokens::for_each(html.as_bytes(), &mut |token| extractor.add(token));
    extractor.finish();
    extractor
}

/// Decodes a page in the encoding that its `<meta>` names, unless the user has named another.
pub(crate) fn decode(html: Vec<u8>, user_charset: Option<Charset>) -> DecodedText {
    let label = declared_charset(&html);
    encoding::decode_labelled(html, label.as_deref(), user_charset)
}

fn declared_charset(html: &[u8]) -> Option<String> {
    /// Browsers look at 1 KiB, but saved pages often have more before it.
    const HEAD: usize = 1 << 16;
    let mut declared = None;
    tokens::for_each(&html[..html.len().min(HEAD)], &mut |token| {
        if let (HtmlToken::Start(element), None) = (token, &declared) {
            declared = element.charset();
        }
    });
    // A page whose `<meta>` was readable as ASCII is not UTF-16, whatever it claims.
    let is_possible = |label: &String| {
        let encoding = Encoding::for_label(label.as_bytes());
        encoding.is_none_or(|encoding| encoding.output_encoding() == encoding)
    };
    declared.filter(is_possible)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_reads(cases: &[(&str, &str)]) {
        for (html, text) in cases {
            assert_eq!(page_to_text(html, false).text.trim_end(), *text, "{html}");
        }
    }

    #[test]
    fn blocks_break_lines_and_other_space_collapses() {
        assert_reads(&[
            ("<p>a\n  <b>b</b>c<p>d<br>e<br><br>f", "a bc\n\nd\ne\n\nf"),
            ("<div>a</div><div><br></div><div>b</div>", "a\n\nb"),
            ("<pre>\na\n  b</pre>c", "a\n  b\n\nc"),
            (
                "<span style='white-space: pre-wrap'>a\nb</span> c\nd",
                "a\nb c d",
            ),
            ("d6&ndash;e7 &amp; &#x41;&nbsp;b", "d6–e7 & A\u{a0}b"),
            (
                "<title>a<b></title><style>p{}</style><script>'<p>'</script>c<!-- d -->",
                "c",
            ),
            ("<noscript><p>a</p></noscript>", "a"),
        ]);
    }

    #[test]
    fn a_footer_comes_last_and_a_class_may_strike_out() {
        assert_reads(&[
            (
                "<table><tfoot><tr><td>c<tbody><tr><td>a<td>b</table>d",
                "a\nb\nc\n\nd",
            ),
            ("<table><tfoot><td>b</tfoot><tr><td>a", "a\nb"),
            (
                "<style>p .b, span.A{text-decoration: line-through}</style>\
                 <span class='x a'>a</span><i class=b>b</i>",
                "b",
            ),
        ]);
    }

    #[test]
    fn no_part_of_a_table_or_list_is_lost() {
        assert_reads(&[
            (
                "<table><caption>a<tr><td colspan=3>b<td rowspan=2><tfoot><td>c</table>",
                "a\nb\nc",
            ),
            (
                "<ol start=4><li><p>a<ol><li>b<li>c</ol><li>d<li value=9>e",
                "4. a\n\n1. b\n2. c\n\n5. d\n9. e",
            ),
            (
                "<ol><li>a</li><ul><li>b</li></ul><li></li><li>c</ol>",
                "1. a\n\nb\n\n3. c",
            ),
        ]);
    }

    #[test]
    fn what_is_struck_out_is_left_out() {
        assert_reads(&[
            ("R: <s>a</s> b <del>c<del>d</del>e</del> f", "R: b f"),
            (
                "<span style='text-decoration:line-through'>a<span>b</span>c</span>d",
                "d",
            ),
            ("<p><strike>a<p>b", "b"),
            ("<del><p>a</p><p>b</p></del>c", "c"),
        ]);
    }

    #[test]
    fn quotes_are_marked_however_they_nest() {
        assert_reads(&[
            ("a<blockquote>b</blockquote>c", "a\n[quote]\nb\n[/quote]\nc"),
            (
                "<div class='x quote'><div>a</div>b</div>c",
                "[quote]\na\nb\n[/quote]\nc",
            ),
            ("<b><blockquote>a</b></p>b", "[quote]\na\n\nb\n[/quote]"),
            (
                "<p>a<blockquote>b</p>c</blockquote>",
                "a\n[quote]\nb\n\nc\n[/quote]",
            ),
            (
                "<div class=quote><table><td>a</div>b</table></div>",
                "[quote]\n\na\nb\n\n[/quote]",
            ),
        ]);
    }

    #[test]
    fn a_published_page_gives_its_record() {
        let page = "<p>e7-e8<pre id=ccn-record hidden>R: d6-e7 {&lt;}\n</pre>";
        assert_eq!(page_to_text(page, false).text, "R: d6-e7 {<}\n");
        assert!(
            page_to_text(&format!("n12-m11<blockquote>{page}"), false)
                .text
                .starts_with("n12-m11")
        );
    }

    #[test]
    fn a_page_names_its_charset_in_two_ways() {
        let equivalent = "<META http-equiv=Content-Type content='text/html; Charset=gbk'>";
        for page in ["<head><meta name=a><meta charset=gbk>", equivalent] {
            assert_eq!(declared_charset(page.as_bytes()).as_deref(), Some("gbk"));
        }
        assert_eq!(declared_charset(b"<meta charset=utf-16>"), None);
    }
}
