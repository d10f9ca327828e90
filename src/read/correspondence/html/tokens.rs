//! Joins html5gum's events into whole tags and runs of text.

use super::element::StartTag;
use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

pub(super) enum HtmlToken<'a> {
    Start(&'a StartTag),
    End(&'a str),
    Text(&'a str),
}

/// `visit` is not generic, since each copy of the tokenizer is large.
pub(super) fn for_each(html: &[u8], visit: &mut dyn FnMut(HtmlToken<'_>)) {
    let mut element = StartTag::default();
    let mut attribute = Vec::new();
    let emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, _: Span<()>| {
        let text = String::from_utf8_lossy;
        match event {
            CallbackEvent::OpenStartTag { name } => element = StartTag::new(&text(name)),
            CallbackEvent::AttributeName { name } => name.clone_into(&mut attribute),
            CallbackEvent::AttributeValue { value } => element.set(&attribute, value),
            CallbackEvent::CloseStartTag { self_closing } => {
                element.is_self_closing = self_closing;
                visit(HtmlToken::Start(&element));
                return element.content_state();
            }
            CallbackEvent::EndTag { name } => visit(HtmlToken::End(&text(name))),
            CallbackEvent::String { value } => visit(HtmlToken::Text(&text(value))),
            _ => {}
        }
        None
    });
    let mut tokenizer = Tokenizer::new_with_emitter(html, emitter);
    while let Some(Ok(state)) = tokenizer.next() {
        tokenizer.set_state(state);
    }
}
