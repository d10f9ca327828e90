//! Setting text in columns.

use textwrap::core::display_width;

/// The width to fill where the output is no terminal.
pub(super) const USUAL_WIDTH: usize = 80;

/// Rows of cells, each column as wide as its widest cell. Cells may hold colour.
pub(crate) fn table(rows: &[Vec<String>], gap: usize) -> String {
    let mut widths: Vec<usize> = Vec::new();
    for row in rows {
        widths.resize(widths.len().max(row.len()), 0);
        widths
            .iter_mut()
            .zip(row)
            .for_each(|(width, cell)| *width = display_width(cell).max(*width));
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

/// Blocks of lines, as many abreast as fit in `width`, with a blank line above each rank.
pub(super) fn abreast(blocks: &[String], width: usize) -> String {
    const GAP: usize = 4;
    let widest = blocks
        .iter()
        .flat_map(|block| block.lines())
        .map(display_width)
        .max()
        .unwrap_or(0);
    let rank = |blocks: &[String]| {
        let height = blocks
            .iter()
            .map(|block| block.lines().count())
            .max()
            .unwrap_or(0);
        let row = |row| {
            blocks
                .iter()
                .map(|block| block.lines().nth(row).unwrap_or_default().to_owned())
                .collect()
        };
        "\n".to_owned() + &table(&(0..height).map(row).collect::<Vec<_>>(), GAP)
    };
    blocks
        .chunks(((width + GAP) / (widest + GAP)).max(1))
        .map(rank)
        .collect()
}

pub(crate) fn indented(text: &str, by: usize) -> String {
    textwrap::indent(text, &" ".repeat(by))
}

/// Lines of at most `width` columns. The first starts with `lead`, and the others stand under it.
pub(super) fn wrapped(text: &str, lead: &str, width: usize) -> String {
    if display_width(lead) > width * 2 / 3 {
        let indent = " ".repeat((lead.len() - lead.trim_start().len() + 2).min(width * 2 / 3));
        return textwrap::fill(lead.trim_end(), width.max(1))
            + "\n"
            + &wrapped(text, &indent, width);
    }
    let indent = " ".repeat(display_width(lead));
    let options = textwrap::Options::new(width.max(1))
        .initial_indent(lead)
        .subsequent_indent(&indent)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options) + "\n"
}
