//! From the paths on the command line to the files to read.

use super::console::{Console, Failure};
use super::reading::{Input, is_stdin, name_of};
use crate::diagnostic::text::{count, join};
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// The files of a folder that are read, by extension.
const EXTENSIONS: [&str; 9] = [
    "ccn", "yaml", "yml", "json", "eml", "mbox", "txt", "html", "htm",
];

/// An input, and its path below the argument that named it.
pub(super) struct Found {
    pub input: Input,
    pub relative: PathBuf,
}

/// Files as given, and those under each folder in the order of their names. With `as_thread`, all make one input.
pub(super) fn inputs(
    paths: &[PathBuf],
    as_thread: bool,
    console: &mut Console,
) -> Result<Vec<Found>, Failure> {
    let mut found = Vec::new();
    for path in paths {
        if is_stdin(path) || !path.is_dir() {
            found.push(Found {
                input: Input::file(path),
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
        return Ok(vec![Found {
            input: Input { name, files },
            relative: last_part(&paths[0]),
        }]);
    }
    Ok(found)
}

/// The input of a command that takes one path. Only a thread may be a folder.
pub(super) fn input(path: &Path, as_thread: bool, console: &mut Console) -> Result<Input, Failure> {
    if !as_thread && !is_stdin(path) && path.is_dir() {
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
    path.file_name()
        .filter(|_| !is_stdin(path))
        .map_or("game".into(), PathBuf::from)
}

fn folder(root: &Path, any_extension: bool, console: &mut Console) -> Vec<Found> {
    let is_shown = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let walk = WalkDir::new(root)
        .follow_links(true)
        .sort_by_key(|entry| natural(&entry.file_name().to_string_lossy()));
    let (mut found, mut passed_over, mut folders) =
        (Vec::new(), 0, std::collections::HashSet::new());
    // Links can lead to one folder by very many ways.
    let mut is_new = |entry: &DirEntry| {
        !entry.file_type().is_dir()
            || entry
                .path()
                .canonicalize()
                .map_or(true, |real| folders.insert(real))
    };

    for entry in walk
        .into_iter()
        .filter_entry(|entry| is_shown(entry) && is_new(entry))
    {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => {
                let path = entry.path();
                let known = path.extension().is_some_and(|it| {
                    EXTENSIONS
                        .iter()
                        .any(|known| it.eq_ignore_ascii_case(known))
                });
                if entry.file_type().is_file() && (known || any_extension) {
                    found.push(Found {
                        input: Input::file(path),
                        relative: path.strip_prefix(root).unwrap_or(path).to_owned(),
                    });
                } else {
                    passed_over += 1;
                }
            }
            Err(error) => {
                let name = name_of(error.path().unwrap_or(root));
                match error.io_error() {
                    Some(cause) => drop(console.unreadable(&name, cause)),
                    None => console.note(&format!(
                        "{name} links back to a folder above it, and was not followed"
                    )),
                }
            }
        }
    }
    if passed_over > 0 && !found.is_empty() {
        let files = count(passed_over, "file");
        console.note(&format!(
            "passed over {files} in {}: only .{} are read",
            name_of(root),
            EXTENSIONS.join(" .")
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
