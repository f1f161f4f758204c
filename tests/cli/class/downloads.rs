//! Each layout of download, and what is written for each student.

use std::fs;

use super::{DUE, course, earning, zipped};
use crate::workshop::{Run, assert_has, repository};

#[test]
fn folders_clones_and_archives_get_the_marks_that_check_gives() {
    let shop = course(&[("007", 10), ("7", 8)]);
    shop.write("class/clone/game.sh", earning(6)).write("class/clone/.git/game.sh", earning(10));
    shop.write("class/packed.zip", zipped(&[("hw/game.sh", earning(4).as_bytes())]));
    shop.write("class/notes.txt", "").write("class/.git/HEAD", "");
    let run = shop.grade("").exits(0);
    assert_eq!(shop.marks(), "007=10, 7=8, clone=6, packed=4");
    assert_has(&run.stdout, "Not a submission (1)\n  notes.txt");
    let table = shop.table("out/grades.csv", b',');
    assert_eq!(table[0][..7], ["id", "name", "score", "max", "status", "Rows", "Columns"]);
    assert_eq!(table[2][..7], ["7", "", "8", "10", "graded", "6", "2"]);
    for (id, path) in [("7", "7"), ("packed", "packed.zip")] {
        let alone = shop.referee(&format!("check hw class/{path} --format json")).json();
        assert_eq!(shop.result(id)["score"], alone["score"]);
    }
}

#[test]
fn moodles_forms_are_keyed_by_id_and_never_by_name() {
    let shop = course(&[]);
    let packed = zipped(&[("work/game.sh", earning(6).as_bytes())]);
    shop.download(
        &[
            ("all/Student One_7_assignsubmission_file_/game.sh", 10),
            ("all/Student One_8_assignsubmission_file/game.sh", 8),
            ("all/Student Four_10_assignsubmission_file_game.sh", 4),
        ],
        &[
            ("all/Participant_9_assignsubmission_file/work.zip", &packed),
            ("all/Student One_7_assignsubmission_onlinetext/onlinetext.html", b"hello"),
            ("all/Student Five_11_assignsubmission_onlinetext/onlinetext.html", b"a link"),
            ("__MACOSX/all/._x", b""),
        ],
    );
    shop.grade("").exits(0);
    assert_eq!(shop.marks(), "7=10, 8=8, 9=6, 10=4, 11=0 needs_review");
    assert_eq!(shop.table("out/grades.csv", b',')[2][1], "Student One");
}

#[test]
fn canvas_names_lose_their_numbers_and_the_latest_upload_counts() {
    let shop = course(&[]);
    shop.download(
        &[
            ("onestudent_LATE_501_9001_game.sh", 10),
            ("onestudent_502_9003_game-1.sh", 8),
            ("threestudent_503_9999_game.sh", 4),
            ("threestudent_503_10000_game.sh", 6),
            ("team_1_504_9005_game.sh", 4),
            ("LATE_anon_a1B2c_9006_game.sh", 10),
        ],
        &[("onestudent_LATE_501_9002_my_game_2.py", b""), ("sixstudent_506_link.html", b"")],
    );
    shop.grade("").exits(0);
    assert_eq!(shop.marks(), "501=10, 502=8, 503=6, 504=4, 506=0 needs_review, a1B2c=10");
    assert_eq!(shop.files_in("out/submissions/501"), ["game.sh", "my_game_2.py"]);
    let table = shop.table("out/grades.csv", b',');
    assert_eq!([&table[1][8], &table[2][8]], ["late, says Canvas", ""]);
}

const METADATA: &str = "---
submission_1:
  :submitters:
  - :name: Student One
    :sid: '00123'
    :email: one@example.edu
  - :name: !binary |-
      U3R1ZGVudCBUd8O2
    :sid:
    :email: two@example.edu
  :created_at: &1 2026-03-01 23:15:00.123456000 Z
  :results: {score: 7.5, tests: [{name: x}], visibility: }
  :history:
  - {':id': 4, ':submitters': [], ':created_at': 2026-02-01 10:00:00.000000000 Z}
submission_2:
  :submitters: [{':name': Student Three, ':sid': 3}]
  :created_at: 2026-03-01 14:00:00.000000000 -08:00
submission_3:
  :submitters: [{':name': Student Three, ':sid': 3}]
  :created_at: 2026-02-20 10:00:00.000000000 Z
";

#[test]
fn gradescope_gives_groups_times_and_resubmissions() {
    let shop = course(&[]);
    shop.download(
        &[
            ("assignment_5_export/submission_1/game.sh", 8),
            ("assignment_5_export/submission_2/game.sh", 6),
            ("assignment_5_export/submission_3/game.sh", 10),
        ],
        &[("assignment_5_export/submission_metadata.yml", METADATA.as_bytes())],
    );
    shop.write("more.csv", "email,extension\nTWO@example.edu,1d\n");
    let run = shop.grade(&format!("{DUE} --extensions more.csv")).exits(0);
    assert_eq!(shop.marks(), "3=6, 00123=4, two@example.edu=8");
    assert_has(&run.stdout, "submissions: 2 run");
    assert_has(&run.stdout, "the latest counts (1)\n  3 Student Three");
    assert_eq!(shop.table("out/grades.csv", b',')[3][1], "Student Twö");
}

#[test]
fn a_groups_mark_goes_to_its_members_and_a_strange_name_goes_to_review() {
    let shop = course(&[]);
    shop.download(&[("teama_1_91_game.sh", 8), ("teamb_3_92_game.sh", 10)], &[]);
    shop.write(
        "roster.csv",
        "id,name,group\n1,Student One,Team A\n2,Student Two,Team A\n3,Student Three,\n",
    );
    shop.grade("--roster roster.csv").exits(0);
    assert_eq!(shop.marks(), "1=8, 2=8, 3=10 needs_review");
}

#[test]
fn two_submissions_with_one_id_go_to_review() {
    let shop = course(&[("one", 10)]);
    shop.write("class/one.zip", zipped(&[("game.sh", earning(10).as_bytes())]));
    assert_has(&shop.grade("").exits(0).stdout, "there are 2 submissions");
    assert_eq!(shop.marks(), "one=10 needs_review");
}

#[test]
fn a_students_folder_is_safe_to_send_until_marks_are_published() {
    let shop = course(&[("one", 6), ("other-student", 6)]);
    let note = "  - {name: STAFF NOTE, note: true, files: {forbid: '*.sh'}}\ndeadline:";
    shop.edit("hw/assignment.yaml", "deadline:", note).grade("").exits(0);
    let files = shop.files_in("out/students/one");
    assert_eq!(files, ["feedback.html", "feedback.txt", "result.json"]);
    for file in &files {
        let text = shop.read(&format!("out/students/one/{file}"));
        assert_has(&text, "seven columns");
        for secret in ["SECRET", "STAFF NOTE", "other-student", shop.path("").to_str().unwrap()] {
            assert!(!text.contains(secret), "{file} holds {secret}");
        }
    }
    assert_has(&shop.read("out/staff/one.html"), "SECRET");
    assert_has(&shop.read("out/index.html"), "staff/one.html");

    assert_has(&shop.grade("--publish").exits(0).stdout, "0 run");
    assert_has(&shop.read("out/students/one/result.json"), "SECRET");
    assert!(!shop.read("out/students/one/result.json").contains("STAFF NOTE"));
}

#[test]
fn nothing_is_revealed_while_an_extension_runs() {
    let shop = course(&[("one", 6), ("two", 6)]);
    shop.edit("hw/columns.yaml", "after_published", "after_due_date");
    shop.grade("--due 2020-03-01T18:00[UTC]").exits(0);
    assert_has(&shop.read("out/students/one/result.json"), "SECRET");
    shop.write("more.csv", "id,until\ntwo,2999-01-01 10:00Z\n")
        .grade("--extensions more.csv")
        .exits(0);
    assert!(!shop.read("out/students/one/result.json").contains("SECRET"));
}

#[test]
fn the_staffs_repeat_command_works_from_the_output_folder_without_the_download() {
    let shop = course(&[]);
    shop.download(&[("Student One_7_assignsubmission_file/game.sh", 4)], &[]).grade("").exits(0);
    fs::remove_file(shop.path("class")).unwrap();
    let page = shop.read("out/staff/7.html").replace("&quot;", "\"");
    let repeat = page.split("To repeat it</p><pre>").nth(1).unwrap().split('<').next().unwrap();
    let run = Run::of(shop.command("sh").current_dir(shop.path("out")).args(["-c", repeat]));
    assert_has(&run.exits(1).stdout, "get_rows: expected 6, got 9");
}

#[test]
fn sources_are_cleaned_for_a_similarity_detector() {
    let shop = course(&[]);
    let packed = zipped(&[
        ("hw/game.sh", b"# caf\xe9\r\n"),
        ("hw/lib/Main-1.java", b""),
        ("hw/report.pdf", b""),
        ("hw/venv/x.py", b""),
        ("__MACOSX/hw/._game.sh", b""),
    ]);
    shop.write("class/one.zip", packed).write("start/game.sh", "# todo\n");
    shop.grade("--starter start").exits(0);
    let files = ["starter/game.sh", "submissions/one/game.sh", "submissions/one/lib/Main.java"];
    assert_eq!(shop.files_in("out/similarity"), files);
    assert_eq!(shop.read("out/similarity/submissions/one/game.sh"), "# café\n");
}

#[test]
fn a_students_own_dialect_is_used_and_is_part_of_the_key() {
    let shop = course(&[]);
    let example = |name: &str| {
        fs::read_to_string(repository(&format!("fixtures/connect4-classic/c/{name}"))).unwrap()
    };
    let dialect = example("dialect.yaml") + "build: cc -o game game.c\nrun: ./game\n";
    shop.write("hw/usual.yaml", &dialect).write("class/one/own.c", example("game.c"));
    shop.write(
        "hw/assignment.yaml",
        "name: Console\ngame: connect4-classic\n\
         submission: {console: {run: ./game, dialect: usual.yaml}}\n\
         checks: [{name: Win, points: 5, scenarios: win.yaml}]",
    );
    let win = "[{name: win, steps: [{moves: 1 2 1 2 1 2 1, expect: {result: X}}]}]";
    shop.write("hw/win.yaml", format!("game: connect4-classic\nscenarios: {win}"));
    shop.write("own/one.yaml", &dialect).grade("--dialects own").exits(0);
    assert_eq!(shop.marks(), "one=0 needs_review");
    shop.edit("own/one.yaml", "game.c", "own.c").grade("").exits(0);
    assert_eq!(shop.marks(), "one=5");
}
