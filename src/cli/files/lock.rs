//! One writer at a time for a file that is replaced rather than written into.

use same_file::Handle;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Blocks other writers until it is dropped. The system releases the lock if the process dies.
pub(in crate::cli) struct FileLock {
    _file: File,
    lock_file: Option<PathBuf>,
}

impl FileLock {
    /// Waits until no other command is changing the file. Fails if the file may not be written.
    pub(in crate::cli) fn acquire(path: &Path) -> io::Result<Self> {
        if super::is_device(path) {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        // Windows cannot replace a file that is open, and its locks keep readers out too.
        let lock_file = cfg!(windows).then(|| lock_file_for(path)).transpose()?;
        Self::acquire_with(path, lock_file)
    }

    /// Locks `lock_file` if there is one, or else the file itself.
    fn acquire_with(path: &Path, lock_file: Option<PathBuf>) -> io::Result<Self> {
        let locked = lock_file.as_deref().unwrap_or(path);
        let mut options = File::options();
        options.read(true).write(true);
        let open = || options.clone().create(lock_file.is_some()).open(locked);
        let file = loop {
            let file = retry_on_windows(open)?;
            file.lock()?;
            // The previous writer may have replaced or removed the file, which leaves this lock on the old one.
            let held = Handle::from_file(file.try_clone()?)?;
            if Handle::from_path(locked).is_ok_and(|now| now == held) {
                break file;
            }
        };
        let lock = Self {
            _file: file,
            lock_file,
        };
        retry_on_windows(|| options.open(path)).map(|_| lock)
    }
}

impl Drop for FileLock {
    /// Removes the lock file while it is still locked. A lock file that is left behind does no harm.
    fn drop(&mut self) {
        _ = self.lock_file.as_ref().map(fs::remove_file);
    }
}

/// `.NAME.lock`, in the same folder.
fn lock_file_for(path: &Path) -> io::Result<PathBuf> {
    let real = path.canonicalize()?;
    let mut name = std::ffi::OsString::from(".");
    name.extend([real.file_name().unwrap_or_default(), ".lock".as_ref()]);
    Ok(real.with_file_name(name))
}

/// Retries for two seconds if Windows denies access, as it does while a file is being removed, and while a
/// reader or a virus scanner has it open.
pub(super) fn retry_on_windows<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    const SHARING_VIOLATION: i32 = 32;
    let is_transient = |error: &io::Error| {
        error.kind() == ErrorKind::PermissionDenied
            || error.raw_os_error() == Some(SHARING_VIOLATION)
    };
    for _ in 0..100 {
        match attempt() {
            Err(error) if cfg!(windows) && is_transient(&error) => {
                std::thread::sleep(Duration::from_millis(20));
            }
            done => return done,
        }
    }
    attempt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writers_take_turns_through_a_lock_file_and_leave_none_behind() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("count");
        let next = folder.path().join("next");
        fs::write(&path, "").unwrap();
        let lock_file = lock_file_for(&path).unwrap();
        let add_one = || {
            let _lock = FileLock::acquire_with(&path, Some(lock_file.clone())).unwrap();
            fs::write(&next, fs::read_to_string(&path).unwrap() + "x").unwrap();
            fs::rename(&next, &path).unwrap();
        };
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| (0..25).for_each(|_| add_one()));
            }
        });
        assert_eq!(fs::read(&path).unwrap().len(), 200);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
