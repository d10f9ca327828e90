//! Builds the plain text of a page from its tokens, in one pass.

use super::element::{Gap, StartTag, gap, struck_classes};
use super::open_elements::{OpenElement, OpenElements};
use super::tokens::HtmlToken;
use std::collections::HashSet;
use std::ops::Range;

const CELLS: [&str; 3] = ["td", "th", "caption"];
const LISTS: [&str; 3] = ["ol", "ul", "dl"];
const ITEM_CONTAINERS: [&str; 5] = ["ol", "ul", "dl", "table", "blockquote"];

#[derive(Default)]
pub(super) struct TextExtractor {
    pub text: String,
    /// Where the record of a published page stands in the text.
    pub record: Option<Range<usize>>,
    /// Whether struck-out text is kept between `[s]` marks, rather than left out.
    pub marks_struck: bool,
    /// The text of sidebars and signatures, if that is to be kept apart.
    pub asides: Option<String>,
    open: OpenElements,
    /// The white space and the list number to write before the next text.
    gap: Gap,
    item_number: Option<u32>,
    open_quotes: usize,
    /// The depth of the record's element while it is open, and where its text starts.
    in_record: Option<(usize, usize)>,
    /// The style sheet being read, and the classes that earlier ones strike out.
    sheet: String,
    struck_classes: HashSet<String>,
    footer: Option<TableFooter>,
}

/// The text of a `<tfoot>`. HTML 4 puts it above the table's rows, but it is shown below them.
struct TableFooter {
    /// The depth of its table.
    table: usize,
    start: usize,
    end: Option<usize>,
}

impl TextExtractor {
    pub(super) fn add(&mut self, token: HtmlToken<'_>) {
        let effect = self.open.effect();
        let is_in_sheet = self.open.innermost(&["style"]) > 0;
        match token {
            HtmlToken::Start(element) => self.start_tag(element),
            HtmlToken::End(name) => self.end_tag(name),
            HtmlToken::Text(text) if is_in_sheet => self.sheet.push_str(text),
            HtmlToken::Text(_) if effect.is_code || (effect.is_struck && !self.marks_struck) => {}
            HtmlToken::Text(text)
                if effect.is_aside
                    && let Some(asides) = &mut self.asides =>
            {
                asides.extend([text, "\n"]);
            }
            HtmlToken::Text(text) if effect.is_struck => self.write_struck(text),
            HtmlToken::Text(text) if effect.keeps_lines => self.write_preformatted(text),
            HtmlToken::Text(text) => self.write_words(text),
        }
    }

    pub(super) fn finish(&mut self) {
        self.close_from(1);
        if !self.text.ends_with('\n') {
            self.text.push('\n');
        }
    }

    fn start_tag(&mut self, element: &StartTag) {
        let name = &*element.name;
        let gap = gap(name);
        if name == "br" {
            return self.line_break();
        } else if gap >= Gap::Line {
            self.close_implied(name);
            self.widen_gap(gap);
        }
        if element.has_no_content() {
            return;
        }
        match name {
            "li" => self.number_item(element.number),
            "tfoot" => self.begin_footer(),
            "tbody" => self.end_footer(),
            _ => {}
        }
        let effect = element.effect(&self.struck_classes);
        let open = self.open.push(name, gap >= Gap::Line, effect);
        open.is_quote = element.is_quote();
        open.next_item = (name == "ol").then(|| element.number.unwrap_or(1));
        if open.is_quote {
            self.open_quotes += 1;
            self.write_quote_mark("[quote]");
        } else if element.is_record() && self.open_quotes == 0 {
            self.write("");
            self.in_record = Some((self.open.depth(), self.text.len()));
        } else if let Some(link) = &element.game_link {
            self.add(HtmlToken::Text(&format!(" <{link}> ")));
        }
    }

    /// Closes the paragraph, item, cell or row that a block of this name ends without a tag.
    fn close_implied(&mut self, name: &str) {
        self.close_if_within(&["p"], self.open.innermost_block().saturating_sub(1));
        let table = self.open.innermost(&["table"]);
        let container = self.open.innermost(&ITEM_CONTAINERS);
        match name {
            "li" => self.close_if_within(&["li"], container),
            "dd" | "dt" => self.close_if_within(&["dd", "dt"], container),
            "td" | "th" | "tr" | "tbody" | "tfoot" => self.close_if_within(&CELLS, table),
            _ => {}
        }
        if name == "tr" {
            self.close_if_within(&["tr"], table);
        }
    }

    fn begin_footer(&mut self) {
        let table = self.open.innermost(&["table"]);
        if self.footer.is_none() && table > 0 {
            self.write("");
            self.footer = Some(TableFooter {
                table,
                start: self.text.len(),
                end: None,
            });
        }
    }

    fn end_footer(&mut self) {
        let table = self.open.innermost(&["table"]);
        if let Some(footer) = self.footer.as_mut().filter(|footer| footer.table == table) {
            footer.end.get_or_insert(self.text.len());
        }
    }

    /// Moves the footer's text below the rows that came after it.
    fn move_footer_down(&mut self, footer: TableFooter) {
        let is_movable = self.record.is_none() && self.in_record.is_none();
        let has_rows_below = |&end: &usize| end < self.text.len();
        if is_movable && let Some(end) = footer.end.filter(has_rows_below) {
            let rows = self.text.split_off(end);
            let words = self.text.split_off(footer.start);
            let rows = rows.trim_start_matches('\n');
            self.text.extend([rows, "\n", &words]);
        }
    }

    fn number_item(&mut self, given: Option<u32>) {
        let list = self.open.at(self.open.innermost(&LISTS));
        if let Some(next) = list.and_then(|list| list.next_item.as_mut()) {
            let number = given.unwrap_or(*next);
            *next = number.saturating_add(1);
            self.item_number = Some(number);
        }
    }

    fn end_tag(&mut self, name: &str) {
        let gap = gap(name);
        let depth = self.open.innermost(&[name]);
        // As in a browser, an end tag closes nothing outside the current table, and an inline end
        // tag closes nothing outside the current block.
        let limit = match name {
            "table" => 0,
            _ if gap >= Gap::Line => self.open.innermost(&["table"]),
            _ => self.open.innermost_block(),
        };
        if depth > limit {
            self.close_from(depth);
        } else if self.open.effect().is_struck {
            self.end_strike(depth);
        }
        match name {
            "br" => self.line_break(),
            "style" => {
                let sheet = std::mem::take(&mut self.sheet);
                self.struck_classes.extend(struck_classes(&sheet));
            }
            "tfoot" => self.end_footer(),
            "li" => self.item_number = None,
            // Style sheets give a quote's `<cite>` a line of its own.
            "cite" => self.widen_gap(Gap::Line),
            _ => {}
        }
        self.widen_gap(gap);
    }

    /// For `<s>a<p>b</s>c`: the paragraph stays open, but is struck out no longer.
    fn end_strike(&mut self, depth: usize) {
        let is_struck = |open: &mut OpenElement| open.effect.is_struck;
        if self.open.at(depth).is_some_and(is_struck)
            && !self.open.at(depth - 1).is_some_and(is_struck)
        {
            for depth in depth..=self.open.depth() {
                if let Some(open) = self.open.at(depth) {
                    open.effect.is_struck = false;
                }
            }
        }
    }

    fn close_if_within(&mut self, names: &[&str], container: usize) {
        let depth = self.open.innermost(names);
        if depth > container {
            self.close_from(depth);
        }
    }

    /// Closes the element at a depth, and all within it.
    fn close_from(&mut self, depth: usize) {
        if let Some((_, start)) = self.in_record.take_if(|(own, _)| *own >= depth) {
            self.record.get_or_insert(start..self.text.len());
        }
        if let Some(footer) = self.footer.take_if(|footer| footer.table >= depth) {
            self.move_footer_down(footer);
        }
        while self.open.depth() >= depth
            && let Some(open) = self.open.pop()
        {
            if open.is_quote {
                self.open_quotes -= 1;
                self.write_quote_mark("[/quote]");
            } else if open.is_block {
                self.widen_gap(Gap::Line);
            }
        }
    }

    /// Writes `[quote]` or `[/quote]` on a line of its own.
    fn write_quote_mark(&mut self, mark: &str) {
        self.widen_gap(Gap::Line);
        let item_number = self.item_number.take();
        self.write(mark);
        self.gap = Gap::Line;
        self.item_number = item_number;
    }

    fn widen_gap(&mut self, gap: Gap) {
        self.gap = self.gap.max(gap);
    }

    fn line_break(&mut self) {
        if self.gap >= Gap::Line {
            self.widen_gap(Gap::Paragraph);
        } else {
            self.gap = Gap::None;
            self.text.push('\n');
        }
    }

    fn write_words(&mut self, text: &str) {
        for (index, word) in text.split(|c: char| c.is_ascii_whitespace()).enumerate() {
            self.widen_gap(if index > 0 { Gap::Space } else { Gap::None });
            if !word.is_empty() {
                self.write(word);
            }
        }
    }

    fn write_struck(&mut self, text: &str) {
        match self
            .text
            .strip_suffix("[/s]")
            .filter(|_| self.gap <= Gap::Space)
        {
            Some(open) => self.text.truncate(open.len()),
            None => self.write("[s]"),
        }
        self.write_words(&text.replace('[', "("));
        self.text.push_str("[/s]");
    }

    /// A line end straight after the start of a block belongs to the markup.
    fn write_preformatted(&mut self, text: &str) {
        let trimmed = text.strip_prefix('\n').filter(|_| self.gap >= Gap::Line);
        self.write(trimmed.unwrap_or(text));
    }

    fn write(&mut self, text: &str) {
        let is_at_line_start = self.text.is_empty() || self.text.ends_with('\n');
        let is_at_paragraph_start = self.text.is_empty() || self.text.ends_with("\n\n");
        let space = match std::mem::take(&mut self.gap) {
            Gap::Space if !is_at_line_start => " ",
            Gap::Line if !is_at_line_start => "\n",
            Gap::Paragraph if !is_at_line_start => "\n\n",
            Gap::Paragraph if !is_at_paragraph_start => "\n",
            _ => "",
        };
        self.text.push_str(space);
        if let Some(number) = self.item_number.take() {
            self.text.push_str(&format!("{number}. "));
        }
        self.text.push_str(text);
    }
}
