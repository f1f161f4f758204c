//! Recognises programs that are built with a sanitizer, such as AddressSanitizer.
//!
//! A sanitizer reserves terabytes that it never uses, and looks for leaks by tracing its own
//! process. Two of the usual rules forbid those, so such a program gets an exception.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use walkdir::WalkDir;

/// The compiler's flag, and what it leaves in a program.
const SIGNS: [&str; 6] =
    ["-fsanitize=", "__asan_init", "__tsan_init", "__msan_init", "__lsan_init", "liblsan.so"];
/// How much of a file is searched. A makefile is short, and a program names its libraries early.
const BYTES_SEARCHED: u64 = 1 << 20;
/// Makefiles and programs lie near the top of a project.
const MAX_DEPTH: usize = 3;

/// What a sanitizer prints when the isolation keeps it from working.
const COMPLAINTS: [&str; 4] = [
    "LeakSanitizer has encountered a fatal error",
    "ReserveShadowMemoryRange failed",
    "Sanitizer failed to allocate",
    "Sanitizer: unexpected memory mapping",
];

pub(super) fn is_named_in(bytes: &[u8]) -> bool {
    SIGNS.iter().any(|sign| memchr::memmem::find(bytes, sign.as_bytes()).is_some())
}

/// `path` is a file or a folder.
pub(super) fn is_named_below(path: &Path) -> bool {
    let entries = WalkDir::new(path).max_depth(MAX_DEPTH).into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file()).any(|entry| {
        let mut start = Vec::new();
        let file = File::open(entry.path());
        file.and_then(|file| file.take(BYTES_SEARCHED).read_to_end(&mut start)).is_ok()
            && is_named_in(&start)
    })
}

/// Whether a program's output says that its sanitizer could not do its work.
pub(crate) fn sanitizer_gave_up(output: &str) -> bool {
    COMPLAINTS.iter().any(|complaint| output.contains(complaint))
}
