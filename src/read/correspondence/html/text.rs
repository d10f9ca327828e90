//! Writes the text of tokens as they pass.

use super::element::{Element, Gap, gap, struck_classes};
use super::open::{OpenElement, OpenElements};
use super::tokens::HtmlToken;
use std::collections::HashSet;
use std::ops::Range;

const CELLS: [&str; 3] = ["td", "th", "caption"];
const LISTS: [&str; 3] = ["ol", "ul", "dl"];

#[derive(Default)]
pub(super) struct Writer {
    pub text: String,
    /// Where the record of a published page stands in the text.
    pub record: Option<Range<usize>>,
    open: OpenElements,
    /// What must come before any more text.
    gap: Gap,
    item_number: Option<u32>,
    quotes: usize,
    /// The depth of the record's element while it is open, and where its text starts.
    in_record: Option<(usize, usize)>,
    /// The style sheet being read, and the classes that earlier ones strike out.
    sheet: String,
    struck_classes: HashSet<String>,
    footer: Option<Footer>,
}

/// A table's footer, which HTML 4 puts above the rows that it is shown below.
struct Footer {
    /// The depth of its table.
    table: usize,
    start: usize,
    end: Option<usize>,
}

impl Writer {
    pub(super) fn take(&mut self, token: HtmlToken<'_>) {
        match token {
            HtmlToken::Start(element) => self.start(element),
            HtmlToken::End(name) => self.end(name),
            HtmlToken::Text(text) if self.open.innermost(&["style"]) > 0 => {
                self.sheet.push_str(text)
            }
            HtmlToken::Text(_) if self.open.style().is_left_out => {}
            HtmlToken::Text(text) if self.open.style().keeps_lines => self.lines(text),
            HtmlToken::Text(text) => self.words(text),
        }
    }

    pub(super) fn finish(&mut self) {
        self.close_from(1);
        if !self.text.ends_with('\n') {
            self.text.push('\n');
        }
    }

    fn start(&mut self, element: &Element) {
        let (name, gap) = (&*element.name, gap(&element.name));
        if name == "br" {
            return self.line_break();
        } else if gap >= Gap::Line {
            self.close_implied(name);
            self.widen(gap);
        }
        if element.is_empty() {
            return;
        }
        if name == "li" {
            self.number_item(element.number);
        }
        match name {
            "tfoot" => self.begin_footer(),
            "tbody" => self.end_footer(),
            _ => {}
        }
        let effect = element.style(&self.struck_classes);
        let frame = self.open.push(name, gap >= Gap::Line, effect);
        frame.is_quote = element.is_quote();
        frame.next_item = (name == "ol").then(|| element.number.unwrap_or(1));
        if frame.is_quote {
            self.quotes += 1;
            self.mark("[quote]");
        } else if element.is_record() && self.quotes == 0 {
            self.write("");
            self.in_record = Some((self.open.depth(), self.text.len()));
        }
    }

    /// Closes the paragraph, item, cell or row that a block of this name ends without a tag.
    fn close_implied(&mut self, name: &str) {
        self.close_if_within(&["p"], self.open.innermost_block().saturating_sub(1));
        let table = self.open.innermost(&["table"]);
        let holder = self
            .open
            .innermost(&["ol", "ul", "dl", "table", "blockquote"]);
        match name {
            "li" => self.close_if_within(&["li"], holder),
            "dd" | "dt" => self.close_if_within(&["dd", "dt"], holder),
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
            self.footer = Some(Footer {
                table,
                start: self.text.len(),
                end: None,
            });
        }
    }

    fn end_footer(&mut self) {
        let table = self.open.innermost(&["table"]);
        if let Some(footer) = self.footer.as_mut().filter(|it| it.table == table) {
            footer.end.get_or_insert(self.text.len());
        }
    }

    /// Moves the footer's text below the rows that came after it.
    fn place_footer(&mut self, footer: Footer) {
        let is_movable = self.record.is_none() && self.in_record.is_none();
        if let Some(end) = footer
            .end
            .filter(|&end| is_movable && end < self.text.len())
        {
            let (rows, words) = (self.text.split_off(end), self.text.split_off(footer.start));
            self.text
                .extend([rows.trim_start_matches('\n'), "\n", &words]);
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

    fn end(&mut self, name: &str) {
        let (gap, depth) = (gap(name), self.open.innermost(&[name]));
        // As in a browser, a stray end tag reaches out of no table, and an inline one out of no
        // block.
        let reach = match name {
            "table" => 0,
            _ if gap >= Gap::Line => self.open.innermost(&["table"]),
            _ => self.open.innermost_block(),
        };
        if depth > reach {
            self.close_from(depth);
        } else if self.open.style().is_left_out {
            self.end_strike(depth);
        }
        match name {
            "br" => self.line_break(),
            "style" => self
                .struck_classes
                .extend(struck_classes(&std::mem::take(&mut self.sheet))),
            "tfoot" => {
                self.end_footer();
                self.widen(gap);
            }
            "li" => {
                self.item_number = None;
                self.widen(gap);
            }
            // Style sheets give a quote's `<cite>` a line of its own.
            "cite" => self.widen(Gap::Line),
            _ => self.widen(gap),
        }
    }

    /// For `<s>a<p>b</s>c`: the paragraph stays open, but is struck out no longer.
    fn end_strike(&mut self, depth: usize) {
        let is_left_out = |frame: &mut OpenElement| frame.style.is_left_out;
        if self.open.at(depth).is_some_and(is_left_out)
            && !self.open.at(depth - 1).is_some_and(is_left_out)
        {
            for depth in depth..=self.open.depth() {
                if let Some(frame) = self.open.at(depth) {
                    frame.style.is_left_out = false;
                }
            }
        }
    }

    fn close_if_within(&mut self, names: &[&str], holder: usize) {
        let depth = self.open.innermost(names);
        if depth > holder {
            self.close_from(depth);
        }
    }

    /// Closes the element at a depth, and all within it.
    fn close_from(&mut self, depth: usize) {
        if let Some((_, start)) = self.in_record.take_if(|record| record.0 >= depth) {
            self.record.get_or_insert(start..self.text.len());
        }
        if let Some(footer) = self.footer.take_if(|footer| footer.table >= depth) {
            self.place_footer(footer);
        }
        while self.open.depth() >= depth
            && let Some(frame) = self.open.pop()
        {
            if frame.is_quote {
                self.quotes -= 1;
                self.mark("[/quote]");
            } else if frame.is_block {
                self.widen(Gap::Line);
            }
        }
    }

    /// A quote's mark, on a line of its own.
    fn mark(&mut self, mark: &str) {
        self.widen(Gap::Line);
        let item_number = self.item_number.take();
        self.write(mark);
        (self.gap, self.item_number) = (Gap::Line, item_number);
    }

    fn widen(&mut self, gap: Gap) {
        self.gap = self.gap.max(gap);
    }

    fn line_break(&mut self) {
        if self.gap >= Gap::Line {
            self.widen(Gap::Paragraph);
        } else {
            self.gap = Gap::None;
            self.text.push('\n');
        }
    }

    fn words(&mut self, text: &str) {
        for (index, word) in text.split(|c: char| c.is_ascii_whitespace()).enumerate() {
            self.widen(if index > 0 { Gap::Space } else { Gap::None });
            if !word.is_empty() {
                self.write(word);
            }
        }
    }

    /// A line end straight after the start of a block belongs to the markup.
    fn lines(&mut self, text: &str) {
        let trimmed = text.strip_prefix('\n').filter(|_| self.gap >= Gap::Line);
        self.write(trimmed.unwrap_or(text));
    }

    fn write(&mut self, text: &str) {
        let ended = self
            .text
            .bytes()
            .rev()
            .take(2)
            .take_while(|&byte| byte == b'\n');
        let ended = if self.text.is_empty() {
            2
        } else {
            ended.count()
        };
        self.text
            .push_str(match (std::mem::take(&mut self.gap), ended) {
                (Gap::Space, 0) => " ",
                (Gap::Line, 0) | (Gap::Paragraph, 1) => "\n",
                (Gap::Paragraph, 0) => "\n\n",
                _ => "",
            });
        if let Some(number) = self.item_number.take() {
            self.text.push_str(&format!("{number}. "));
        }
        self.text.push_str(text);
    }
}
