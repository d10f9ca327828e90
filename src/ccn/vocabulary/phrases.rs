//! A set of phrases, in which a text is looked up letter by letter.

/// A trie of characters, whose root is node 0. The node at which a phrase ends holds its meaning.
pub(super) struct PhraseTrie<T>(Vec<TrieNode<T>>);

struct TrieNode<T> {
    children: Vec<(char, usize)>,
    meaning: Option<T>,
}

/// Chinese and Japanese put no spaces between words, and Korean none before a name in Latin letters.
fn needs_no_space(c: char) -> bool {
    c >= '\u{2e80}'
}

/// Whether two neighbouring characters are part of one word.
#[inline]
fn in_same_word(before: char, after: char) -> bool {
    [before, after]
        .iter()
        .all(|&c| c.is_alphanumeric() && !needs_no_space(c))
}

/// Normalises a character for matching. Notation folds the Japanese long-vowel sign to a hyphen.
fn normalise(c: char) -> char {
    match c {
        'ー' => '-',
        'ё' | 'Ё' => 'е',
        c if c.is_ascii() => c.to_ascii_lowercase(),
        c => c.to_lowercase().next().unwrap_or(c),
    }
}

fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '’')
}

/// The first character of UTF-8 bytes, which may be cut anywhere.
pub(crate) fn first_char(bytes: &[u8]) -> Option<char> {
    match *bytes {
        [byte @ 0..=127, ..] => Some(char::from(byte)),
        _ => {
            let start = bytes[..bytes.len().min(4)].utf8_chunks().next()?;
            start.valid().chars().next()
        }
    }
}

impl<T: Copy> PhraseTrie<T> {
    pub(super) fn new() -> Self {
        let mut phrases = Self(Vec::new());
        phrases.add_node();
        phrases
    }

    fn add_node(&mut self) -> usize {
        self.0.push(TrieNode {
            children: Vec::new(),
            meaning: None,
        });
        self.0.len() - 1
    }

    fn child(&self, node: usize, c: char) -> Option<usize> {
        let edge = self.0[node].children.iter().find(|edge| edge.0 == c)?;
        Some(edge.1)
    }

    /// Adds patterns as the table of languages writes them. A phrase keeps the meaning that it got first.
    pub(super) fn add(&mut self, patterns: &str, meaning: T) {
        for pattern in patterns.split(", ") {
            let mut ends = vec![0];
            for slot in pattern.split(' ') {
                let choices = slot.trim_end_matches('?');
                let mut longer = Vec::new();
                if slot.ends_with('?') {
                    longer.clone_from(&ends);
                }
                for end in ends {
                    longer.extend(choices.split('|').map(|word| self.add_word(end, word)));
                }
                ends = longer;
            }
            for end in ends.into_iter().filter(|&end| end != 0) {
                self.0[end].meaning.get_or_insert(meaning);
            }
        }
    }

    fn add_word(&mut self, from: usize, word: &str) -> usize {
        let letters = word.chars().filter(|&c| !is_apostrophe(c)).map(normalise);
        let space = (from != 0).then_some(' ');
        space.into_iter().chain(letters).fold(from, |node, c| {
            self.child(node, c).unwrap_or_else(|| {
                let new = self.add_node();
                self.0[node].children.push((c, new));
                new
            })
        })
    }

    /// Whether a phrase starts at any word of `text`.
    pub(super) fn occurs_in(&self, text: &str) -> bool {
        let mut before = ' ';
        text.char_indices().any(|(at, c)| {
            let starts_word = !in_same_word(std::mem::replace(&mut before, c), c);
            starts_word && c != ' ' && self.longest(&text.as_bytes()[at..]).is_some()
        })
    }

    /// The length and the meaning of the longest phrase that `text` starts with.
    pub(super) fn longest(&self, text: &[u8]) -> Option<(usize, T)> {
        let mut node = 0;
        let mut at = 0;
        let mut last = ' ';
        let mut found = None;
        loop {
            let next = first_char(&text[at..]);
            let in_word = |c: char| {
                let after = first_char(&text[at + c.len_utf8()..]);
                is_apostrophe(c) && after.is_some_and(|after| in_same_word(last, after))
            };
            if let Some(apostrophe) = next.filter(|&c| in_word(c)) {
                at += apostrophe.len_utf8();
                continue;
            }
            if !next.is_some_and(|c| in_same_word(last, c)) {
                found = self.0[node].meaning.map(|meaning| (at, meaning)).or(found);
            }
            let Some(c) = next else { return found };
            // Markdown may stand between two words.
            let gap = text[at..]
                .iter()
                .take_while(|byte| b" \t*_`".contains(byte))
                .count();
            let step = match gap {
                0 => self.child(node, normalise(c)).or_else(|| {
                    let space = self.child(node, ' ').filter(|_| needs_no_space(c))?;
                    self.child(space, normalise(c))
                }),
                _ => self.child(node, ' '),
            };
            let Some(step) = step else { return found };
            node = step;
            at += gap.max(c.len_utf8());
            last = c;
        }
    }
}
