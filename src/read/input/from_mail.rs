//! Converts a mail to a message: chooses the texts and attachments to read, and blanks passwords.

use super::plain_text::PlainText;
use crate::ccn::diagnostic::wording::input::InputFault;
use crate::ccn::notation;
use crate::ccn::pbem::Addressee;
use crate::read::correspondence::chat;
use crate::read::correspondence::html;
use crate::read::correspondence::mail::{Attachment, BodyPart, Mail, pbem_games};
use crate::read::correspondence::message::{Author, Envelope, Message, Passage, Section, quotes};
use crate::read::encoding::Charset;
use crate::text::shorten;
use std::sync::Arc;

/// One message, unless the mail has commands for several PBeM games or a chat attached.
pub(super) fn messages(mail: Mail, user_charset: Option<Charset>) -> Vec<Message> {
    let headers = mail.headers;
    let people = headers.recipients.iter().chain([&headers.from]);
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
    let subject = addressee.blank(headers.subject);
    let mut builder = MessageBuilder {
        origin: format!("message from {who}{}", when.unwrap_or_default()).into(),
        addressee,
        user_charset,
        chats: Vec::new(),
        message: Message {
            author: Arc::new(author),
            time: headers.date.map(|date| date.to_timestamp()),
            envelope: Some(Envelope {
                id: headers.id,
                references: headers.references,
                subject: subject.clone(),
                recipients: headers.recipients,
                ..Envelope::default()
            }),
            ..Message::default()
        },
    };
    builder.add_passage(subject, Section::Subject, builder.origin_of("its subject"));
    for part in choose_body(mail.body, mail.html_body) {
        builder.add_body(part);
    }
    for attachment in mail.attachments {
        builder.add_attachment(attachment);
    }
    let mut messages = builder.chats;
    messages.extend(pbem_games::split_by_game(builder.message));
    messages
}

type MailBody = Vec<Result<BodyPart, InputFault>>;

/// The plain text, unless that is only a stub beside an HTML version that has the move.
fn choose_body(plain: MailBody, html: MailBody) -> MailBody {
    let as_text = |mut body: MailBody| {
        for part in body.iter_mut().flatten().filter(|part| part.is_html) {
            part.text = html::to_text(&part.text);
        }
        body
    };
    let has_move = |body: &MailBody| {
        body.iter()
            .flatten()
            .any(|part| notation::find_move(&part.text).is_some())
    };
    let plain = as_text(plain);
    if html.is_empty() || has_move(&plain) {
        return plain;
    }
    let html = as_text(html);
    let is_blank = plain
        .iter()
        .flatten()
        .all(|part| part.text.trim().is_empty());
    if is_blank || has_move(&html) {
        html
    } else {
        plain
    }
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

    fn add_body(&mut self, part: Result<BodyPart, InputFault>) {
        let message = &mut self.message;
        let origin = &self.origin;
        let passages = part.map_err(Into::into).and_then(|part| {
            message
                .findings
                .extend(part.charset.and_then(Charset::note));
            let text = self.addressee.blank(part.text);
            quotes::split(&text, Some(Arc::clone(origin)), &message.author)
        });
        match passages {
            Ok(passages) => message.passages.extend(passages),
            Err(fault) => message
                .findings
                .push(fault.with_context(origin.to_string())),
        }
    }

    fn add_attachment(&mut self, attachment: Attachment) {
        let name = attachment.name.map(|name| self.addressee.blank(name));
        let origin = self.origin_of(name.as_deref().unwrap_or("an attachment"));
        let bytes = attachment.bytes.map_err(Into::into);
        let attached = match bytes
            .and_then(|bytes| PlainText::from_attachment(&bytes, self.user_charset, &origin))
        {
            Ok(Some(attached)) => attached,
            Ok(None) => return,
            Err(fault) => {
                return self
                    .message
                    .findings
                    .push(fault.with_context(origin.to_string()));
            }
        };
        // Chat programs export a conversation as an attachment.
        if let Some(chat) = chat::messages(&attached.text, Some(Arc::clone(&origin))) {
            self.chats.extend(chat);
        } else if attached.holds_record() {
            self.message.findings.extend(attached.note);
            self.add_passage(attached.text, Section::Attachment, origin);
        }
    }
}
