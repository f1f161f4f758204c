//! Console submissions that come with no commands, and programs that pause for effect.

use serde_json::Value;

use crate::workshop::{Run, Workshop, assert_has, python, quoted};

// Each program plays just enough Connect Four for `SPEC`: it puts discs on the bottom row.
const DIALECT: &str = "game: connect4-classic\ncell: '[.XO]'\nrow: '^[.XO]{7}$'\nempty: .\n";
const SPEC: &str = "game: connect4-classic
scenarios:
- name: two discs
  steps: [{moves: 4 5, expect: {grid: [......., ......., ......., ......., ......., ...XO..]}}]";

// `PAUSE` stands between the rows, so a reply that is cut short or out of order has no board.
const PYTHON: &str = "import os, threading, time
row = ['.'] * 7
for disc in 'XOX':
    print('.......\\n' * 5, end='', flush=True)
    PAUSE
    print(''.join(row))
    row[int(input()) - 1] = disc
";
const RUBY: &str = "row = +'.......'
'XOX'.each_char do |disc|
  puts ['.......'] * 5
  PAUSE
  puts row
  row[gets.to_i - 1] = disc
end
";
const JAVASCRIPT: &str = "import { createInterface } from 'readline/promises';
const lines = createInterface({ input: process.stdin, output: process.stdout });
const row = [...'.......'];
for (const disc of 'XOX') {
  process.stdout.write('.......\\n'.repeat(5));
  PAUSE
  console.log(row.join(''));
  row[(await lines.question('> ')) - 1] = disc;
}
";
const C: &str = r#"#include <stdio.h>
#include <unistd.h>
int main() {
    char row[] = ".......";
    for (int turn = 0, column; turn < 3; turn++) {
        for (int i = 0; i < 5; i++) puts(".......");
        PAUSE;
        puts(row);
        scanf("%d", &column);
        row[column - 1] = "XO"[turn % 2];
    }
}
"#;
const JAVA: &str = r#"public class Game {
    public static void main(String[] args) throws Exception {
        java.util.Scanner in = new java.util.Scanner(System.in);
        char[] row = ".......".toCharArray();
        for (char disc : "XOX".toCharArray()) {
            System.out.print(".......\n".repeat(5));
            PAUSE;
            System.out.println(row);
            row[in.nextInt() - 1] = disc;
        }
    }
}
"#;
const CSHARP: &str = r#"using System;
class Program {
    static void Main() {
        var row = ".......".ToCharArray();
        foreach (var disc in "XOX") {
            for (int i = 0; i < 5; i++) Console.WriteLine(".......");
            PAUSE;
            Console.WriteLine(row);
            row[int.Parse(Console.ReadLine()) - 1] = disc;
        }
    }
}
"#;

fn with(program: &str, code: &str) -> String {
    program.replace("PAUSE", code)
}

/// A workshop with an assignment that names no command, and these files in `work`.
fn handed_in(files: &[(&str, &str)]) -> Workshop {
    let shop = Workshop::new();
    let head = "name: a\ngame: connect4-classic\nsubmission: {console: {dialect: dialect.yaml}}";
    let checks = "checks: [{name: Play, points: 10, scenarios: spec.yaml}]";
    shop.write("hw/assignment.yaml", format!("{head}\n{checks}\n"));
    shop.write("hw/dialect.yaml", DIALECT).write("hw/spec.yaml", SPEC);
    for (path, text) in files {
        shop.write(&format!("work/{path}"), text);
    }
    shop
}

#[track_caller]
fn assert_full_marks(run: &Run) {
    assert_eq!(run.standing(), "10 graded", "{}", run.stdout);
}

/// The remark on how the work was started: its main file, and its lines.
fn start_of(run: &Run) -> Option<(String, Vec<String>)> {
    let says = |it: &&Value| it["message"].as_str().unwrap().starts_with("was started with");
    let remark = run.json()["repairs"].as_array().unwrap().iter().find(says)?.clone();
    let lines = remark["message"].as_str().unwrap().split('`').skip(1).step_by(2);
    Some((remark["file"].as_str().unwrap().into(), lines.map(String::from).collect()))
}

/// Requires full marks for `main` among several programs, and again with its lines in a dialect.
#[track_caller]
fn assert_chosen(shop: &Workshop, main: &str) {
    let run = shop.check("");
    assert_full_marks(&run);
    let (file, lines) = start_of(&run).expect("a remark on the choice");
    assert_eq!(file, main);
    let keys = ["run", "build"].into_iter().zip(lines.iter().rev());
    let keys: String =
        keys.map(|(key, line)| format!("{key}: {}\n", Value::from(&**line))).collect();
    assert_full_marks(
        &shop.write("own.yaml", format!("{DIALECT}{keys}")).check("--dialect own.yaml"),
    );
}

#[test]
fn the_only_program_is_started_without_a_remark() {
    let script = format!("#!/usr/bin/env ruby\nrequire 'rules'\n{}", with(RUBY, "RULES"));
    let test = ("hw 1/spec/rules_spec.rb", "require 'rules'\ngets");
    let run = handed_in(&[("hw 1/bin/play", &script), ("hw 1/lib/rules.rb", "RULES = 1"), test])
        .check("");
    assert_full_marks(&run);
    assert_eq!(start_of(&run), None);
    assert!(run.json()["toolchains"]["ruby"].is_string(), "{}", run.stdout);
}

#[test]
fn a_folder_that_is_handed_in_alone_keeps_its_name() {
    let game = format!("require_relative '../lib/rules'\n{}", with(RUBY, "File.read('lib/a.txt')"));
    let files = [("lib/four.rb", &*game), ("lib/rules.rb", "N = 4"), ("lib/a.txt", "")];
    assert_full_marks(&handed_in(&files).check(""));
}

#[test]
fn a_python_program_starts_where_it_finds_its_files() {
    let game = with(PYTHON, "open('art/title.txt')\n    from logic.rules import SIZE");
    let shop = handed_in(&[
        ("Ann's game/ui/four in a row.py", &game),
        ("Ann's game/logic/rules.py", "SIZE = 7"),
        ("Ann's game/art/title.txt", ""),
        ("main.py", "input('Your name?')"),
    ]);
    assert_chosen(&shop, "Ann's game/ui/four in a row.py");
}

#[test]
fn a_python_package_can_import_itself() {
    let game = format!("from . import rules\nimport four.rules\n{}", with(PYTHON, "pass"));
    let files = [("four/__main__.py", &*game), ("four/rules.py", "N = 4"), ("four/ai.py", "N = 1")];
    assert_chosen(&handed_in(&files), "four/__main__.py");
}

#[test]
fn java_is_compiled_without_its_tests_and_scratch_files() {
    let shop = handed_in(&[
        ("pom.xml", ""),
        ("src/main/java/module-info.java", "module four { requires junit; }"),
        ("src/main/java/edu/four/Parts.java", "\u{feff}package edu.four; class Board {}"),
        ("src/main/java/edu/four/Try.java", "class Try { static void main(String[] a) { oops } }"),
        ("src/test/java/edu/four/GameTest.java", "import org.junit.Test; class GameTest {}"),
    ]);
    let game = with(JAVA, "new Board(); TimeUnit.SECONDS.sleep(20); Thread.sleep(20000)");
    let head = b"package edu.four; // Zo\xeb\nimport java.util.concurrent.TimeUnit;\n";
    shop.write("work/src/main/java/edu/four/Game (1).java", [head, game.as_bytes()].concat());
    let run = shop.check("");
    assert_full_marks(&run);
    assert_eq!(start_of(&run).unwrap().0, "src/main/java/edu/four/Game (1).java");
    assert_eq!(run.json()["pauses_shortened"], true);
}

#[test]
fn c_is_linked_with_what_it_uses_and_no_other_main() {
    let game = format!("#include \"board.h\"\n#include \"draw.c\"\n{}", with(C, "root(draw())"));
    let shop = handed_in(&[
        ("src/four.c", &game),
        ("include/board.h", "int count; double root(double);"),
        (
            "src/board.c",
            "#include <math.h>\n#include \"board.h\"\ndouble root(double x) { return sqrt(x); }",
        ),
        ("src/draw.c", "int draw() { return 4; }"),
        ("src/notes.c", "not C at all"),
        ("src/hello.c", "int main() { return 0; }"),
    ]);
    assert_chosen(&shop, "src/four.c");
}

#[test]
fn a_makefile_is_used_when_the_plain_build_fails() {
    let makefile = "NAME = four\n$(NAME): four.c\n\tcc -DROWS=6 -o $(NAME) four.c\n";
    let files = [("four.c", &*with(C, "ROWS")), ("Makefile", makefile), ("four", "\0stale")];
    assert_full_marks(&handed_in(&files).check(""));
}

#[test]
fn c_sharp_is_compiled_with_the_files_that_nothing_names() {
    let extension = "static class More { public static void Check(this char[] row) {} }";
    let game = with(CSHARP, "row.Check()");
    let files = [("Four/Program.cs", &*game), ("Four/More.cs", extension), ("Four/obj/A.cs", "?")];
    assert_full_marks(&handed_in(&files).check(""));
}

#[test]
fn a_module_finds_the_packages_of_the_submission_and_of_the_machine() {
    let game = format!("import 'own';\nimport 'lent';\n{}", with(JAVASCRIPT, ""));
    let shop = handed_in(&[
        ("package.json", r#"{"type": "module", "scripts": {"start": "node src/four.js"}}"#),
        ("src/four.js", &game),
        ("node_modules/own/index.js", ""),
    ]);
    shop.check("").needs_review_for("needs `lent`");
    shop.write("packages/lent/index.js", "");
    assert_full_marks(&shop.shell("NODE_PATH=$PWD/packages referee check hw work --format json"));
}

#[test]
fn two_programs_that_play_are_a_doubt_unless_they_are_the_same() {
    let game = with(RUBY, "");
    let copy = game.replace('\n', "\r\n");
    let shop = handed_in(&[("four.rb", &game), ("backup/four.rb", &copy)]);
    assert_full_marks(&shop.check(""));
    shop.write("work/backup/four.rb", with(RUBY, "# earlier"));
    let run = shop.check("").needs_review_for("four.rb: was marked, but backup/four.rb is another");
    assert_eq!(run.standing(), "10 needs_review");
    shop.write("work/four.rb", "gets; oops");
    shop.check("").needs_review_for("backup/four.rb: was marked, but the likelier four.rb");
}

#[test]
fn only_a_plain_compile_error_is_final() {
    let check = |path, text: &str| handed_in(&[(path, text)]).check("");
    assert_eq!(check("four.c", &with(C, "int = ")).standing(), "0 graded");
    check("four.c", &format!("#include <conio.h>\n{}", with(C, "")))
        .needs_review_for("needs `conio.h`");
    check("four.py", "import no_such_library").needs_review_for("needs `no_such_library`");
    check("four.txt", "").needs_review_for("there is no program in Python");
    let run = check("four.rb", "puts 'Hello there'").needs_review_for("does not play the game");
    assert_has(&run.stdout, "Hello there");
}

#[test]
fn a_missing_toolchain_is_named() {
    let shop = handed_in(&[("four.rb", &with(RUBY, ""))]);
    let run = shop.shell("r=$(command -v referee); PATH=/nowhere $r check hw work --format json");
    run.needs_review_for("there is no `ruby` on this machine");
}

/// Plays the user's own command on a program. A step has two seconds, unless `flags` say otherwise.
fn play(file: &str, program: &str, dialect: &str, flags: &str) -> Run {
    let shop = Workshop::new();
    shop.write(file, program).write("spec.yaml", SPEC);
    shop.write("dialect.yaml", format!("{DIALECT}{dialect}"));
    let command = match file {
        "game.py" => format!("{} -S", quoted(python())),
        "game.rb" => "ruby".into(),
        "game.mjs" => "node".into(),
        _ => {
            shop.shell("cc -o game game.c").exits(0);
            "./game".into()
        }
    };
    shop.replay(&format!("{flags} --console dialect.yaml -- {command} {file}"))
}

#[test]
fn pauses_far_beyond_the_time_limit_are_shortened() {
    let letters =
        "for letter in 'thinking' * 20: print(letter, end='', flush=True); time.sleep(0.1)";
    let in_order =
        "let said = ''; for (const at of [3, 1, 2]) setTimeout(() => said += at, at * 9000);
        await new Promise((done) => setTimeout(done, 30000)); if (said !== '123') process.exit(1);";
    for (file, program) in [
        ("game.py", with(PYTHON, &format!("{letters}\n    print(); os.system('sleep 20')"))),
        ("game.py", with(PYTHON, "__import__('select').select([], [], [], 30)")),
        ("game.rb", with(RUBY, "sleep 20; Kernel.sleep(20.5)")),
        ("game.mjs", with(JAVASCRIPT, in_order)),
        ("game.c", with(C, "sleep(20); usleep(900000)")),
    ] {
        let run = play(file, &program, "", "").exits(0);
        assert_eq!(run.json()["pauses_shortened"], true);
        assert_eq!(run.json()["waiting"], "process_state");
    }
}

#[test]
fn a_time_limit_in_the_program_is_not_brought_forward() {
    let in_a_thread = "threading.Thread(target=lambda: (time.sleep(50), os._exit(1))).start()";
    let timer = "setTimeout(() => process.exit(1), 50000);";
    for (file, program) in [
        ("game.py", with(PYTHON, in_a_thread)),
        ("game.rb", with(RUBY, "Thread.new { sleep 50; exit! }")),
        ("game.mjs", with(JAVASCRIPT, timer)),
    ] {
        play(file, &program, "", "").exits(0);
    }
}

#[test]
fn a_sleep_that_waits_for_something_else_still_does() {
    let for_a_thread =
        "done = []; threading.Timer(0.05, done.append, [1]).start(); time.sleep(0.3); done[0]";
    let for_the_clock =
        "end = time.time() + 0.3\n    while time.time() < end: print('-' * 999); time.sleep(0.01)";
    for wait in [for_a_thread, for_the_clock] {
        play("game.py", &with(PYTHON, wait), "", "").exits(0);
    }
}

#[test]
fn endless_sleeps_stay_endless_and_silence_keeps_every_pause() {
    for (file, program) in
        [("game.rb", with(RUBY, "sleep")), ("game.c", with(C, "for (;;) sleep(1)"))]
    {
        let run = play(file, &program, "", "--timeout 100ms").exits(1);
        assert_eq!(run.verdicts(), ["timeout"]);
        assert_has(&run.message(0), "waiting for something else than the keyboard");
    }
    let run = play("game.c", &with(C, "sleep(50)"), "silence: 50ms\n", "").exits(1);
    assert_eq!(run.json()["pauses_shortened"], Value::Null);
}
