//! html5gum's events as whole tags and runs of text.

use super::element::Element;
use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

pub(super) enum HtmlToken<'a> {
    Start(&'a Element),
    End(&'a str),
    Text(&'a str),
}

pub(super) fn each(html: &[u8], mut take: impl FnMut(HtmlToken<'_>)) {
    let (mut element, mut attribute) = (Element::default(), Vec::new());
    let emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, _: Span<()>| {
        let text = String::from_utf8_lossy;
        match event {
            CallbackEvent::OpenStartTag { name } => element = Element::new(&text(name)),
            CallbackEvent::AttributeName { name } => name.clone_into(&mut attribute),
            CallbackEvent::AttributeValue { value } => element.set(&attribute, value),
            CallbackEvent::CloseStartTag { self_closing } => {
                element.is_self_closing = self_closing;
                take(HtmlToken::Start(&element));
                return element.content_state();
            }
            CallbackEvent::EndTag { name } => take(HtmlToken::End(&text(name))),
            CallbackEvent::String { value } => take(HtmlToken::Text(&text(value))),
            _ => {}
        }
        None
    });
    let mut tokenizer = Tokenizer::new_with_emitter(html, emitter);
    while let Some(Ok(state)) = tokenizer.next() {
        tokenizer.set_state(state);
    }
}
