//! The fuzz target for the names in a download.

use std::collections::HashSet;
use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use clap::ValueEnum;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::gradescope::METADATA;
use super::{Download, Known, Layout};
use crate::class::dates::Calendar;
use crate::class::listing::{Contents, Origin};
use crate::class::people::{People, Person};
use crate::submission;

/// Opens a zip as every layout. No file has two owners, and no path leads out of its submission.
///
/// The input is a path on each line. What follows the first blank line is Gradescope's metadata.
pub(crate) fn download_names(input: &[u8], scratch: &Path) {
    let blank = memchr::memmem::find(input, b"\n\n").unwrap_or(input.len());
    let (paths, metadata) = input.split_at(blank);
    for path in paths.split(|&byte| byte == b'\n') {
        submission::fuzz::path(path);
    }
    fs::write(scratch, zipped(&String::from_utf8_lossy(paths), metadata)).unwrap();
    let mut people = People::default();
    people.add(Person::known_by(&["501", "ann"], "Ann Lee").unwrap());
    for layout in Layout::value_variants().iter().copied().map(Some).chain([None]) {
        let known = Known { people: &people, calendar: Calendar::default(), layout, besides: &[] };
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

fn zipped(paths: &str, metadata: &[u8]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    // A zip has 16 bits for the length of a name, and the writer refuses a name that it has had.
    for path in paths.lines().filter(|path| u16::try_from(path.len()).is_ok()) {
        if zip.start_file(path, options).is_ok() && path.ends_with(METADATA) {
            zip.write_all(metadata).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}
