//! The fuzz target for the names in a download.

use std::collections::HashSet;
use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use clap::ValueEnum;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::class::dates::Calendar;
use crate::class::download::{Download, Known, Layout};
use crate::class::listing::{Contents, Origin};
use crate::class::people::{People, Person};
use crate::submission::{archive_stem, names};

/// Opens a zip as every layout. No file has two owners, and no path leads out of its submission.
///
/// The input is a path on each line. What follows the first blank line is Gradescope's metadata.
pub(crate) fn download_names(input: &[u8], scratch: &Path) {
    let blank = memchr::memmem::find(input, b"\n\n").unwrap_or(input.len());
    let (paths, metadata) = input.split_at(blank);
    for path in paths.split(|&byte| byte == b'\n') {
        read_name(path);
    }
    fs::write(scratch, zipped(&String::from_utf8_lossy(paths), metadata)).unwrap();
    let mut people = People::default();
    people.add(Person::known_by(&["501", "ann"], "Ann Lee").unwrap());
    for layout in Layout::value_variants().iter().copied().map(Some).chain([None]) {
        let known = Known {
            people: &people,
            calendar: Calendar::default(),
            layout,
            has_logins: false,
            besides: &[],
        };
        let Ok(download) = Download::open(scratch, &known) else { continue };
        let mut owned = HashSet::new();
        for hand_in in &download.hand_ins {
            let Contents::Files(files) = &hand_in.contents else { panic!("{hand_in:?}") };
            for (path, origin) in files {
                if matches!(origin, Origin::LeftOut(_)) {
                    continue;
                }
                assert!(matches!(origin, Origin::Zip(_, at) if owned.insert(*at)), "{hand_in:?}");
                assert!(path.split('/').all(|part| !matches!(part, "" | "..")), "{hand_in:?}");
            }
        }
    }
}

/// The name that a copy stands for is a shorter one in the same folder.
fn read_name(raw: &[u8]) {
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

fn zipped(paths: &str, metadata: &[u8]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    // A zip has 16 bits for the length of a name, and the writer refuses a name that it has had.
    for path in paths.lines().filter(|path| u16::try_from(path.len()).is_ok()) {
        if zip.start_file(path, options).is_ok() && path.ends_with("submission_metadata.yml") {
            zip.write_all(metadata).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}
