//! Reads the crate's own source, for the tests of its design and of its exports.
//!
//! The reading is by tokens, without the compiler, and leaves out comments and test-only code.

pub mod items;
pub mod paths;
pub mod tokens;

mod design;
mod layers;
mod layers_samples;
mod methods;

use crate::harness::root;
use std::sync::LazyLock;
use tokens::{Token, text_at};

/// The code of a file, or of a `mod` block in a file.
pub struct Module {
    pub file: String,
    /// `["crate", "game", "board"]`
    pub path: Vec<String>,
    pub tokens: Vec<Token>,
}

/// Every module of the library.
pub static MODULES: LazyLock<Vec<Module>> =
    LazyLock::new(|| load(&|file| std::fs::read_to_string(root().join(file)).ok()));

type ReadFile<'a> = &'a dyn Fn(&str) -> Option<String>;

/// `src/lib.rs` and the modules that it declares, at any depth.
fn load(read: ReadFile<'_>) -> Vec<Module> {
    let file = "src/lib.rs".to_owned();
    let library = Module {
        tokens: tokens::parse(&read(&file).unwrap()),
        path: vec!["crate".to_owned()],
        file,
    };
    with_descendants(library, read)
}

fn with_descendants(mut module: Module, read: ReadFile<'_>) -> Vec<Module> {
    let mut modules = Vec::new();
    for index in 0..module.tokens.len() {
        if text_at(&module.tokens, index) != "mod" {
            continue;
        }
        let mut path = module.path.clone();
        path.push(module.tokens[index + 1].text.clone());
        let (file, tokens) = match &mut module.tokens[index + 2] {
            block if block.text == "{" => (module.file.clone(), std::mem::take(&mut block.inner)),
            _ => read_module(&path, read),
        };
        modules.extend(with_descendants(Module { file, path, tokens }, read));
    }
    modules.insert(0, module);
    modules
}

fn read_module(path: &[String], read: ReadFile<'_>) -> (String, Vec<Token>) {
    let stem = format!("src/{}", path[1..].join("/"));
    [format!("{stem}.rs"), format!("{stem}/mod.rs")]
        .into_iter()
        .find_map(|file| read(&file).map(|text| (file, tokens::parse(&text))))
        .unwrap_or_else(|| panic!("the module {stem} has no file"))
}

/// The modules of a made-up crate, given as the path under `src` and the text of each file.
pub fn sample_crate(files: &[(&str, &str)]) -> Vec<Module> {
    load(&|wanted| {
        let is_wanted = |name| wanted.strip_prefix("src/") == Some(name);
        let (_, text) = files.iter().find(|(name, _)| is_wanted(*name))?;
        Some((*text).to_owned())
    })
}
