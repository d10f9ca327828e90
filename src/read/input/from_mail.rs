//! Converts a mail to a message: chooses the texts and attachments to read, and blanks passwords.

use super::plain_text::{self, PlainText};
use crate::ccn::diagnostic::wording::input::InputFault;
use crate::ccn::diagnostic::{Diagnostic, Location};
use crate::ccn::link::has_path_or_link;
use crate::ccn::pbem::Addressee;
use crate::read::correspondence::chat::{self, Chat};
use crate::read::correspondence::html;
use crate::read::correspondence::mail::{Attachment, BodyPart, Mail, MailBody, pbem_games};
use crate::read::correspondence::message::{Message, Passage, Section};
use crate::read::encoding::Charset;
use crate::text::shorten;
use std::sync::Arc;

/// One message, unless the mail has commands for several PBeM games, and the chats that are attached.
pub(super) fn messages(mail: Mail, user_charset: Option<Charset>) -> (Vec<Message>, Vec<Chat>) {
    let headers = mail.headers;
    let mut envelope = headers.envelope;
    let people = envelope.recipients.iter().chain([&headers.from]);
    let addressee = Addressee::of(people.filter_map(|person| person.id.as_deref()));
    let mut author = headers.from;
    let mut attachments = mail.attachments;
    let names = attachments
        .iter_mut()
        .flat_map(|attachment| &mut attachment.name);
    let labels = names.chain(&mut author.name).chain([&mut envelope.subject]);
    let passwords: usize = labels.map(|label| addressee.blank(label).len()).sum();
    let when = headers.date.map(|date| {
        let day = format!("{:04}-{:02}-{:02}", date.year, date.month, date.day);
        format!(", {day} {:02}:{:02}", date.hour, date.minute)
    });
    let who = shorten(author.name_or_id().unwrap_or("nobody"), 40);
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
            findings: Vec::from_iter(
                (passwords > 0).then(|| InputFault::PasswordBlanked(None).into()),
            ),
            ..Message::default()
        },
    };
    builder.add_passage(subject, Section::Subject, builder.origin_of("its subject"));
    for part in choose_body(mail.body, mail.html_body) {
        if let Err(fault) = builder.add_body(part) {
            builder.add_fault(fault, builder.origin.to_string());
        }
    }
    for Attachment { name, bytes } in attachments {
        let origin = builder.origin_of(name.as_deref().unwrap_or("an attachment"));
        if let Err(fault) = builder.add_attachment(bytes, &origin) {
            builder.add_fault(fault, origin.to_string());
        }
    }
    (pbem_games::split_by_game(builder.message), builder.chats)
}

/// The HTML version, unless only the plain one has a move. Some programs run the plain one's lines
/// together, and it does not show what is struck out.
fn choose_body(plain: MailBody, html: MailBody) -> MailBody {
    let [plain, html] = [plain, html].map(|mut body| {
        for part in body.iter_mut().flatten().filter(|part| part.is_html) {
            part.decoded.text = html::to_text(&part.decoded.text);
        }
        body
    });
    let rank = |body: &MailBody| {
        let mut texts = body.iter().flatten().map(|part| &part.decoded.text);
        let has_move = texts.clone().any(|text| has_path_or_link(text));
        (
            has_move,
            body.iter().all(Result::is_ok),
            texts.any(|text| !text.trim().is_empty()),
        )
    };
    if html.is_empty() || rank(&plain) > rank(&html) {
        plain
    } else {
        html
    }
}

struct MessageBuilder {
    message: Message,
    chats: Vec<Chat>,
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
        self.message.add_passage(passage);
    }

    fn add_fault(&mut self, fault: Diagnostic, origin: String) {
        self.message.findings.push(fault.with_context(origin));
    }

    fn add_body(&mut self, part: Result<BodyPart, InputFault>) -> Result<(), Diagnostic> {
        let PlainText { text, notes, .. } = PlainText::new(part?.decoded, self.addressee);
        self.message.findings.extend(notes);
        self.message
            .add_text(&text, Location::START, Some(Arc::clone(&self.origin)));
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
        match chat::chats(attached.text, Some(Arc::clone(origin))) {
            Ok(chats) => self.chats.extend(chats),
            Err(text) if has_path_or_link(&text) || plain_text::holds_record(&text) => {
                self.add_passage(text, Section::Attachment, Arc::clone(origin));
            }
            Err(_) => return Ok(()),
        }
        self.message.findings.extend(attached.notes);
        Ok(())
    }
}
