//! The part of the `download_names` fuzz target that reads one file's name.

use super::{archive_stem, names};

/// The name that a copy stands for is a shorter one in the same folder.
pub(crate) fn path(raw: &[u8]) {
    let parts = names::parts_in_archive(raw);
    assert!(parts.iter().all(|part| !part.is_empty() && !part.contains('/')));
    let path = &*parts.join("/");
    let uncounted = names::without_counter(path).map(|(plain, _)| plain);
    for plain in uncounted.into_iter().chain(names::original_of_copy(path)) {
        assert!(plain.len() < path.len());
        assert_eq!(names::folder_of(&plain), names::folder_of(path));
    }
    for start in archive_stem(path).into_iter().chain(names::library_folder(path)) {
        assert!(path.starts_with(start));
    }
    names::is_tool_made(path, |_| false);
    for is_of_a_kind in [names::is_hidden, names::is_source, names::is_makefile, names::is_document]
    {
        is_of_a_kind(path);
    }
}
