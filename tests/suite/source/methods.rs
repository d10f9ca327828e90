//! Calls of the methods that one module adds to a type of another, such as `Record::replay`.
//!
//! No import shows such a use, and tokens have no types. So a call counts as one of these if the
//! file shows that its receiver has the type, or if no other method could be meant.

use super::Module;
use super::design::Design;
use super::items::{Item, items, type_name};
use super::tokens::{Token, text_at, text_before};
use std::collections::HashMap;

/// A call of one of these may well be to the standard library.
const STANDARD_METHODS: &str = "clear contains count extend find first get insert is_empty iter \
    join last len lines map next parse pop push read remove take to_string write";

struct Method<'a> {
    owner: &'a str,
    module: &'a [String],
    takes_self: bool,
    has_arguments: bool,
    /// Whether another module than that of `owner` defines it, and lets others call it.
    is_added: bool,
}

/// The crate's methods, by name.
pub struct Methods<'a>(HashMap<&'a str, Vec<Method<'a>>>);

/// Where a method is named.
struct Caller<'a> {
    module: &'a Module,
    design: &'a Design,
    /// The type of the enclosing `impl`.
    self_type: &'a str,
}

impl<'a> Methods<'a> {
    pub fn new(modules: &'a [Module], design: &Design) -> Self {
        let each = modules.iter().map(|module| (module, items(&module.tokens)));
        let each: Vec<(&Module, Vec<Item<'a>>)> = each.collect();
        let mut methods = HashMap::<_, Vec<_>>::new();
        for (module, items) in &each {
            let layer = design.layer_of(&module.path);
            let in_layer = each
                .iter()
                .filter(|(other, _)| design.layer_of(&other.path) == layer);
            let own_types = in_layer
                .flat_map(|(_, items)| items)
                .filter(|item| item.is_type());
            let own_types: Vec<&str> = own_types.map(|item| item.name).collect();
            for block in items
                .iter()
                .filter(|item| matches!(item.keyword, "impl" | "trait"))
            {
                let is_display = block.implemented_trait().map(type_name) == Some("Display");
                for function in block.members().filter(|member| member.keyword == "fn") {
                    let is_shared = function.prefix.iter().any(|token| token.text == "pub");
                    let list = function.header.iter().find(|token| token.text == "(");
                    let parameters = &list.unwrap().inner;
                    let name = if is_display {
                        "to_string"
                    } else {
                        function.name
                    };
                    methods.entry(name).or_default().push(Method {
                        owner: block.name,
                        module: &module.path,
                        takes_self: parameters.iter().any(|token| token.text == "self"),
                        has_arguments: !is_display
                            && parameters.iter().any(|token| token.text == ":"),
                        is_added: (is_shared || is_display) && !own_types.contains(&block.name),
                    });
                }
            }
        }
        Self(methods)
    }

    /// The line and a description of each use of an added method that the design forbids.
    pub fn forbidden_uses(&self, module: &Module, design: &Design) -> Vec<(usize, String)> {
        let caller = Caller {
            module,
            design,
            self_type: "",
        };
        let mut uses = Vec::new();
        self.search(&module.tokens, &caller, &mut uses);
        for block in items(&module.tokens)
            .iter()
            .filter(|item| item.keyword == "impl")
        {
            let self_type = block.name;
            self.search(
                block.body,
                &Caller {
                    self_type,
                    ..caller
                },
                &mut uses,
            );
        }
        uses
    }

    fn search(&self, tokens: &[Token], caller: &Caller<'_>, uses: &mut Vec<(usize, String)>) {
        for (index, token) in tokens.iter().enumerate() {
            self.search(&token.inner, caller, uses);
            if let Some(method) = self.forbidden_method_at(tokens, index, caller) {
                let layer = caller
                    .design
                    .layer_of(method.module)
                    .unwrap_or(method.module);

                let words = format!(
                    "uses `{}::{}` of `{}`",
                    method.owner,
                    token.text,
                    layer[1..].join("::")
                );
                uses.push((token.line, words));
            }
        }
    }

    fn forbidden_method_at(
        &self,
        tokens: &[Token],
        index: usize,
        caller: &Caller<'_>,
    ) -> Option<&Method<'a>> {
        let separator = text_before(tokens, index);
        if separator != "." && separator != "::" {
            return None;
        }
        let name = text_at(tokens, index);
        let is_allowed =
            |method: &Method<'_>| caller.design.allows(&caller.module.path, method.module);
        let namesakes = self.0.get(name)?;
        let mut forbidden = namesakes
            .iter()
            .filter(|method| method.is_added && !is_allowed(method));
        let receiver = receiver_name(&tokens[..index - 1]);
        let is_self = |method: &Method<'_>| {
            matches!(receiver, "self" | "Self") && caller.self_type == method.owner
        };
        if separator == "::" {
            return forbidden.find(|method| receiver == method.owner || is_self(method));
        }
        let arguments = tokens.get(index + 1).filter(|token| token.text == "(")?;
        let fits = |method: &&Method<'_>| {
            method.takes_self && method.has_arguments != arguments.inner.is_empty()
        };
        let is_ambiguous = || {
            STANDARD_METHODS.split(' ').any(|standard| standard == name)
                || namesakes.iter().filter(fits).any(is_allowed)
        };
        forbidden.filter(fits).find(|method| {
            is_self(method)
                || has_type(
                    receiver,
                    method.owner,
                    &caller.module.tokens,
                    arguments.line,
                )
                || !is_ambiguous()
        })
    }
}

/// The variable, field or function with which an expression ends: `game` in `outcome.game()?`.
fn receiver_name(expression: &[Token]) -> &str {
    let keeps_type = [
        "(", "?", ".", "clone", "unwrap", "expect", "as_ref", "as_mut",
    ];
    let mut texts = expression.iter().rev().map(|token| &*token.text);
    texts.find(|text| !keeps_type.contains(text)).unwrap_or("")
}

/// Whether the latest declaration of `name` up to a line gives it this type. Where that gives no
/// type, a variable named after a type is taken to have it.
fn has_type(name: &str, wanted: &str, file: &[Token], line: usize) -> bool {
    match declared_type(name, file, line).filter(|found| found.starts_with(char::is_uppercase)) {
        None | Some("Option" | "Some" | "None" | "Self") => {
            name.rsplit('_').next() == Some(&wanted.to_lowercase())
        }
        Some(declared) => declared == wanted,
    }
}

/// What follows the last `name:` or `name =` up to a line, such as `Record` in `name: &Record`.
fn declared_type<'a>(name: &str, tokens: &'a [Token], line: usize) -> Option<&'a str> {
    let mut earlier = (0..tokens.len())
        .rev()
        .filter(|&index| tokens[index].line <= line);
    earlier.find_map(|index| match text_at(tokens, index + 1) {
        ":" if tokens[index].text == name => Some(type_name(&tokens[index + 2..])),
        "=" if tokens[index].text == name => Some(text_at(tokens, index + 2)),
        _ => declared_type(name, &tokens[index].inner, line),
    })
}
