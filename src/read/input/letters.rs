//! A mail as a message: which of its texts and attachments are read, with their passwords blanked.

use super::texts::Text;
use crate::ccn::diagnostic::wording::input::InputFault;
use crate::ccn::notation;
use crate::ccn::pbem::Addressee;
use crate::read::correspondence::chat;
use crate::read::correspondence::html;
use crate::read::correspondence::mail::{Attachment, Content, Mail, boards};
use crate::read::correspondence::message::{Author, Envelope, Message, Passage, Section, quotes};
use crate::read::encoding::Charset;
use crate::text::shorten;
use std::sync::Arc;

/// One message, unless the mail has commands for several boards or a chat attached.
pub(super) fn messages(mail: Mail, given: Option<Charset>) -> Vec<Message> {
    let headers = mail.headers;
    let people = headers.recipients.iter().chain([&headers.from]);
    let addressee = Addressee::of(people.filter_map(|it| it.id.as_deref()));
    let author = Author {
        name: headers.from.name.map(|name| addressee.blank(name)),
        ..headers.from
    };
    let when = headers.date.map(|it| {
        let (year, month, day, hour, minute) = (it.year, it.month, it.day, it.hour, it.minute);
        format!(", {year:04}-{month:02}-{day:02} {hour:02}:{minute:02}")
    });
    let who = shorten(author.shown().unwrap_or("nobody"), 40);
    let subject = addressee.blank(headers.subject);
    let mut letter = Letter {
        origin: format!("message from {who}{}", when.unwrap_or_default()).into(),
        addressee,
        given,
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
    letter.add_own(subject, Section::Subject, letter.origin_of("its subject"));
    body(mail.body, mail.rich_body)
        .into_iter()
        .for_each(|it| letter.add_body(it));
    mail.attachments
        .into_iter()
        .for_each(|it| letter.add_attachment(it));
    letter
        .chats
        .extend(boards::one_for_each_board(letter.message));
    letter.chats
}

type MailText = Vec<Result<Content, InputFault>>;

/// The plain text, unless that is only a stub beside an HTML version that has the move.
fn body(plain: MailText, rich: MailText) -> MailText {
    let as_text = |mut body: MailText| {
        for content in body.iter_mut().flatten().filter(|it| it.is_html) {
            content.text = html::to_text(&content.text);
        }
        body
    };
    let has_move = |body: &MailText| {
        body.iter()
            .flatten()
            .any(|it| notation::find_move(&it.text).is_some())
    };
    let plain = as_text(plain);
    if rich.is_empty() || has_move(&plain) {
        return plain;
    }
    let (rich, is_blank) = (
        as_text(rich),
        plain.iter().flatten().all(|it| it.text.trim().is_empty()),
    );
    if is_blank || has_move(&rich) {
        rich
    } else {
        plain
    }
}

/// A message in the making.
struct Letter {
    message: Message,
    /// The messages of any chats that are attached.
    chats: Vec<Message>,
    origin: Arc<str>,
    addressee: Addressee,
    given: Option<Charset>,
}

impl Letter {
    fn origin_of(&self, part: &str) -> Arc<str> {
        format!("{}, in {}", self.origin, shorten(part, 40)).into()
    }

    fn add_own(&mut self, text: String, section: Section, origin: Arc<str>) {
        let passage = Passage::own(text, section, origin, &self.message.author);
        self.message.passages.push(passage);
    }

    fn add_body(&mut self, content: Result<Content, InputFault>) {
        let (message, origin) = (&mut self.message, &self.origin);
        let passages = content.map_err(Into::into).and_then(|content| {
            message
                .faults
                .extend(content.charset.and_then(Charset::note));
            let text = self.addressee.blank(content.text);
            quotes::split(&text, Some(Arc::clone(origin)), &message.author)
        });
        match passages {
            Ok(passages) => message.passages.extend(passages),
            Err(fault) => message.faults.push(fault.during(origin.to_string())),
        }
    }

    fn add_attachment(&mut self, attachment: Attachment) {
        let name = attachment.name.map(|name| self.addressee.blank(name));
        let origin = self.origin_of(name.as_deref().unwrap_or("an attachment"));
        let bytes = attachment.bytes.map_err(Into::into);
        let attached = match bytes.and_then(|bytes| Text::attached(&bytes, self.given, &origin)) {
            Ok(Some(attached)) => attached,
            Ok(None) => return,
            Err(fault) => return self.message.faults.push(fault.during(origin.to_string())),
        };
        // Chat programs export by mail.
        if let Some(chat) = chat::messages(&attached.text, Some(Arc::clone(&origin))) {
            self.chats.extend(chat);
        } else if attached.holds_record() {
            self.message.faults.extend(attached.note);
            self.add_own(attached.text, Section::Attachment, origin);
        }
    }
}
