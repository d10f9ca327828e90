//! The stack of open elements. Each query takes constant time, however deep the stack is.

use super::element::TextEffect;
use std::collections::HashMap;

pub(super) struct OpenElement {
    name: String,
    pub is_block: bool,
    pub is_quote: bool,
    /// The element's own effect, combined with those of its ancestors.
    pub effect: TextEffect,
    /// The number of the next item, in a numbered list.
    pub next_item: Option<u32>,
    /// The depth of the innermost block, which may be this one.
    block_depth: usize,
}

/// A depth counts from 1, so that 0 stands for an element that is not open.
#[derive(Default)]
pub(super) struct OpenElements {
    stack: Vec<OpenElement>,
    /// For each name, the depths at which it is open.
    depths: HashMap<String, Vec<usize>>,
}

impl OpenElements {
    pub(super) fn depth(&self) -> usize {
        self.stack.len()
    }

    pub(super) fn effect(&self) -> TextEffect {
        let innermost = self.stack.last();
        innermost.map(|element| element.effect).unwrap_or_default()
    }

    /// The depth of the innermost element of any of these names.
    pub(super) fn innermost(&self, names: &[&str]) -> usize {
        let depth = |name: &&str| self.depths.get(*name)?.last().copied();
        names.iter().filter_map(depth).max().unwrap_or(0)
    }

    pub(super) fn innermost_block(&self) -> usize {
        self.stack.last().map_or(0, |element| element.block_depth)
    }

    pub(super) fn at(&mut self, depth: usize) -> Option<&mut OpenElement> {
        self.stack.get_mut(depth.checked_sub(1)?)
    }

    pub(super) fn push(&mut self, name: &str, is_block: bool, own: TextEffect) -> &mut OpenElement {
        let depth = self.depth() + 1;
        let outer = self.effect();
        let outer_block = self.innermost_block();
        self.depths.entry(name.to_owned()).or_default().push(depth);
        let element = OpenElement {
            name: name.to_owned(),
            is_block,
            is_quote: false,
            effect: TextEffect {
                is_code: own.is_code || outer.is_code,
                is_aside: own.is_aside || outer.is_aside,
                is_struck: own.is_struck || outer.is_struck,
                keeps_lines: own.keeps_lines || outer.keeps_lines,
            },
            next_item: None,
            block_depth: if is_block { depth } else { outer_block },
        };
        self.stack.push_mut(element)
    }

    pub(super) fn pop(&mut self) -> Option<OpenElement> {
        let element = self.stack.pop()?;
        self.depths.get_mut(&element.name)?.pop();
        Some(element)
    }
}
