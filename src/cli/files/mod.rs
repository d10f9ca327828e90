//! Atomic writes, and locks that allow one writer of a file at a time.

mod lock;

pub(super) use lock::FileLock;

use super::console::Failure;
use lock::retry_on_windows;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// The largest file that is changed in place, since that holds all of it in memory.
const MAX_FILE_BYTES: u64 = 256 << 20;

/// A file's new contents, held in a temporary file until they are complete. Dropping it leaves the file as it was.
pub(super) struct PendingFile {
    path: PathBuf,
    /// `path` with symbolic links resolved.
    target: PathBuf,
    temporary: BufWriter<NamedTempFile>,
}

impl PendingFile {
    pub(super) fn new(path: &Path) -> Result<Self, Failure> {
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        if !target.exists() {
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        }
        builder.prefix(".sternhalma-").suffix(".tmp");
        let temporary = if is_device(&target) {
            builder.tempfile()
        } else {
            builder.tempfile_in(folder_of(&target))
        };
        let temporary = temporary.map_err(|error| Failure::cannot_write(path.display(), &error))?;
        Ok(Self {
            path: path.to_owned(),
            target,
            temporary: BufWriter::new(temporary),
        })
    }

    pub(super) fn with_contents(path: &Path, bytes: &[u8]) -> Result<Self, Failure> {
        let mut pending = Self::new(path)?;
        pending.write(bytes)?;
        Ok(pending)
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        self.temporary
            .write_all(bytes)
            .map_err(|error| Failure::cannot_write(self.path.display(), &error))
    }

    /// Replaces any file at the path, and keeps that file's permissions.
    pub(super) fn replace(self) -> Result<(), Failure> {
        self.commit(|temporary, target| {
            if is_device(target) {
                return io::copy(&mut temporary.reopen()?, &mut File::create(target)?).map(drop);
            }
            if let Ok(old) = fs::metadata(target) {
                // Only the superuser may change the owner, so others keep just the group.
                #[cfg(unix)]
                {
                    use std::os::unix::fs::{MetadataExt, fchown};
                    let _ = fchown(temporary.as_file(), Some(old.uid()), Some(old.gid()))
                        .or_else(|_| fchown(temporary.as_file(), None, Some(old.gid())));
                }
                temporary.as_file().set_permissions(old.permissions())?;
            }
            let mut waiting = Some(temporary.into_temp_path());
            retry_on_windows(|| match waiting.take().map(|path| path.persist(target)) {
                Some(Err(failed)) => {
                    waiting = Some(failed.path);
                    Err(failed.error)
                }
                _ => Ok(()),
            })
        })
    }

    /// Fails if anything is at the path.
    pub(super) fn create(self) -> Result<(), Failure> {
        self.commit(|temporary, target| Ok(temporary.persist_noclobber(target).map(drop)?))
    }

    fn commit(
        self,
        persist: impl FnOnce(NamedTempFile, &Path) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let sync_and_persist = || {
            let file = self.temporary.into_inner()?;
            file.as_file().sync_all()?;
            persist(file, &self.target)
        };
        sync_and_persist().map_err(|error| Failure::cannot_write(self.path.display(), &error))?;
        // Not every system can sync a folder, and the file is complete either way.
        let _ = File::open(folder_of(&self.target)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

/// Fails if something other than a folder is at the path.
pub(super) fn check_is_folder(path: &Path) -> Result<(), Failure> {
    match path.exists() && !path.is_dir() {
        true => Err(Failure::with_help(
            format!("{} is a file", path.display()),
            "give `--out-dir` a folder",
        )),
        false => Ok(()),
    }
}

pub(super) fn create_folder(path: &Path) -> Result<(), Failure> {
    fs::create_dir_all(path).map_err(|error| Failure::cannot_write(path.display(), &error))
}

/// A terminal or a pipe is written to, never replaced.
fn is_device(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// Reads all of a file that is to be changed in place, and closes it so that it can be replaced.
pub(super) fn read_bounded(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
        return Err(io::Error::other(
            "a file that is changed in place may take 256 MiB, and this one takes more",
        ));
    }
    Ok(bytes)
}
