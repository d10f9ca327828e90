//! The design that `docs/architecture.md` lays down: the modules, and which each may use.
//!
//! Under each heading "### `group`" the page has a table `| module | its job | may use |`.

use super::Module;

/// A row of the page.
struct Layer {
    /// `["crate", "ccn", "replay"]`
    path: Vec<String>,
    /// The indices of the layers that it may use.
    allowed: Vec<usize>,
}

pub struct Design {
    layers: Vec<Layer>,
    /// What is wrong with the page itself.
    pub faults: Vec<String>,
}

fn in_backticks(text: &str) -> impl Iterator<Item = &str> {
    text.split('`').skip(1).step_by(2)
}

/// The group, the module and the "may use" cell of each row.
fn rows(page: &str) -> Vec<(&str, &str, &str)> {
    let mut rows = Vec::new();
    let mut group = None;
    for line in page.lines() {
        let cells: Vec<&str> = line.split('|').collect();
        if line.starts_with('#') {
            group = line
                .strip_prefix("### ")
                .and_then(|heading| in_backticks(heading).next());
        } else if let (Some(group), ["", module, _job, allowed, ""]) = (group, &cells[..]) {
            rows.extend(in_backticks(module).map(|module| (group, module, *allowed)));
        }
    }
    rows
}

/// Whether a name of the page, such as `replay` or `ccn/replay`, is the end of `path`.
fn ends_in(path: &[String], name: &str) -> bool {
    format!("/{}", path.join("/")).ends_with(&format!("/{name}"))
}

/// Whether a name of the page is a folder round `path`.
fn lies_in(path: &[String], name: &str) -> bool {
    (1..path.len()).any(|length| ends_in(&path[..length], name))
}

impl Design {
    pub fn read(page: &str, modules: &[Module]) -> Self {
        let mut faults = Vec::new();
        let mut found = Vec::new();
        for (group, name, allowed) in rows(page) {
            let paths = modules.iter().map(|module| &module.path);
            let paths = paths.filter(|path| ends_in(path, name));
            let paths = paths.filter(|path| group == name || lies_in(path, group));
            match paths.min_by_key(|path| path.len()) {
                Some(path) => found.push((path, name, allowed)),
                None => faults.push(format!("the page has `{name}`, which is not in `{group}`")),
            }
        }
        let mut layers = Vec::new();
        for (row, &(path, name, allowed_names)) in found.iter().enumerate() {
            let rows_where = |test: &dyn Fn(&[String]) -> bool| -> Vec<usize> {
                (0..found.len()).filter(|&row| test(found[row].0)).collect()
            };
            let mut allowed = rows_where(&|other| other == path || other == ["crate", "text"]);
            for used in in_backticks(allowed_names) {
                // Modules of two groups may share a name, which then means those above.
                let mut meant = rows_where(&|other| ends_in(other, used));
                meant.retain(|&other| other < row);
                meant.extend(rows_where(&|other| lies_in(other, used)));
                if meant.is_empty() || meant.iter().any(|&other| other >= row) {
                    faults.push(format!(
                        "the page lets `{name}` use `{used}`, which is not above it"
                    ));
                }
                allowed.extend(meant);
            }
            let path = path.clone();
            layers.push(Layer { path, allowed });
        }
        Self { layers, faults }
    }

    /// The layer that holds `path`, if one does.
    pub fn layer_of(&self, path: &[String]) -> Option<&[String]> {
        let paths = self.layers.iter().map(|layer| &layer.path[..]);
        paths.rev().find(|layer| path.starts_with(layer))
    }

    /// Whether `path` is a folder that holds layers, such as `ccn`.
    pub fn is_group(&self, path: &[String]) -> bool {
        self.layer_of(path).is_none()
            && self.layers.iter().any(|layer| layer.path.starts_with(path))
    }

    /// What stands in a group's own `mod.rs` counts as part of each layer of the group.
    fn layers_at(&self, path: &[String]) -> Vec<usize> {
        let mut prefixes = (1..=path.len()).rev().map(|length| &path[..length]);
        let group = || prefixes.find(|prefix| self.is_group(prefix));
        let folder = self.layer_of(path).or_else(group).unwrap_or(path);
        let indices = 0..self.layers.len();
        indices
            .filter(|&index| self.layers[index].path.starts_with(folder))
            .collect()
    }

    pub fn allows(&self, user: &[String], used: &[String]) -> bool {
        if self
            .layer_of(user)
            .is_some_and(|layer| used.starts_with(layer))
        {
            return true;
        }
        let used = self.layers_at(used);
        let may_use = |&user: &usize| {
            used.iter()
                .any(|used| self.layers[user].allowed.contains(used))
        };
        self.layers_at(user).iter().any(may_use)
    }
}
