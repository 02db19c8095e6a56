//! Makes our own commands, and the grid, take turns to change a layer file.

use std::fs::File;
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use fs4::{FileExt, TryLockError};

/// Far longer than any edit takes.
const PATIENCE: Duration = Duration::from_secs(30);

/// The lock is held from before the file is read until the file is saved. The system releases the lock if the
/// process dies.
pub struct Lock {
    _held: Option<File>,
}

/// Some network drives cannot lock. A save there still refuses to overwrite a file that has changed since it
/// was read.
pub fn lock(path: &Path) -> io::Result<Lock> {
    let real_path = path.canonicalize().or_else(|_| std::path::absolute(path));
    let Ok(file) = real_path.and_then(|path| stand_in(&path)) else { return Ok(Lock { _held: None }) };
    let start = Instant::now();
    loop {
        match FileExt::try_lock(&file) {
            Ok(()) => return Ok(Lock { _held: Some(file) }),
            Err(TryLockError::Error(_)) => return Ok(Lock { _held: None }),
            Err(TryLockError::WouldBlock) if start.elapsed() > PATIENCE => {
                return Err(io::Error::other("another program has kept it locked for 30 seconds"));
            }
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(5)),
        }
    }
}

/// The folder is locked and not the file, because a save replaces the file and with it any lock.
#[cfg(unix)]
fn stand_in(path: &Path) -> io::Result<File> {
    File::open(path.parent().unwrap_or(path))
}

/// Windows cannot lock a folder, so a file in the temporary folder is locked instead.
#[cfg(not(unix))]
fn stand_in(path: &Path) -> io::Result<File> {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    let name = BuildHasherDefault::<DefaultHasher>::default().hash_one(path.to_string_lossy().to_lowercase());
    File::options()
        .create(true)
        .append(true)
        .read(true)
        .open(std::env::temp_dir().join(format!("layers-{name:x}.lock")))
}
