//! Setting text in columns.

use textwrap::core::display_width;

/// The width to fill where the output is not a terminal.
pub(crate) const DEFAULT_WIDTH: usize = 80;

/// Rows of cells, each column as wide as its widest cell. Cells may hold colour.
pub(crate) fn aligned_columns(rows: &[Vec<String>], gap: usize) -> String {
    let mut widths: Vec<usize> = Vec::new();
    for row in rows {
        widths.resize(widths.len().max(row.len()), 0);
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = display_width(cell).max(*width);
        }
    }
    let line = |row: &Vec<String>| {
        let padded = row
            .iter()
            .zip(&widths)
            .map(|(cell, width)| cell.clone() + &" ".repeat(width + gap - display_width(cell)));
        padded.collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// Blocks of lines side by side, as many as fit in `width`, with a blank line above each row.
pub(super) fn side_by_side(blocks: &[String], width: usize) -> String {
    const GAP: usize = 4;
    let lines = blocks.iter().flat_map(|block| block.lines());
    let widest = lines.map(display_width).max().unwrap_or(0);
    let row_of_blocks = |blocks: &[String]| {
        let height = blocks.iter().map(|block| block.lines().count()).max();
        let cells = |index| {
            let line = |block: &String| block.lines().nth(index).unwrap_or_default().to_owned();
            blocks.iter().map(line).collect()
        };
        let rows: Vec<_> = (0..height.unwrap_or(0)).map(cells).collect();
        "\n".to_owned() + &aligned_columns(&rows, GAP)
    };
    let blocks_per_row = ((width + GAP) / (widest + GAP)).max(1);
    blocks.chunks(blocks_per_row).map(row_of_blocks).collect()
}

pub(crate) fn indented(text: &str, by: usize) -> String {
    textwrap::indent(text, &" ".repeat(by))
}

/// Lines of at most `width` columns. The first starts with `prefix`, and the others are indented
/// by its width. A prefix that leaves too little room gets lines of its own.
pub(crate) fn wrapped(text: &str, prefix: &str, width: usize) -> String {
    if display_width(prefix) > width * 2 / 3 {
        let indent = " ".repeat((prefix.len() - prefix.trim_start().len() + 2).min(width * 2 / 3));
        return textwrap::fill(prefix.trim_end(), width.max(1))
            + "\n"
            + &wrapped(text, &indent, width);
    }
    let indent = " ".repeat(display_width(prefix));
    let options = textwrap::Options::new(width.max(1))
        .initial_indent(prefix)
        .subsequent_indent(&indent)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options) + "\n"
}
