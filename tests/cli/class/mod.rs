//! `grade` and `merge`, on a small assignment whose submissions are shell scripts.

mod corrections;
mod downloads;
mod exceptions;
mod gradebooks;
mod identity;
mod marking;
mod moodle;
mod platforms;
mod regrades;
mod sheets;
mod staff_pages;
mod staff_work;
mod troubles;
mod workbooks;

use std::fs::File;
use std::io::{self, Cursor, Write};

use serde_json::Value;

use crate::workshop::{Run, Workshop};

/// `Rows` is worth 6. `Columns` is worth 4, of which half is hidden until marks are published.
const ASSIGNMENT: &str = "\
name: Sizes
game: connect4
submission: {program: {run: sh game.sh}}
checks:
  - {name: Rows, points: 6, scenarios: rows.yaml}
  - {name: Columns, points: 4, scenarios: columns.yaml}
deadline:
  late: [{under: 24h, keep: 50%}]
";
const ROWS: &str = "\
game: connect4
scenarios:
  - {name: six rows, steps: [{do: get_rows, returns: 6}]}
";
const COLUMNS: &str = "\
game: connect4
scenarios:
  - name: seven columns
    steps:
      - {do: get_cols, returns: 7}
  - name: SECRET corner
    visibility: after_published
    steps:
      - {do: is_in_bounds 0 0, returns: true}
";
const DUE: &str = "--due 2026-03-01T18:00[America/New_York]";

/// A program that earns 10, 8, 6 or 4. It prints a random word, by which two runs differ.
pub fn earning(points: u32) -> String {
    let (rows, columns, corner) = match points {
        10 => (6, 7, true),
        8 => (6, 9, true),
        6 => (6, 9, false),
        _ => (9, 7, true),
    };
    format!(
        r#"word=$(od -An -N8 -tx8 /dev/urandom)
while read -r line; do
  id=${{line#*:}}
  case $line in
    *get_rows*) ok={rows};; *get_cols*) ok={columns};; *is_in_bounds*) ok={corner};; *) ok=null;;
  esac
  echo "run$word"
  echo "{{\"id\":${{id%%,*}},\"ok\":$ok}}"
done
"#
    )
}

/// `hw` holds the assignment, and `class` a folder for each student, with the points that it earns.
pub fn course(students: &[(&str, u32)]) -> Workshop {
    let shop = Workshop::new();
    shop.write("hw/assignment.yaml", ASSIGNMENT);
    shop.write("hw/rows.yaml", ROWS).write("hw/columns.yaml", COLUMNS);
    for (id, points) in students {
        shop.write(&format!("class/{id}/game.sh"), earning(*points));
    }
    shop
}

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn about(row: &[String]) -> String {
    format!("{}/{}/{}", row[0], row[2], row[3]).trim_end_matches('/').into()
}

impl Workshop {
    pub fn grade(&self, flags: &str) -> Run {
        self.referee(&format!("grade hw class --out out {flags}"))
    }

    /// Makes `class` a zip of programs, each with the points that it earns, and of other files.
    fn download(&self, programs: &[(&str, u32)], others: &[(&str, &[u8])]) -> &Self {
        let texts: Vec<String> = programs.iter().map(|(_, points)| earning(*points)).collect();
        let programs =
            programs.iter().zip(&texts).map(|((name, _), text)| (*name, text.as_bytes()));
        self.write("class", zipped(&programs.chain(others.iter().copied()).collect::<Vec<_>>()))
    }

    pub fn edit(&self, name: &str, old: &str, new: &str) -> &Self {
        let text = self.read(name);
        assert!(text.contains(old), "`{old}` is not in {name}");
        self.write(name, text.replace(old, new))
    }

    pub fn table(&self, name: &str, delimiter: u8) -> Vec<Vec<String>> {
        let text = self.read(name);
        let mut builder = csv::ReaderBuilder::new();
        let reader = builder.has_headers(false).delimiter(delimiter).from_reader(text.as_bytes());
        reader.into_records().map(|row| row.unwrap().iter().map(String::from).collect()).collect()
    }

    /// `ID=SCORE` for each row of grades.csv, and then its status unless that is `graded`.
    pub fn marks(&self) -> String {
        let rows = self.table("out/grades.csv", b',').into_iter().skip(1);
        let marks =
            rows.map(|row| format!("{}={} {}", row[0], row[2], row[4]).replace(" graded", ""));
        marks.collect::<Vec<_>>().join(", ")
    }

    /// Adds a check to the end of the assignment's.
    pub fn with_check(&self, check: &str) -> &Self {
        self.edit("hw/assignment.yaml", "deadline:", &format!("  - {check}\ndeadline:"))
    }

    /// Fills in a sheet. Each change is the start of a row as `ID/CHECK/ITEM`, a column and a text.
    fn fill(&self, name: &str, changes: &[(&str, &str, &str)]) -> &Self {
        let mut table = self.table(name, b',');
        for (row, column, text) in changes {
            let at = table[0].iter().position(|header| header == column).unwrap();
            let own = table.iter_mut().find(|it| about(it) == *row);
            own.unwrap_or_else(|| panic!("{name} has no row {row}"))[at] = text.to_string();
        }
        self.write_table(name, table)
    }

    pub fn write_table(&self, name: &str, table: Vec<Vec<String>>) -> &Self {
        let mut out = csv::Writer::from_writer(Vec::new());
        for row in table {
            out.write_record(row).unwrap();
        }
        self.write(name, out.into_inner().unwrap())
    }

    /// What each row of a marking sheet is about, as `ID/CHECK/ITEM`.
    fn waiting(&self, name: &str) -> Vec<String> {
        self.table(name, b',')[1..].iter().map(|row| about(row)).collect()
    }

    /// The name and the text of each file in the feedback zip.
    fn feedback_zip(&self) -> Vec<(String, String)> {
        let mut zip =
            zip::ZipArchive::new(File::open(self.path("out/feedback.zip")).unwrap()).unwrap();
        let count = zip.len();
        let entry = |at| {
            let file = zip.by_index(at).unwrap();
            (String::from_utf8(file.name_raw().into()).unwrap(), io::read_to_string(file).unwrap())
        };
        (0..count).map(entry).collect()
    }

    pub fn result(&self, id: &str) -> Value {
        serde_json::from_str(&self.read(&format!("out/students/{id}/result.json"))).unwrap()
    }

    /// Every file below a folder, in order.
    pub fn files_in(&self, folder: &str) -> Vec<String> {
        let root = self.path(folder);
        let walk = walkdir::WalkDir::new(&root).sort_by_file_name().into_iter().flatten();
        let files = walk.filter(|entry| entry.file_type().is_file());
        files.map(|entry| entry.path().strip_prefix(&root).unwrap().display().to_string()).collect()
    }
}
