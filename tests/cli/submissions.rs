//! What students hand in: archives, links, renamed files, and programs with their own build.

use std::fs;
use std::os::unix::fs::symlink;

use serde_json::Value;

use crate::workshop::{Run, THREE, Workshop, assert_has, repository};

const FILES: &str = "checks: [{name: Files, points: 5, files: {require: game, forbid: '*'}}]";
const PLAY: &str = "checks: [{name: Play, points: 9, scenarios: ../spec.yaml}]";

/// Runs Python code that writes the archive `work`.
fn archived(code: &str) -> Workshop {
    let shop = Workshop::new();
    let code = format!("import io, tarfile, zipfile\n{code}");
    Run::of(shop.command("/usr/bin/python3").args(["-S", "-c", &code])).exits(0);
    shop.assignment("{run: ./game}", FILES);
    shop
}

#[track_caller]
fn for_review(shop: &Workshop, cause: &str) -> Value {
    let mark = shop.check("").exits(1).json();
    assert_eq!(mark["status"], "needs_review", "{mark}");
    assert_has(&mark["review"].to_string(), cause);
    mark
}

#[test]
fn wrappers_litter_and_an_inner_archive_are_seen_through() {
    let shop = archived(
        "inner = io.BytesIO()
with zipfile.ZipFile(inner, 'w') as z:
    for name in 'hw/game hw/.DS_Store __MACOSX/hw/._game hw/.#game hw/.referee/a'.split():
        z.writestr(name, 'x')
with tarfile.open('work.tar.gz', 'w:gz') as t:
    entry = tarfile.TarInfo('upload/hw.zip'); entry.size = inner.tell(); inner.seek(0)
    t.addfile(entry, inner)",
    );
    assert_eq!(shop.referee("check hw work.tar.gz --format json").exits(0).json()["score"], 5);
}

#[test]
fn upload_counters_go_unless_the_name_is_required_as_it_is() {
    let shop = Workshop::new();
    let files = "{require: [game, game.tar.gz, level-1.txt]}";
    shop.assignment("{run: ./game}", &format!("checks: [{{name: F, points: 5, files: {files}}}]"));
    shop.write("work/game (1)", "").write("work/game-2.tar.gz", "").write("work/level-1.txt", "");
    let repairs = shop.check("").exits(0).json()["repairs"].clone();
    assert_eq!(repairs.as_array().unwrap().len(), 2);
    assert_has(&repairs.to_string(), "was taken as game.tar.gz");
    assert!(shop.path("work/game-2.tar.gz").exists());
}

#[test]
fn an_archive_cannot_write_outside_or_link_out() {
    let shop = archived(
        "import os
os.mkdir('work')
with tarfile.open('work/a.tar', 'w') as t:
    link = tarfile.TarInfo('out'); link.type = tarfile.SYMTYPE; link.linkname = os.getcwd()
    t.addfile(link)
    for name in ['game', 'out/escaped', os.getcwd() + '/escaped', '../../' + os.path.basename(os.getcwd()) + '/escaped']:
        t.addfile(tarfile.TarInfo(name))",
    );
    assert_has(&for_review(&shop, "leads outside the archive")["review"].to_string(), "is a link");
    assert!(!shop.path("escaped").exists());
}

#[test]
fn a_corrupt_oversized_or_empty_submission_goes_to_review_with_the_cause() {
    let shop = Workshop::new();
    shop.assignment("{run: ./game}", FILES);
    fs::create_dir(shop.path("work")).unwrap();
    assert_eq!(for_review(&shop, "holds no files")["score"], 0);
    shop.write("work/a.zip", "PK\u{3}\u{4} and no more");
    for_review(&shop, "a.zip cannot be unpacked");
    fs::File::create(shop.path("work/a.zip")).unwrap().set_len(513 << 20).unwrap();
    for_review(&shop, "over the limit");
    shop.referee("check hw nowhere").exits(2);
}

#[test]
fn a_link_is_followed_only_inside_the_submission() {
    let shop = Workshop::new();
    let show = "checks: [{name: Show, deduct: 1, command: cat game notes; exit 1}]";
    shop.assignment("{run: ./game}", show).write("work/real", "OWN").write("secret", "MARKER");
    symlink("real", shop.path("work/game")).unwrap();
    symlink(shop.path("secret"), shop.path("work/notes")).unwrap();
    let mark = for_review(&shop, "notes: is a link that leads outside").to_string();
    assert!(mark.contains("OWN") && !mark.contains("MARKER"), "{mark}");
}

#[test]
fn a_program_is_built_afresh_in_a_copy() {
    let shop = Workshop::new();
    shop.spec(THREE).assignment("{build: make CFLAGS=, run: ./game}", PLAY);
    for name in ["Makefile", "game.c"] {
        let original = repository(&format!("fixtures/connect4/c/{name}"));
        shop.write(&format!("work/hw/{name}"), fs::read(original).unwrap());
    }
    let stale = "built on another machine\0";
    shop.write("work/hw/game", stale);
    assert_eq!(shop.check("").exits(0).json()["score"], 9);
    assert_eq!(shop.read("work/hw/game"), stale);

    shop.write("work/hw/game.c", "int main(void) {\n  return oops;\n}\n");
    let mark = shop.check("").exits(1).json();
    assert_eq!((&mark["score"], &mark["status"]), (&0.into(), &"graded".into()));
    assert_has(&mark["build_errors"].to_string(), "game.c:2");
}

#[test]
fn a_missing_program_is_named() {
    let shop = Workshop::new();
    shop.spec(THREE).write("work/main.py", "");
    shop.assignment("{run: /usr/bin/python3 -S game.py}", PLAY);
    for_review(&shop, "the submission has no game.py");
    shop.assignment("{build: echo, run: ./game}", PLAY);
    for_review(&shop, "there is no game after the build `echo`");
}

#[test]
fn a_missing_tool_is_not_graded_and_never_a_zero() {
    let shop = Workshop::new();
    shop.spec(THREE).assignment("{run: no-such-language game}", PLAY).write("work/game", "");
    let mark = shop.check("").exits(3).json();
    assert_eq!((&mark["status"], &mark["score"]), (&"not_graded".into(), &Value::Null));
}

#[test]
fn claiming_full_marks_earns_nothing() {
    let shop = Workshop::new();
    shop.spec(THREE).assignment("{run: sh game.sh}", PLAY);
    let claim = r#"echo '{"score":9}' | tee result.json; echo '{"scores":{"Play":9}}'; echo ok 1"#;
    shop.write("work/game.sh", claim).write("work/spec.yaml", "game: connect4\nscenarios: []");
    let mark = shop.check("--report json=result.json").exits(1).json();
    assert_eq!(mark["score"], 0);
    assert_eq!(shop.read("result.json").parse::<Value>().unwrap(), mark);
    assert!(!shop.path("work/result.json").exists());
}
