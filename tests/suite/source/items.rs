//! The types, functions and `impl` blocks that a module defines.

use super::tokens::{Token, text_at, text_before};

const KEYWORDS: [&str; 11] = [
    "struct", "enum", "union", "trait", "type", "fn", "const", "static", "mod", "use", "impl",
];

pub struct Item<'a> {
    /// `struct`, `fn`, `impl` and so on.
    pub keyword: &'a str,
    /// For an `impl`, the type that it is for.
    pub name: &'a str,
    pub line: usize,
    /// The attributes, visibility and qualifiers before the keyword.
    pub prefix: &'a [Token],
    /// What stands between the keyword and the body or the semicolon.
    pub header: &'a [Token],
    pub body: &'a [Token],
    /// The name of the `impl` or trait of which this is a member.
    pub owner: Option<&'a str>,
}

impl<'a> Item<'a> {
    pub fn is_type(&self) -> bool {
        KEYWORDS[..5].contains(&self.keyword) && self.owner.is_none()
    }

    /// For `impl Trait for Type`, the tokens of the trait.
    pub fn implemented_trait(&self) -> Option<&'a [Token]> {
        split_impl_header(self.header)
            .0
            .filter(|_| self.keyword == "impl")
    }

    /// The items that stand directly in an `impl` or a trait.
    pub fn members(&self) -> impl Iterator<Item = Item<'a>> + use<'a> {
        let body = self.body;
        let owner = Some(self.name);
        (0..body.len()).filter_map(move |index| item_at(body, index, owner))
    }
}

/// Whether the tokens hold a `pub` that no `(crate)` or `(super)` restricts.
pub fn has_plain_pub(tokens: &[Token]) -> bool {
    let is_restriction = |token: &Token| {
        token.text == "(" && matches!(text_at(&token.inner, 0), "crate" | "super" | "self" | "in")
    };
    (0..tokens.len()).any(|index| {
        tokens[index].text == "pub" && !tokens.get(index + 1).is_some_and(is_restriction)
    })
}

/// The items at any depth, also within functions and macros.
pub fn items(tokens: &[Token]) -> Vec<Item<'_>> {
    let mut found = Vec::new();
    collect(tokens, None, &mut found);
    found
}

fn collect<'a>(tokens: &'a [Token], owner: Option<&'a str>, found: &mut Vec<Item<'a>>) {
    let mut next_owner = None;
    for (index, token) in tokens.iter().enumerate() {
        if let Some(item) = item_at(tokens, index, owner) {
            next_owner = matches!(item.keyword, "impl" | "trait").then_some(item.name);
            found.push(item);
        } else if token.text == "{" {
            collect(&token.inner, next_owner.take(), found);
        } else {
            collect(&token.inner, owner, found);
        }
    }
}

fn item_at<'a>(tokens: &'a [Token], index: usize, owner: Option<&'a str>) -> Option<Item<'a>> {
    let keyword = &*tokens[index].text;
    if !KEYWORDS.contains(&keyword) {
        return None;
    }
    let is_end = |token: &Token| token.text == ";" || token.text == "{";
    let rest = &tokens[index + 1..];
    let end = match keyword {
        "use" => rest.iter().position(|token| token.text == ";")?,
        _ => rest.iter().position(is_end)?,
    };
    let header = &rest[..end];
    let name = match (keyword, text_at(header, 0)) {
        // `impl` also stands in types, such as `-> impl Iterator`.
        ("impl", _) if !matches!(text_before(tokens, index), "" | ";" | "{" | "[") => return None,
        ("impl", _) => type_name(split_impl_header(header).1),
        ("const", "fn") | ("use", "<") => return None,
        ("use", name) | (_, name @ "$") => name,
        (_, name) => header.first()?.is_word().then_some(name)?,
    };
    let start = tokens[..index]
        .iter()
        .rposition(is_end)
        .map_or(0, |end| end + 1);
    Some(Item {
        keyword,
        name,
        line: tokens[index].line,
        prefix: &tokens[start..index],
        header,
        body: &rest[end].inner,
        owner,
    })
}

/// The trait, if any, and the type of `impl<T> Trait for Type where ...`.
fn split_impl_header(header: &[Token]) -> (Option<&[Token]>, &[Token]) {
    let mut depth = 0;
    let is_past_generics = |token: &Token| {
        let is_inside = depth > 0 || token.text == "<";
        depth += i32::from(token.text == "<") - i32::from(token.text == ">");
        !is_inside
    };
    let start = header.iter().position(is_past_generics).unwrap_or(0);
    let end = header.iter().position(|token| token.text == "where");
    let header = &header[start..end.unwrap_or(header.len()).max(start)];
    match header.iter().position(|token| token.text == "for") {
        Some(index) => (Some(&header[..index]), &header[index + 1..]),
        None => (None, header),
    }
}

/// `Record` for `&'a mut record::Record<T>`.
pub fn type_name(tokens: &[Token]) -> &str {
    let is_in_path = |token: &&Token| {
        token.is_word() || matches!(&*token.text, "&" | "::" | "$") || token.text.starts_with('\'')
    };
    let path = tokens.iter().take_while(is_in_path);
    path.last().map_or("", |token| &token.text)
}
