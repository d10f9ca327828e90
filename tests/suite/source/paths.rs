//! The paths that a module names, and where they lead.

use super::Module;
use super::tokens::{Token, text_at, text_before};
use std::collections::{HashMap, HashSet};

/// A path as written. `use a::{b, c}` gives two.
pub struct WrittenPath {
    pub segments: Vec<String>,
    pub line: usize,
    /// The name that a `use` gives it.
    pub imported_as: Option<String>,
}

/// Every imported path, every other path of several segments, and every macro, as `name!`.
pub fn written_paths(tokens: &[Token]) -> Vec<WrittenPath> {
    let mut paths = Vec::new();
    let mut index = 0;
    while let Some(token) = tokens.get(index) {
        let rest = &tokens[index..];
        let is_crate = token.text == "extern" && text_at(rest, 1) == "crate";
        if is_crate || (token.text == "use" && text_at(rest, 1) != "<") {
            let end = rest.iter().position(|token| token.text == ";").unwrap();
            let start = if is_crate { 2 } else { 1 };
            paths.extend(imports(&[], &rest[start..end]));
            index += end;
            continue;
        }
        let mut segments = leading_path(rest);
        let length = (2 * segments.len()).max(2) - 1;
        let is_macro = text_at(rest, length) == "!" && text_at(rest, length + 1) != "=";
        if is_macro && let Some(name) = segments.last_mut() {
            name.push('!');
        }
        if segments.len() > 1 || (is_macro && !segments.is_empty()) {
            paths.push(WrittenPath {
                segments,
                line: token.line,
                imported_as: None,
            });
        }
        // The path in `pub(in path)` says who may use an item, and uses nothing.
        if text_before(tokens, index) != "pub" {
            paths.extend(written_paths(&token.inner));
        }
        index += length;
    }
    paths
}

/// The segments of the path with which `tokens` begin.
pub fn leading_path(tokens: &[Token]) -> Vec<String> {
    let mut segments = Vec::new();
    for pair in tokens.chunks(2).take_while(|pair| pair[0].is_word()) {
        segments.push(pair[0].text.clone());
        if text_at(pair, 1) != "::" {
            break;
        }
    }
    segments
}

/// The leaves of the tree that follows `use`.
pub fn imports(prefix: &[String], tree: &[Token]) -> Vec<WrittenPath> {
    let mut segments = prefix.to_vec();
    for token in tree.iter().take_while(|token| token.text != "as") {
        match &*token.text {
            "{" => {
                let branches = token.inner.split(|token| token.text == ",");
                return branches
                    .flat_map(|branch| imports(&segments, branch))
                    .collect();
            }
            "::" => {}
            "self" if !segments.is_empty() => {}
            name => segments.push(name.to_owned()),
        }
    }
    let Some(last) = tree.last() else {
        return Vec::new();
    };
    let imported_as = match &*last.text {
        "self" => segments.last().cloned(),
        name => Some(name.to_owned()),
    };
    vec![WrittenPath {
        segments,
        line: last.line,
        imported_as,
    }]
}

/// Follows paths through `self`, `super`, imports and re-exports.
pub struct Resolver {
    /// What each `use` names, as written, by the full path of the name that it gives.
    imports: HashMap<Vec<String>, Vec<String>>,
    modules: HashSet<Vec<String>>,
}

impl Resolver {
    pub fn new(modules: &[Module]) -> Self {
        let mut imports = HashMap::new();
        for module in modules {
            for path in written_paths(&module.tokens) {
                if let Some(name) = path.imported_as.filter(|name| name != "*") {
                    imports.insert([&module.path[..], &[name]].concat(), path.segments);
                }
            }
        }
        let modules = modules.iter().map(|module| module.path.clone()).collect();
        Self { imports, modules }
    }

    /// The full paths by which a path written in `module` leads to its definition, which is last.
    pub fn steps(&self, module: &[String], written: &[String]) -> Vec<Vec<String>> {
        let mut steps = vec![self.absolute(module, written)];
        while let Some(next) = self.follow_import(&steps[steps.len() - 1]) {
            // A function and a module may share a name, which would lead on for ever.
            if steps.contains(&next) || steps.len() > 8 {
                break;
            }
            steps.push(next);
        }
        steps
    }

    pub fn is_module(&self, path: &[String]) -> bool {
        self.modules.contains(path)
    }

    fn absolute(&self, module: &[String], written: &[String]) -> Vec<String> {
        let levels_up = written.iter().take_while(|name| *name == "super").count();
        let local = [module, &written[..1]].concat();
        match &*written[0] {
            "self" => [module, &written[1..]].concat(),
            "super" => [&module[..module.len() - levels_up], &written[levels_up..]].concat(),
            _ if self.is_module(&local) || self.imports.contains_key(&local) => {
                [module, written].concat()
            }
            _ => written.to_vec(),
        }
    }

    fn follow_import(&self, path: &[String]) -> Option<Vec<String>> {
        (2..=path.len()).find_map(|length| {
            let (name, rest) = path.split_at(length);
            let target = self.imports.get(name).filter(|_| !self.is_module(name))?;
            // In `use clap;` the name stands for a crate, and not for itself.
            let start = match target[..1] == name[length - 1..] {
                true => target.clone(),
                false => self.absolute(&name[..length - 1], target),
            };
            Some([&start, rest].concat())
        })
    }
}
