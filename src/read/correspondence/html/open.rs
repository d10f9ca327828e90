//! The elements that are open. Each question about them takes constant time, however deep they are.

use super::element::TextEffect;
use std::collections::HashMap;

pub(super) struct OpenElement {
    name: usize,
    pub is_block: bool,
    pub is_quote: bool,
    /// Its own and that of all round it.
    pub style: TextEffect,
    /// The number of the next item, in a numbered list.
    pub next_item: Option<u32>,
    /// The depth of the innermost block, which may be this one.
    block: usize,
}

/// A depth counts from 1, so that 0 stands for an element that is not open.
#[derive(Default)]
pub(super) struct OpenElements {
    frames: Vec<OpenElement>,
    names: HashMap<String, usize>,
    /// For each name, the depths at which it is open.
    depths: Vec<Vec<usize>>,
}

impl OpenElements {
    pub(super) fn depth(&self) -> usize {
        self.frames.len()
    }

    pub(super) fn style(&self) -> TextEffect {
        self.frames.last().map(|it| it.style).unwrap_or_default()
    }

    /// The depth of the innermost element of any of these names.
    pub(super) fn innermost(&self, names: &[&str]) -> usize {
        let depth = |name: &&str| self.depths[*self.names.get(*name)?].last().copied();
        names.iter().filter_map(depth).max().unwrap_or(0)
    }

    pub(super) fn innermost_block(&self) -> usize {
        self.frames.last().map_or(0, |frame| frame.block)
    }

    pub(super) fn at(&mut self, depth: usize) -> Option<&mut OpenElement> {
        self.frames.get_mut(depth.checked_sub(1)?)
    }

    pub(super) fn push(&mut self, name: &str, is_block: bool, own: TextEffect) -> &mut OpenElement {
        let name = self.names.get(name).copied().unwrap_or_else(|| {
            self.names.insert(name.to_owned(), self.depths.len());
            self.depths.push(Vec::new());
            self.depths.len() - 1
        });
        let (depth, outer) = (self.depth() + 1, self.style());
        self.depths[name].push(depth);
        let frame = OpenElement {
            name,
            is_block,
            is_quote: false,
            style: TextEffect {
                is_left_out: own.is_left_out || outer.is_left_out,
                keeps_lines: own.keeps_lines || outer.keeps_lines,
            },
            next_item: None,
            block: if is_block {
                depth
            } else {
                self.innermost_block()
            },
        };
        self.frames.push_mut(frame)
    }

    pub(super) fn pop(&mut self) -> Option<OpenElement> {
        let frame = self.frames.pop()?;
        self.depths[frame.name].pop();
        Some(frame)
    }
}
