use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;

use proptest::prelude::*;

use super::*;
use crate::class::dates::Calendar;
use crate::class::listing::{Contents, Origin};
use crate::class::people::People;
use crate::model::samples::seeded;
use crate::submission::names;
use crate::yaml::Problem;

/// A file of a generated download, and the student who handed it in.
type File = (Vec<u8>, Option<usize>);

const NAMES: [&[u8]; 8] = [
    b"ann",
    b"Ann",
    b"bo_b",
    b"team_1",
    b"cy 2",
    b"\xd5\xc5\xc8\xfd",
    b"\xc0\xee\xcb\xc4",
    "zoë".as_bytes(),
];
const WORKS: [&str; 5] = ["game.py", "hw.zip", "2048_game.py", "a_1_2_b.zip", "my game (1).py"];
const STRAYS: [&str; 4] = ["notes.txt", "index.html", ".hidden/game.py", "extra/game.py"];

/// One of the ways in which platforms and people name a student's upload.
fn path(style: usize, student: usize, upload: usize, work: &str) -> Vec<u8> {
    let (id, number) = (501 + student, 9001 + 10 * student + upload);
    let template = match style {
        0 => format!("NAME/{upload}/{work}"),
        1 => format!("NAME_2026_03_0{}.zip", upload + 1),
        2 => format!("NAME_2026_11_1{upload}.zip"),
        3 => format!("hw_3_{id}_connect{upload}.zip"),
        4 => format!("NAME_{id}_assignsubmission_file/{upload}/{work}"),
        5 => format!("NAME_{id}_assignsubmission_file_{upload}{work}"),
        6 => format!("NAME_{id}_{number}_{work}"),
        7 => format!("NAME_LATE_{id}_{number}_{work}"),
        8 => format!("NAME{id}_question_777_{number}_{work}"),
        9 => format!("Project_1_{id}_attempt_2026-03-0{}-18-15-00_{work}", upload + 1),
        10 => format!("Project_NAME_attempt_2026-03-01-18-15-00_{upload}{work}"),
        _ => format!("{id}-77 - NAME - Mar {}, 2026 615 PM/{work}", upload + 1),
    };
    let parts: Vec<&[u8]> = template.split("NAME").map(str::as_bytes).collect();
    parts.join(NAMES[student])
}

/// The layout of each style of [`path`].
const LAYOUTS: [Layout; 12] = {
    use Layout::{Blackboard, Brightspace, Canvas, Folders, Moodle};
    [
        Folders,
        Folders,
        Folders,
        Folders,
        Moodle,
        Moodle,
        Canvas,
        Canvas,
        Canvas,
        Blackboard,
        Blackboard,
        Brightspace,
    ]
};

fn downloads() -> impl Strategy<Value = (Layout, Vec<File>)> {
    let uploads = prop::collection::vec(prop::sample::select(&WORKS[..]), 1..3);
    let students = prop::collection::btree_map(0..NAMES.len(), uploads, 2..5);
    let strays = prop::sample::subsequence(&STRAYS[..], 0..3);
    (0..LAYOUTS.len(), students, strays, any::<bool>()).prop_map(
        |(style, students, strays, is_wrapped)| {
            let own = students.iter().flat_map(|(&student, works)| {
                works
                    .iter()
                    .enumerate()
                    .map(move |(at, work)| (path(style, student, at, work), Some(student)))
            });
            let all = own.chain(strays.iter().map(|name| (name.as_bytes().to_vec(), None)));
            let wrapper: &[u8] = if is_wrapped { b"all/" } else { b"" };
            let mut files: Vec<File> =
                all.map(|(name, owner)| ([wrapper, &name].concat(), owner)).collect();
            files.extend(is_wrapped.then(|| (b"beside.txt".to_vec(), None)));
            (LAYOUTS[style], files)
        },
    )
}

/// The zip crate writes only UTF-8 names, so each is written as a stand-in of its length.
fn zipped(files: &[File]) -> tempfile::NamedTempFile {
    let stand_in = |at: usize, name: &[u8]| format!("{at:#>width$}", width = name.len() - 1) + "$";
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (at, (name, _)) in files.iter().enumerate() {
        zip.start_file(stand_in(at, name), zip::write::SimpleFileOptions::default()).unwrap();
    }
    let mut bytes = zip.finish().unwrap().into_inner();
    for (at, (name, _)) in files.iter().enumerate() {
        for start in Vec::from_iter(memchr::memmem::find_iter(&bytes, &stand_in(at, name))) {
            bytes[start..start + name.len()].copy_from_slice(name);
        }
    }
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(&bytes).unwrap();
    file
}

fn open(files: &[File], layout: Option<Layout>) -> Result<Download, Problem> {
    let known = Known {
        people: &People::default(),
        calendar: Calendar::default(),
        layout,
        has_logins: false,
        besides: &[],
    };
    Download::open(zipped(files).path(), &known)
}

/// The indexes of a submission's files in the download.
fn held_by(hand_in: &HandIn) -> Vec<usize> {
    let Contents::Files(files) = &hand_in.contents else { panic!("a zip has no folders on disk") };
    files
        .iter()
        .map(|(_, origin)| if let Origin::Zip(_, at) = origin { *at } else { panic!() })
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, ..seeded(1) })]

    #[test]
    fn each_file_has_exactly_one_owner_or_is_listed((layout, files) in downloads()) {
        let download = match open(&files, None) {
            Ok(download) => download,
            Err(problem) => {
                prop_assert!(problem.helps.concat().contains("--layout"), "{problem:?}");
                open(&files, Some(layout)).unwrap()
            }
        };
        let listed: Vec<&String> = download.notices.0.iter().flat_map(|(_, lines)| lines).collect();
        for (at, (name, _)) in files.iter().enumerate() {
            let owners = download.hand_ins.iter().filter(|it| held_by(it).contains(&at)).count();
            let is_listed = names::parts_in_archive(name).iter().any(|part| listed.contains(&part));
            prop_assert_eq!(owners + usize::from(is_listed), 1, "{}", names::spelled(name));
        }
        let mut students_of: BTreeMap<&str, BTreeSet<usize>> = BTreeMap::new();
        for hand_in in &download.hand_ins {
            let students = held_by(hand_in).into_iter().filter_map(|at| files[at].1);
            students_of.entry(&hand_in.id).or_default().extend(students);
        }
        prop_assert!(students_of.values().all(|students| students.len() <= 1), "{students_of:?}");
        let marked: BTreeSet<usize> = students_of.into_values().flatten().collect();
        prop_assert_eq!(marked, files.iter().filter_map(|(_, owner)| *owner).collect());
    }
}

#[test]
fn a_platforms_own_download_needs_no_flag() {
    // The others could be read in two ways.
    for (style, layout) in
        LAYOUTS.into_iter().enumerate().filter(|(style, _)| ![3, 8].contains(style))
    {
        let files: Vec<File> =
            (0..NAMES.len()).map(|it| (path(style, it, 0, "hw.zip"), None)).collect();
        let download = open(&files, None).unwrap();
        assert_eq!((download.layout, download.hand_ins.len()), (layout, NAMES.len()), "{style}");
    }
}

/// The parts of which platforms make names, and some that no platform would use.
#[rustfmt::skip]
const PIECES: [&str; 20] = [
    "_", "_", "-", " - ", "/", "7", "501_9001", "12-34 - ", "é", "LATE", "anon", "_question", "..",
    "text.html", ".zip", "_assignsubmission_", "file", "_attempt_", "2026-03-01-18-15-00",
    "Mar 1, 2026 615 PM",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, ..seeded(1) })]

    #[test]
    fn any_names_are_read_or_refused_in_every_layout(
        names in prop::collection::vec(prop::collection::vec(prop::sample::select(&PIECES[..]), 1..8), 1..4),
    ) {
        let files: Vec<File> = names.iter().map(|it| (format!("{}a", it.concat()).into(), None)).collect();
        let (zip, people) = (zipped(&files), People::default());
        for layout in <Layout as clap::ValueEnum>::value_variants().iter().copied().map(Some).chain([None]) {
            let known = Known { people: &people, calendar: Calendar::default(), layout, has_logins: false, besides: &[] };
            if let Ok(download) = Download::open(zip.path(), &known) {
                let mut held = Vec::from_iter(download.hand_ins.iter().flat_map(held_by));
                held.sort();
                prop_assert!(held.is_sorted_by(|a, b| a < b), "a file has two owners");
            }
        }
    }
}

#[test]
fn a_hostile_entry_is_left_out_of_its_own_students_work_and_is_nobody_elses() {
    let deep = format!("cy/{}game.py", "a/".repeat(48));
    let names = ["ann/game.py", "ann/../bo/game.py", "/bo/main.py", "cy/game.py", &deep];
    let download = open(&names.map(|name| (name.into(), None)), None).unwrap();
    let found = download.hand_ins.iter().map(|it| (&*it.id, held_by(it), it.doubts.len()));
    assert_eq!(
        Vec::from_iter(found),
        [("ann", vec![0], 1), ("bo", vec![2], 0), ("cy", vec![3], 1)]
    );
}
