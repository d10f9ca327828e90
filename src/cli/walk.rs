//! From the paths on the command line to the files to read.

use super::console::{Console, Failure};
use super::reading::{InputFiles, is_stdin, name_of};
use crate::text::{count, join};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// The files of a folder that are read, by extension.
const EXTENSIONS: [&str; 12] = [
    "ccn", "yaml", "yml", "json", "jsonl", "ndjson", "eml", "emlx", "mbox", "txt", "html", "htm",
];

/// An input, and its path below the argument that named it.
pub(super) struct WalkedInput {
    pub input: InputFiles,
    pub relative: PathBuf,
}

/// Files as given, and those under each folder in the order of their names. With `as_thread`, all
/// make one input.
pub(super) fn inputs(
    paths: &[PathBuf],
    as_thread: bool,
    console: &mut Console,
) -> Result<Vec<WalkedInput>, Failure> {
    let mut found = Vec::new();
    for path in paths {
        if is_stdin(path) || !path.is_dir() {
            found.push(WalkedInput {
                input: InputFiles::file(path),
                relative: last_part(path),
            });
        } else {
            let in_folder = folder(path, as_thread, console);
            if in_folder.is_empty() {
                let help = format!("in a folder, these are read: .{}", EXTENSIONS.join(" ."));
                console.carry_on(Err(Failure::advised(
                    format!("{} holds no record files", name_of(path)),
                    help,
                )))?;
            }
            found.extend(in_folder);
        }
    }
    if as_thread && !found.is_empty() {
        let name = match paths {
            [_, others @ ..] if others.len() > 1 => {
                format!("{} and {} more", name_of(&paths[0]), others.len())
            }
            _ => join(paths.iter().map(|path| name_of(path)), " and "),
        };
        let files = found
            .into_iter()
            .flat_map(|found| found.input.files)
            .collect();
        return Ok(vec![WalkedInput {
            input: InputFiles { name, files },
            relative: last_part(&paths[0]),
        }]);
    }
    Ok(found)
}

/// The input of a command that takes one path. Only a thread or a mailbox may be a folder.
pub(super) fn input(
    path: &Path,
    as_thread: bool,
    console: &mut Console,
) -> Result<InputFiles, Failure> {
    if !as_thread && !is_stdin(path) && path.is_dir() && !is_mail_folder(path) {
        return Err(Failure::advised(
            format!("{} is a folder", name_of(path)),
            "name one file, or pass `--thread` to read its messages as one thread",
        ));
    }
    Ok(inputs(&[path.to_owned()], as_thread, console)?
        .pop()
        .ok_or(Failure::Reported)?
        .input)
}

fn last_part(path: &Path) -> PathBuf {
    let name = path.file_name().filter(|_| !is_stdin(path));
    name.map_or("game".into(), |name| unpacked(Path::new(name)))
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

/// A path without any `.gz`.
fn unpacked(path: &Path) -> PathBuf {
    match has_extension(path, "gz") {
        true => path.with_extension(""),
        false => path.to_owned(),
    }
}

/// Thunderbird's mailboxes have no extension, but an index beside them.
fn is_record_file(path: &Path) -> bool {
    let name = unpacked(path);
    EXTENSIONS.iter().any(|known| has_extension(&name, known))
        || name.ends_with("mbox")
        || path.with_added_extension("msf").is_file()
}

/// Whether a folder is one mailbox: a Maildir, or one of Apple Mail's.
fn is_mail_folder(folder: &Path) -> bool {
    let count = ["cur", "new", "tmp"]
        .iter()
        .filter(|it| folder.join(it).is_dir());
    has_extension(folder, "mbox") || (folder.join("cur").is_dir() && count.count() > 1)
}

/// Whether a file within a mail folder holds mail, rather than an index or an attachment.
fn holds_mail(path: &Path) -> bool {
    let is_in = |name| path.parent().is_some_and(|folder| folder.ends_with(name));
    let is_hidden = path
        .file_name()
        .is_some_and(|it| it.as_encoded_bytes().starts_with(b"."));
    let has_any = ["emlx", "eml", "mbox"]
        .iter()
        .any(|it| has_extension(path, it));
    !is_hidden && (is_in("cur") || is_in("new") || path.ends_with("mbox") || has_any)
}

/// Everything under a folder, in the order of names. `enters` says which entries to take.
fn entries(
    root: &Path,
    mut enters: impl FnMut(&DirEntry) -> bool,
    console: &mut Console,
) -> Vec<DirEntry> {
    let walk = WalkDir::new(root)
        .follow_links(true)
        .sort_by_key(|entry| natural(&entry.file_name().to_string_lossy()));
    // Links can lead to one folder by very many ways.
    let mut folders = HashSet::new();
    let mut is_new = |entry: &DirEntry| {
        let real = entry
            .file_type()
            .is_dir()
            .then(|| entry.path().canonicalize());
        real.and_then(Result::ok)
            .is_none_or(|real| folders.insert(real))
    };
    let mut report = |error: walkdir::Error| {
        let name = name_of(error.path().unwrap_or(root));
        match error.io_error() {
            Some(cause) => drop(console.unreadable(&name, cause)),
            None => console.note(&format!(
                "{name} links back to a folder above it, and was not followed"
            )),
        }
    };
    let walk = walk
        .into_iter()
        .filter_entry(|entry| is_new(entry) && enters(entry));
    walk.filter_map(|entry| entry.map_err(&mut report).ok())
        .collect()
}

/// A mailbox with those within it, since one's own moves are in a Maildir's hidden `.Sent`.
fn mail_folder(root: &Path, console: &mut Console) -> InputFiles {
    let all = entries(root, |entry| entry.file_name() != "Attachments", console);
    let files = all.into_iter().filter(|entry| entry.file_type().is_file());
    InputFiles {
        name: name_of(root),
        files: files
            .map(DirEntry::into_path)
            .filter(|it| holds_mail(it))
            .collect(),
    }
}

fn folder(root: &Path, any_extension: bool, console: &mut Console) -> Vec<WalkedInput> {
    let mut mailboxes = HashSet::new();
    let enters = |entry: &DirEntry| {
        let is_hidden = entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
        if entry.file_type().is_dir() && is_mail_folder(entry.path()) {
            mailboxes.insert(entry.path().to_owned());
        }
        !is_hidden
            && !entry
                .path()
                .parent()
                .is_some_and(|it| mailboxes.contains(it))
    };
    let (mut found, mut passed_over) = (Vec::new(), 0);
    for entry in entries(root, enters, console) {
        let (path, kind) = (entry.path(), entry.file_type());
        let input = if mailboxes.contains(path) {
            mail_folder(path, console)
        } else if kind.is_file()
            && !has_extension(path, "msf")
            && (any_extension || is_record_file(path))
        {
            InputFiles::file(path)
        } else {
            passed_over += usize::from(!kind.is_dir() && !has_extension(path, "msf"));
            continue;
        };
        let relative = match path.strip_prefix(root) {
            Ok(below) if entry.depth() > 0 => unpacked(below),
            _ => last_part(path),
        };
        found.extend((!input.files.is_empty()).then_some(WalkedInput { input, relative }));
    }
    if passed_over > 0 && !found.is_empty() {
        let (files, root) = (count(passed_over, "file"), name_of(root));
        let known = EXTENSIONS.join(" .");
        console.note(&format!(
            "passed over {files} in {root}: only .{known} are read"
        ));
    }
    found
}

/// A key that sorts `2.eml` before `10.eml`.
fn natural(name: &str) -> Vec<(usize, Vec<u8>)> {
    let run = |run: &[u8]| {
        let digits = run.iter().skip_while(|&&byte| byte == b'0').count();
        if run[0].is_ascii_digit() {
            (digits, run[run.len() - digits..].to_vec())
        } else {
            (usize::MAX, run.to_vec())
        }
    };
    let runs = name
        .as_bytes()
        .chunk_by(|one, other| one.is_ascii_digit() == other.is_ascii_digit());
    runs.map(run).chain([(0, name.into())]).collect()
}
