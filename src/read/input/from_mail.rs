//! Converts a mail to a message: chooses the texts and attachments to read, and blanks passwords.

use super::plain_text;
use crate::ccn::diagnostic::wording::input::InputFault;
use crate::ccn::diagnostic::{Diagnostic, Location};
use crate::ccn::notation;
use crate::ccn::pbem::Addressee;
use crate::read::correspondence::chat;
use crate::read::correspondence::html;
use crate::read::correspondence::mail::{Attachment, BodyPart, Mail, MailBody, pbem_games};
use crate::read::correspondence::message::{Author, Message, Passage, Section, quotes};
use crate::read::encoding::{Charset, DecodedText};
use crate::text::shorten;
use std::sync::Arc;

/// One message, unless the mail has commands for several PBeM games or a chat attached.
pub(super) fn messages(mail: Mail, user_charset: Option<Charset>) -> Vec<Message> {
    let headers = mail.headers;
    let mut envelope = headers.envelope;
    let people = envelope.recipients.iter().chain([&headers.from]);
    let addressee = Addressee::of(people.filter_map(|person| person.id.as_deref()));
    let author = Author {
        name: headers.from.name.map(|name| addressee.blank(name)),
        ..headers.from
    };
    let when = headers.date.map(|date| {
        let day = format!("{:04}-{:02}-{:02}", date.year, date.month, date.day);
        format!(", {day} {:02}:{:02}", date.hour, date.minute)
    });
    let who = shorten(author.name_or_id().unwrap_or("nobody"), 40);
    envelope.subject = addressee.blank(envelope.subject);
    let subject = envelope.subject.clone();
    let mut builder = MessageBuilder {
        origin: format!("message from {who}{}", when.unwrap_or_default()).into(),
        addressee,
        user_charset,
        chats: Vec::new(),
        message: Message {
            author: Arc::new(author),
            time: headers.date.map(|date| date.to_timestamp()),
            envelope: Some(envelope),
            ..Message::default()
        },
    };
    builder.add_passage(subject, Section::Subject, builder.origin_of("its subject"));
    for part in choose_body(mail.body, mail.html_body) {
        if let Err(fault) = builder.add_body(part) {
            builder.add_fault(fault, builder.origin.to_string());
        }
    }
    for Attachment { name, bytes } in mail.attachments {
        let name = name.map(|name| addressee.blank(name));
        let origin = builder.origin_of(name.as_deref().unwrap_or("an attachment"));
        if let Err(fault) = builder.add_attachment(bytes, &origin) {
            builder.add_fault(fault, origin.to_string());
        }
    }
    let mut messages = builder.chats;
    messages.extend(pbem_games::split_by_game(builder.message));
    messages
}

/// The plain text, unless that is only a stub beside an HTML version that has the move.
fn choose_body(plain: MailBody, html: MailBody) -> MailBody {
    let as_text = |mut body: MailBody| {
        for part in body.iter_mut().flatten().filter(|part| part.is_html) {
            part.decoded.text = html::to_text(&part.decoded.text);
        }
        body
    };
    let has_move = |part: &BodyPart| notation::find_move(&part.decoded.text).is_some();
    let is_blank = |part: &BodyPart| part.decoded.text.trim().is_empty();
    let plain = as_text(plain);
    if html.is_empty() || plain.iter().flatten().any(has_move) {
        return plain;
    }
    let html = as_text(html);
    let is_stub = plain.iter().flatten().all(is_blank) || html.iter().flatten().any(has_move);
    if is_stub { html } else { plain }
}

struct MessageBuilder {
    message: Message,
    /// The messages of any chats that are attached.
    chats: Vec<Message>,
    origin: Arc<str>,
    addressee: Addressee,
    user_charset: Option<Charset>,
}

impl MessageBuilder {
    fn origin_of(&self, part: &str) -> Arc<str> {
        format!("{}, in {}", self.origin, shorten(part, 40)).into()
    }

    fn add_passage(&mut self, text: String, section: Section, origin: Arc<str>) {
        let passage = Passage::own(text, section, origin, &self.message.author);
        self.message.passages.push(passage);
    }

    fn add_fault(&mut self, fault: Diagnostic, origin: String) {
        self.message.findings.push(fault.with_context(origin));
    }

    fn add_body(&mut self, part: Result<BodyPart, InputFault>) -> Result<(), Diagnostic> {
        let DecodedText { text, charset } = part?.decoded;
        let message = &mut self.message;
        message.findings.extend(charset.and_then(Charset::note));
        let text = self.addressee.blank(text);
        let origin = Some(Arc::clone(&self.origin));
        let passages = quotes::split(&text, Location::START, origin, &message.author)?;
        message.passages.extend(passages);
        Ok(())
    }

    fn add_attachment(
        &mut self,
        bytes: Result<Vec<u8>, InputFault>,
        origin: &Arc<str>,
    ) -> Result<(), Diagnostic> {
        let Some((raw, kind)) = plain_text::unpack_attachment(&bytes?) else {
            return Ok(());
        };
        let attached = plain_text::read(raw, kind, self.user_charset, Some(origin))?;
        // Chat programs export a conversation as an attachment.
        if let Some(chat) = chat::messages(&attached.text, Some(Arc::clone(origin))) {
            self.chats.extend(chat);
        } else if plain_text::holds_record(&attached.text) {
            let note = attached.charset.and_then(Charset::note);
            self.message.findings.extend(note);
            self.add_passage(attached.text, Section::Attachment, Arc::clone(origin));
        }
        Ok(())
    }
}
