//! From the paths on the command line to the files to read.

use super::console::{Console, Failure};
use super::next_command::path_argument;
use super::reading::{as_link, display_name, is_stdin};
use crate::read::maildir::{self, INDEX_EXTENSION, has_extension};
use crate::text::{count, join};
use crate::write::publish::site::is_site_file;
use std::borrow::Cow;
use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// The extensions of the files that are read from a folder.
const EXTENSIONS: [&str; 12] = [
    "ccn", "yaml", "yml", "json", "jsonl", "ndjson", "eml", "emlx", "mbox", "txt", "html", "htm",
];

/// One input: a file, or the files of a mail folder or a thread.
#[derive(Clone)]
pub(super) struct InputFiles {
    pub name: String,
    pub files: Vec<PathBuf>,
    /// Its path below the argument that named it, for `convert --out-dir`.
    pub relative_path: PathBuf,
    /// What names it on a command line.
    pub arguments: Vec<String>,
    /// Whether it is a thread's record, which `--thread` does not take for a message.
    pub is_record: bool,
}

impl InputFiles {
    /// A single file, as it was named on the command line.
    pub(super) fn file(path: &Path) -> Self {
        let file_name = path
            .file_name()
            .filter(|_| !is_stdin(path) && as_link(path).is_none());
        Self {
            name: display_name(path),
            files: vec![path.to_owned()],
            relative_path: file_name.map_or("game".into(), |name| without_gz(Path::new(name))),
            arguments: vec![path_argument(&path.to_string_lossy())],
            is_record: false,
        }
    }

    /// The total size in bytes, if all the files are regular ones.
    pub(super) fn size(&self) -> Option<u64> {
        let size = |path: &PathBuf| {
            let metadata = path.metadata().ok()?;
            (metadata.is_file() && !is_stdin(path)).then_some(metadata.len())
        };
        self.files.iter().map(size).sum()
    }
}

/// Files as given, and those under each folder in the order of their names. With `as_thread`, they
/// all make one input.
pub(super) fn find_inputs(
    paths: &[PathBuf],
    as_thread: bool,
    console: &mut Console,
) -> Result<Vec<InputFiles>, Failure> {
    let mut found = Vec::new();
    for path in paths {
        if is_stdin(path) || !path.is_dir() {
            found.push(InputFiles::file(path));
        } else {
            found.extend(folder_inputs(path, as_thread, console)?);
        }
    }
    if !as_thread || found.is_empty() {
        return Ok(found);
    }
    let mut thread = InputFiles::file(&paths[0]);
    thread.files = found.into_iter().flat_map(|input| input.files).collect();
    let arguments = paths
        .iter()
        .map(|path| path_argument(&path.to_string_lossy()));
    thread.arguments = arguments.chain(["--thread".to_owned()]).collect();
    thread.name = match paths.len() {
        1 | 2 => join(paths.iter().map(|path| display_name(path)), " and "),
        all => format!("{} and {} more", thread.name, all - 1),
    };
    Ok(vec![thread])
}

/// The input of a command that takes one path. Only a thread or a mailbox may be a folder.
pub(super) fn single_input(
    path: &Path,
    as_thread: bool,
    console: &mut Console,
) -> Result<InputFiles, Failure> {
    if !as_thread && !is_stdin(path) && path.is_dir() && !is_mail_folder(path) {
        return Err(Failure::with_help(
            format!("{} is a folder", display_name(path)),
            "name one file, or pass `--thread` to read its messages as one thread",
        ));
    }
    let mut inputs = find_inputs(&[path.to_owned()], as_thread, console)?;
    inputs.pop().ok_or(Failure::Reported)
}

/// The last part of a path, or an empty string for a path such as `..`.
fn file_name(path: &Path) -> Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

pub(super) fn without_gz(path: &Path) -> PathBuf {
    match has_extension(&file_name(path), "gz") {
        true => path.with_extension(""),
        false => path.to_owned(),
    }
}

fn is_record_file(path: &Path) -> bool {
    let uncompressed = without_gz(path);
    let name = file_name(&uncompressed);
    EXTENSIONS.iter().any(|known| has_extension(&name, known))
        || name == maildir::EXPORTED_MAILBOX
        || path.with_added_extension(INDEX_EXTENSION).is_file()
}

/// Whether `publish --out-dir` wrote a file.
pub(super) fn is_site_page(path: &Path) -> bool {
    let mut start = Vec::new();
    has_extension(&file_name(path), "html")
        && File::open(path)
            .and_then(|file| file.take(1024).read_to_end(&mut start))
            .is_ok()
        && is_site_file(&String::from_utf8_lossy(&start), &file_name(path))
}

pub(super) fn is_mail_folder(folder: &Path) -> bool {
    maildir::is_mail_folder(&file_name(folder), |name| folder.join(name).is_dir())
}

/// Everything under a folder, in the order of names. An entry that fails `include` is skipped
/// with all that it holds.
fn entries(
    root: &Path,
    mut include: impl FnMut(&DirEntry) -> bool,
    console: &mut Console,
) -> Result<Vec<DirEntry>, Failure> {
    let walk = WalkDir::new(root)
        .follow_links(true)
        .sort_by_key(|entry| natural_sort_key(&entry.file_name().to_string_lossy()));
    // Enter each folder only once, since links can give very many paths to it.
    let mut folders = HashSet::new();
    let mut is_new = |entry: &DirEntry| {
        let is_folder = entry.file_type().is_dir();
        let real = is_folder.then(|| entry.path().canonicalize().ok());
        real.flatten().is_none_or(|real| folders.insert(real))
    };
    let mut found = Vec::new();
    for entry in walk
        .into_iter()
        .filter_entry(|entry| is_new(entry) && include(entry))
    {
        match entry {
            Ok(entry) => found.push(entry),
            Err(error) => {
                let name = display_name(error.path().unwrap_or(root));
                match error.io_error() {
                    Some(cause) => {
                        console.report_and_continue(Failure::cannot_read(&name, cause))?
                    }
                    None => console.note(&format!(
                        "{name} links back to a folder above it, and was not followed"
                    )),
                }
            }
        }
    }
    Ok(found)
}

/// The mail of a mailbox and of those inside it, since one's own moves are in a Maildir's hidden `.Sent`.
fn mail_files(root: &Path, console: &mut Console) -> Result<Vec<PathBuf>, Failure> {
    let include = |entry: &DirEntry| entry.file_name() != maildir::ATTACHMENT_FOLDER;
    let holds_mail = |entry: &DirEntry| {
        let parent = entry.path().parent().map(file_name).unwrap_or_default();
        entry.file_type().is_file() && maildir::holds_mail(&parent, &file_name(entry.path()))
    };
    let all = entries(root, include, console)?.into_iter();
    Ok(all.filter(holds_mail).map(DirEntry::into_path).collect())
}

fn folder_inputs(
    root: &Path,
    any_extension: bool,
    console: &mut Console,
) -> Result<Vec<InputFiles>, Failure> {
    let mut mailboxes = HashSet::new();
    let include = |entry: &DirEntry| {
        let path = entry.path();
        if entry.file_type().is_dir() && is_mail_folder(path) {
            mailboxes.insert(path.to_owned());
        }
        let is_hidden = entry.depth() > 0 && file_name(path).starts_with('.');
        let is_in_mailbox = path.parent().is_some_and(|dir| mailboxes.contains(dir));
        !is_hidden && !is_in_mailbox
    };
    let mut found = Vec::new();
    let mut skipped = 0;
    let mut site_pages = 0;
    for entry in entries(root, include, console)? {
        let path = entry.path();
        let kind = entry.file_type();
        let mut input = InputFiles::file(path);
        if mailboxes.contains(path) {
            input.files = mail_files(path, console)?;
        } else if kind.is_dir() || has_extension(&file_name(path), INDEX_EXTENSION) {
            continue;
        } else if !kind.is_file() || !(any_extension || is_record_file(path)) {
            skipped += 1;
            continue;
        } else if is_site_page(path) {
            site_pages += 1;
            continue;
        }
        if let Ok(below) = path.strip_prefix(root)
            && entry.depth() > 0
        {
            input.relative_path = without_gz(below);
        }
        found.extend((!input.files.is_empty()).then_some(input));
    }
    let root = display_name(root);
    let known = EXTENSIONS.join(" .");
    if site_pages > 0 {
        let pages = count(site_pages, "page");
        console.note(&format!(
            "passed over {pages} of a site in {root}, so that no game counts twice"
        ));
    }
    if found.is_empty() {
        console.report_and_continue(Failure::with_help(
            format!("{root} holds no record files"),
            format!("in a folder, these are read: .{known}"),
        ))?;
    } else if skipped > 0 {
        let files = count(skipped, "file");
        console.note(&format!(
            "passed over {files} in {root}: only .{known} are read"
        ));
    }
    Ok(found)
}

/// A key that sorts `2.eml` before `10.eml`.
fn natural_sort_key(name: &str) -> Vec<(usize, Vec<u8>)> {
    let key = |run: &[u8]| {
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
    runs.map(key).chain([(0, name.into())]).collect()
}
