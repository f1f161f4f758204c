//! Turns Ctrl-C into an orderly end, so that referee exits only after its programs have.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::low_level;

/// Work that does not look for the signal, such as reading a pipe, is cut off after this long.
/// The keepers still end every program, and the next run removes the temporary folders.
const SECONDS_TO_END: u32 = 3;

static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Catches the signals, for the command line only: a library must leave its host's signals alone.
pub(crate) fn catch() -> io::Result<()> {
    for signal in [libc::SIGINT, libc::SIGTERM] {
        signal_hook::flag::register_usize(signal, Arc::clone(&RECEIVED), signal as usize)?;
        // SAFETY: `alarm` may be called in a signal handler.
        unsafe { low_level::register(signal, || _ = libc::alarm(SECONDS_TO_END))? };
    }
    let end_now = || low_level::exit(128 + i32::from(received().unwrap_or(libc::SIGALRM as u8)));
    // SAFETY: it reads an atomic that the loop above has made, and calls `_exit`.
    unsafe { low_level::register(libc::SIGALRM, end_now)? };
    Ok(())
}

/// The signal that asked referee to stop, if one has.
pub(crate) fn received() -> Option<u8> {
    u8::try_from(RECEIVED.load(Ordering::Relaxed)).ok().filter(|&signal| signal != 0)
}
