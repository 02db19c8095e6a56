//! Replaces a file in one step, with its owner and permissions, and leaves nothing behind.

use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, Once, PoisonError};
use std::time::Duration;

use layers_compiler::internal::write_file;

/// Held while there is a temporary file, so that Ctrl+C and SIGTERM wait until it is gone.
static WRITING: Mutex<()> = Mutex::new(());
/// How shells report a command that Ctrl+C ended.
const INTERRUPTED: i32 = 130;

/// `last_look` can cancel the replacement. It runs after the new contents have been written, which is the
/// slow part.
pub fn replace_file(path: &Path, contents: &[u8], last_look: impl Fn() -> io::Result<()>) -> io::Result<()> {
    write_file(path, contents, |target| {
        finish_before_an_interrupt();
        let _writing = WRITING.lock().unwrap_or_else(PoisonError::into_inner);
        retrying(is_held_open, || swap(target, contents, &last_look)).map_err(|error| {
            match is_held_open(&error) {
                true => io::Error::other(
                    "another program has the file open, or you have no permission to write to its folder",
                ),
                false => error,
            }
        })
    })
}

#[cfg(unix)]
fn swap(target: &Path, contents: &[u8], last_look: impl Fn() -> io::Result<()>) -> io::Result<()> {
    let mut file = atomic_write_file::AtomicWriteFile::open(target)?;
    file.write_all(contents)?;
    file.sync_all()?;
    last_look()?;
    file.commit()
}

/// Here a rename often fails, and the crate above would then leave its temporary file behind.
#[cfg(not(unix))]
fn swap(target: &Path, contents: &[u8], last_look: impl Fn() -> io::Result<()>) -> io::Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(target.with_file_name("."))?;
    file.write_all(contents)?;
    file.as_file().sync_all()?;
    last_look()?;
    Ok(file.persist(target).map(drop)?)
}

fn finish_before_an_interrupt() {
    static HANDLER: Once = Once::new();
    // This fails only if the signal is ignored already, as for a job in the background.
    HANDLER.call_once(|| {
        _ = ctrlc::try_set_handler(|| {
            let _writing = WRITING.lock();
            std::process::exit(INTERRUPTED);
        });
        #[cfg(unix)]
        finish_before_a_termination();
    });
}

/// Afterwards the process ends by the signal, as it would have without this.
#[cfg(unix)]
fn finish_before_a_termination() {
    use signal_hook::consts::SIGTERM;
    let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGTERM]) else { return };
    std::thread::spawn(move || {
        for signal in signals.forever() {
            let _writing = WRITING.lock();
            _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}

/// Windows refuses to rename over a file while a virus scanner or a sync tool has it open.
fn is_held_open(error: &io::Error) -> bool {
    const SHARING_VIOLATION: i32 = 32;
    cfg!(windows)
        && (error.kind() == io::ErrorKind::PermissionDenied
            || error.raw_os_error() == Some(SHARING_VIOLATION))
}

/// Retries for a little over a second, as long as the error is temporary.
fn retrying(passes: fn(&io::Error) -> bool, mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    for millis in [10, 20, 40, 80, 160, 320, 640] {
        match attempt() {
            Err(error) if passes(&error) => std::thread::sleep(Duration::from_millis(millis)),
            result => return result,
        }
    }
    attempt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_error_that_passes_is_tried_again() {
        for (kind, attempts) in [(io::ErrorKind::PermissionDenied, 3), (io::ErrorKind::StorageFull, 1)] {
            let mut made = 0;
            let result = retrying(
                |error| error.kind() == io::ErrorKind::PermissionDenied,
                || {
                    made += 1;
                    if made < 3 { Err(kind.into()) } else { Ok(()) }
                },
            );
            assert_eq!((made, result.is_ok()), (attempts, attempts == 3));
        }
    }
}
