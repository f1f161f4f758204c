//! Programs that run on the student's machine: each is repaired or goes to review.

use std::fs;
use std::os::unix::fs::symlink;

use crate::class::{course, earning, zipped};
use crate::workshop::{REFEREE, Run, THREE, Workshop, assert_has, repository};

/// An assignment that starts `sh game.sh`, and correct work under each of these names.
fn handed_in(names: &[&str]) -> Workshop {
    let shop = course(&[]);
    for name in names {
        shop.write(&format!("work/{name}"), earning(10));
    }
    shop
}

#[test]
fn two_copies_that_differ_go_to_review_and_the_likelier_is_marked() {
    for (right, stale) in [
        ("final/game.sh", "backup/game.sh"),
        ("game.sh", "my solution/game.sh"),
        ("game.sh", "game (1).sh"),
        ("game.sh", "game-2.sh"),
        ("game.sh", "game - Copy.sh"),
        ("game.sh", "Game.sh"),
    ] {
        let shop = handed_in(&[right]);
        let run =
            shop.write(&format!("work/{stale}"), earning(4)).check("").needs_review_for(stale);
        assert_eq!(run.standing(), "10 needs_review");
        shop.write(&format!("work/{stale}"), earning(10).replace('\n', "\r\n"));
        assert_eq!(shop.check("").standing(), "10 graded", "{stale}");
    }
    let shop = handed_in(&["hw/src/game.sh"]);
    assert_eq!(
        shop.write("work/hw/.history/game.sh", earning(4)).check("").standing(),
        "10 graded"
    );
}

#[test]
fn copies_in_two_archives_are_two_copies() {
    for names in [["hw-1.zip", "hw-2.zip"], ["hw.zip", "hw.7z"]] {
        let shop = handed_in(&[]);
        for (name, points) in names.into_iter().zip([4, 10]) {
            shop.write(&format!("work/{name}"), zipped(&[("game.sh", earning(points).as_bytes())]));
        }
        shop.check("").needs_review_for("another copy");
    }
}

#[test]
fn an_archive_beside_the_work_matters_only_if_the_work_fails() {
    let shop = handed_in(&["game.sh"]);
    shop.write("work/hw.zip", zipped(&[("game.sh", earning(8).as_bytes())]));
    assert_eq!(shop.check("").standing(), "10 graded");
    assert_eq!(shop.write("work/game.sh", earning(8)).check("").standing(), "8 graded");
    shop.write("work/game.sh", earning(4)).check("").needs_review_for("hw.zip holds another copy");
}

#[test]
fn an_archive_is_unpacked_whatever_lies_beside_it() {
    for other in ["slides.pptx", "marks.xlsx", "board.gif", "hw.zip:Zone.Identifier", "notes.py"] {
        let shop = handed_in(&[other]);
        shop.write("work/hw.zip", zipped(&[("hw/game.sh", earning(10).as_bytes())]));
        assert_eq!(shop.check("").standing(), "10 graded", "{other}");
    }
    let shop = handed_in(&["slides.pptx"]);
    shop.write("work/hw.rar", "Rar!").check("").needs_review_for("hw.rar cannot be unpacked");
}

#[test]
fn each_usual_kind_of_archive_is_unpacked() {
    let shop = handed_in(&["game.sh"]);
    let pack = "import tarfile, zipfile
for kind in 'xz', 'bz2':
    with tarfile.open('a.tar.' + kind, 'w:' + kind) as t: t.add('work')
for name, method in ('bzip2', zipfile.ZIP_BZIP2), ('lzma', zipfile.ZIP_LZMA):
    with zipfile.ZipFile(name + '.zip', 'w', method) as z: z.write('work/game.sh')";
    Run::of(shop.command("/usr/bin/python3").args(["-S", "-c", pack])).exits(0);
    shop.shell("7zz a a.7z work || 7z a a.7z work").exits(0);
    for name in ["a.tar.xz", "a.tar.bz2", "bzip2.zip", "lzma.zip", "a.7z"] {
        let check = format!("check hw {name} --format json");
        assert_eq!(shop.referee(&check).standing(), "10 graded", "{name}");
        let bytes = fs::read(shop.path(name)).unwrap();
        shop.write(name, &bytes[..bytes.len() / 2])
            .referee(&check)
            .needs_review_for("cannot be unpacked");
    }
}

#[test]
fn a_virtual_environment_is_no_part_of_the_work() {
    let shop = handed_in(&["game.sh", "env/pyvenv.cfg", "env/lib/python3/site-packages/x/game.sh"]);
    shop.write("work/env/bin/activate.sh", "")
        .write("work/env/lib/python3/site-packages/x/game.sh", "");
    symlink("/usr/bin/python3", shop.path("work/env/bin/python")).unwrap();
    let layout =
        "  - {name: Tidy, deduct: 1, files: {require: game.sh, forbid: '*.sh'}}\ndeadline:";
    shop.edit("hw/assignment.yaml", "deadline:", layout);
    shop.shell("mkdir class && cp -R work class/folder && tar -cf class/packed.tar work").exits(0);
    shop.grade("").exits(0);
    assert_eq!(shop.marks(), "folder=10, packed=10");
    assert_eq!(shop.files_in("out/similarity/submissions"), ["folder/game.sh", "packed/game.sh"]);
    shop.edit("hw/assignment.yaml", "'*.sh'", "'env/**'");
    assert_eq!(shop.check("").standing(), "9 graded");
}

#[test]
fn installed_libraries_are_used_while_they_fit_and_never_count_against_the_work() {
    let shop = handed_in(&["node_modules/rules/game.sh"]);
    shop.write("work/game.sh", ". ./node_modules/rules/game.sh");
    assert_eq!(shop.check("").standing(), "10 graded");
    shop.write("work/game.sh", earning(10));
    fs::File::create(shop.path("work/node_modules/large")).unwrap().set_len(513 << 20).unwrap();
    let run = shop.check("");
    assert_eq!(run.standing(), "10 graded");
    assert_has(&run.stdout, "node_modules is over the limits");
}

#[test]
fn scripts_and_names_from_windows_are_repaired() {
    let shop = handed_in(&[]);
    shop.write("work/hw/Game.sh", "\u{feff}. \"./Lib\\Rules.sh\"\r\n");
    shop.write("work/hw/lib/rules.sh", earning(10).replace('\n', "\r\n"));
    let run = shop.check("");
    assert_eq!(run.standing(), "10 graded");
    for repair in ["was also taken as game.sh", "was saved for Windows"] {
        assert_has(&run.stdout, repair);
    }
}

/// The C example, built with these flags.
fn c_game(flags: &str, checks: &str) -> Workshop {
    let shop = Workshop::new();
    shop.spec(THREE).assignment("{build: make, run: ./game}", checks);
    shop.write("work/game.c", fs::read(repository("fixtures/connect4/c/game.c")).unwrap());
    shop.write("work/Makefile", format!("game: game.c\n\tcc {flags} -o game game.c\n"));
    shop
}

const PLAY: &str = "checks: [{name: Play, points: 9, scenarios: ../spec.yaml}]";

#[test]
fn a_makefile_and_a_header_from_windows_are_repaired() {
    let shop = c_game("", PLAY);
    shop.write("work/Makefile", "game: Game.c\r\n\tcc -o game \\\r\n Game.c\r\n");
    shop.write("work/game.c", format!("#include \"Board.h\"\n{}", shop.read("work/game.c")));
    assert_eq!(shop.write("work/board.h", "").check("").standing(), "9 graded");
}

#[test]
fn a_program_may_be_built_with_a_sanitizer() {
    assert_eq!(c_game("-fsanitize=address", PLAY).check("").standing(), "9 graded");
}

#[test]
fn a_search_for_leaks_finds_them_or_goes_to_review() {
    let shop = c_game(
        "-fsanitize=leak",
        "checks: [{name: Leaks, points: 9, command: {run: ./game, trust_exit: true}}]",
    );
    let leak = "#include <stdlib.h>\nint main(void) { for (int i = 0; i < 9; i++) *(char *)malloc(9) = 0; }";
    let has_namespaces = shop.referee("doctor --format json").stdout.contains("\"namespaces\"");
    for (source, expected) in [(leak, "0 graded"), ("int main(void) { return 0; }", "9 graded")] {
        let expected = if has_namespaces { expected } else { "0 needs_review" };
        assert_eq!(shop.write("work/game.c", source).check("").standing(), expected);
    }
    let mut without = shop.command(REFEREE);
    without.args(["check", "hw", "work", "--format=json"]).env("REFEREE_WITHOUT", "namespaces");
    Run::of(&mut without).needs_review_for("a sanitizer cannot work");
}

#[test]
fn python_that_plays_as_it_is_imported_is_told_of_the_guard() {
    let shop = Workshop::with_protocol_starter();
    shop.write("work/game.py", shop.read("hw/solution/game.py") + "\ninput('Row? ')\n");
    shop.edit("hw/assignment.yaml", "games: 100", "games: 1")
        .check("")
        .needs_review_for("__main__");
}

#[test]
fn a_missing_library_or_file_goes_to_review_even_if_some_scenarios_pass() {
    for (code, reason) in [
        ("import some_library", "needs a library"),
        ("open('/home/me/hw/levels.txt')", "levels.txt: was handed in"),
    ] {
        let shop = Workshop::new();
        shop.spec(THREE).on_request(&format!("if args == [1, 5]: {code}"));
        shop.assignment("{run: /usr/bin/python3 -S game.py}", PLAY).write("work/levels.txt", "");
        shop.write("work/game.py", shop.read("program.py"));
        assert_eq!(shop.check("").needs_review_for(reason).standing(), "6 needs_review");
    }
}
