//! Commands with `input`, `output` and `status`, in an assignment that plays no game.

use crate::workshop::{Workshop, assert_has};

/// Draws a pyramid of the height that it reads. The first line starts with blanks.
const PYRAMID: &str = r##"[ $# = 0 ] || { echo "Usage: pyramid"; exit 3; }
read -r n; echo thinking >&2; i=1
while [ $i -le $n ]; do printf "%${n}s\n" "$(printf "%${i}s" | tr ' ' '#')"; i=$((i+1)); done
"##;

const CHECKS: &str = r#"
  - name: Three
    points: 6
    command:
      run: sh pyramid.sh
      input: 3
      output: |2
          #
         ##
        ###
  - {name: Usage, points: 4, command: {run: sh pyramid.sh x, output: "Usage: pyramid", status: 3}}
"#;

fn course(checks: &str, program: &str) -> Workshop {
    let shop = Workshop::new();
    shop.write("hw/assignment.yaml", format!("name: Pyramid\nchecks:{checks}"));
    shop.write("work/pyramid.sh", program);
    shop
}

fn finding(shop: &Workshop, check: usize) -> serde_json::Value {
    shop.check("").exits(1).json()["checks"][check]["findings"][0].clone()
}

#[test]
fn only_what_a_person_sees_on_standard_output_counts() {
    let untidy = PYRAMID.replace(r"s\n", r"s \033[0m\r\n") + "echo";
    for program in [PYRAMID, &untidy] {
        assert_eq!(course(CHECKS, program).check("").exits(0).standing(), "10 graded");
    }
    let shop = course(CHECKS, &PYRAMID.replace(" >&2", ""));
    assert_eq!(shop.check("").standing(), "4 graded");
}

#[test]
fn every_format_shows_the_diff_and_the_input_unless_the_check_is_hidden() {
    let wrong = PYRAMID.replace("i=1", "i=2");
    let shop = course(CHECKS, &wrong);
    let story = r####"  `sh pyramid.sh` printed other text at line 1
    expected "  #"
             " ##"
             "###"

  the input:
  < 3

  the command also printed:
  | thinking
"####;
    assert_has(&shop.referee("check hw work").exits(1).stdout, story);
    let hidden = course(&CHECKS.replace("points: 6", "points: 6\n    visibility: hidden"), &wrong);
    for format in ["html", "json", "junit", "tap", "github", "autolab", "prairielearn"] {
        let report = |shop: &Workshop| shop.referee(&format!("check hw work --format {format}"));
        let (open, shut) = (report(&shop).exits(1), report(&hidden).exits(1));
        let input = if format == "json" { r#""input":"3"# } else { "the input" };
        for part in ["###", input, "thinking", "pyramid.sh"] {
            assert_has(&open.stdout, part);
            assert!(!shut.stdout.contains(part), "{format}: {}", shut.stdout);
        }
    }
    hidden.referee("pack student hw kit").exits(0);
    assert!(!hidden.read("kit/assignment.yaml").contains("###"));
    assert_eq!(hidden.referee("check kit work --format json").standing(), "4 graded");
}

#[test]
fn a_slip_beside_a_hidden_text_is_quoted_only_to_staff() {
    let check =
        "[{name: A, points: 1, visibility: hidden, command: {run: a, output: KEY, stat: 1}}]";
    let shop = course(&format!(" {check}"), "");
    assert!(!shop.check("").exits(2).stderr.contains("KEY"));
    assert_has(&shop.check("--staff").exits(2).stderr, "KEY");
}

#[test]
fn a_long_input_arrives_whole_and_a_long_text_is_cut_to_where_it_differs() {
    let lines: String = (1..=20_000).map(|number| format!("{number}\\n")).collect();
    let check = format!(r#"{{run: sh pyramid.sh, input: "{lines}", output: "{lines}"}}"#);
    let shop = course(&format!(" [{{name: A, points: 1, command: {check}}}]"), "sed /^19000$/d");
    let found = finding(&shop, 0);
    assert_eq!(found["message"], "`sh pyramid.sh` printed other text at line 19000");
    assert_eq!(found["texts"]["expected"], "18997\n18998\n18999\n19000\n19001\n19002\n19003");
    assert_eq!(found["texts"]["actual"], "18997\n18998\n18999\n19001\n19002\n19003");
}

#[test]
fn the_right_text_with_a_wrong_ending_fails() {
    for (ending, message) in [
        ("exit 0", "exited with status 0 instead of 3"),
        ("kill -SEGV $$", "was ended by SIGSEGV"),
        ("echo 'Traceback (most recent call last):' >&2; exit 3", "only because it crashed"),
        ("yes Again?", "does it go on asking after its input has ended?"),
    ] {
        let checks = format!("{CHECKS}limits: {{output: 64KiB}}");
        let found = finding(&course(&checks, &PYRAMID.replace("exit 3", ending)), 1);
        assert_has(found["message"].as_str().unwrap(), message);
        assert!(found["texts"]["actual"].as_str().unwrap_or_default().lines().count() <= 10);
    }
}

#[test]
fn a_mark_is_final_only_if_the_program_got_to_run() {
    course(CHECKS, "exit 9").check("").needs_review_for("no run of the program passed");
    let lacking = PYRAMID.replace("exit 3", "echo No module named numpy >&2; exit 1");
    course(CHECKS, &lacking).check("").needs_review_for("needs a library");

    let shop = course(CHECKS, PYRAMID);
    shop.write("class/ann/deep/pyramid (1).sh", PYRAMID).write("class/ann/notes.txt", "");
    shop.write("class/bob/other.sh", PYRAMID)
        .write("class/cy/pyramid.sh", "echo Usage: pyramid; exit 3");
    // The second run reads what the first has stored.
    for _ in 0..2 {
        shop.referee("grade hw class --out out");
        let grades = shop.read("out/grades.csv");
        let row = |id: &str| grades.lines().find(|row| row.starts_with(id)).unwrap();
        assert_has(row("ann"), ",10,10,graded");
        assert_has(row("bob"), "the submission has no pyramid.sh");
        assert_has(row("cy"), ",4,10,graded");
    }
}

#[test]
fn a_program_needs_only_a_build_and_a_binary_that_was_handed_in_is_not_used() {
    let checks = " [{name: A, points: 1, command: {run: ./hi, output: hi}}]
submission: {program: {build: cc -o hi hi.c}}";
    let shop = course(checks, "");
    shop.write("work/hi.c", "int puts(const char *);\nint main(void) { puts(\"hi\"); }\n");
    assert_eq!(shop.check("").standing(), "1 graded");
    shop.shell("cd work && cc -o hi hi.c && echo '}' >> hi.c").exits(0);
    assert_eq!(shop.check("").standing(), "0 graded");
    assert_has(&finding(&shop, 0).to_string(), "the work does not build");
}

#[test]
fn an_assignment_that_cannot_be_marked_says_why() {
    for (rest, error) in [
        ("command: {run: a, status: 1}}]", "exit status 1 alone"),
        ("command: {run: a, output: ''}}]", "exit status 0 alone"),
        ("command: {run: a, output: b, status: 256}}]", "from 0 to 255"),
        ("command: {run: a, input: b}}]", "hw/assignment.yaml --bless --submission SOLUTION"),
        ("fuzz: true}]", "`game` is missing, and `fuzz` needs one"),
        ("scenarios: .}]", "`game` is missing, and `scenarios` needs one"),
        ("manual: a}]\noperations: a", "`game` is missing, and `operations` needs one"),
        ("manual: a}]\nsubmission: {console: {run: a}}", "`console` needs one"),
        ("manual: a}]\ngame: connect4", "`submission` is missing"),
    ] {
        let shop = course(&format!(" [{{name: A, points: 1, {rest}"), "");
        assert_has(&shop.check("").exits(2).stderr, error);
    }
    let shop = course(CHECKS, PYRAMID);
    assert_has(&shop.referee("run hw --submission work").exits(2).stderr, "`referee check ");
    assert_has(&shop.referee("run hw --bless").exits(2).stderr, "add `--submission SOLUTION`");
}

const BLESS: &str = "run hw --bless --submission work";

#[test]
fn blessing_fills_in_and_corrects_and_keeps_all_else_as_it_was_typed() {
    let before = r#"
  - name: Added  # one
    points: 1
    command: &first
      run: sh pyramid.sh
      input: |+
        2

    # two
  - {name: Braces, points: 1, command: {run: sh pyramid.sh, input: 2}}
  - {name: Blank, points: 1, command: {run: sh pyramid.sh x, output: }}
  - name: Stale
    points: 1
    command:
      output: |2  # three
            old

        text
      status: 1
      run: sh pyramid.sh
      input: 2
  - name: Merged
    points: 1
    command:
      <<: *first
      run: sh pyramid.sh x
      output:  # four
  - {name: Tool, points: 1, command: {run: cat, input: a, prints: a}}
"#;
    let after = r###"
  - name: Added  # one
    points: 1
    command: &first
      run: sh pyramid.sh
      input: |+
        2

      output: |2
         #
        ##
    # two
  - {name: Braces, points: 1, command: {run: sh pyramid.sh, input: 2, output: " #\n##"}}
  - {name: Blank, points: 1, command: {run: sh pyramid.sh x, output: "Usage: pyramid", status: 3}}
  - name: Stale
    points: 1
    command:
      output: |2  # three
         #
        ##
      status: 0
      run: sh pyramid.sh
      input: 2
  - name: Merged
    points: 1
    command:
      <<: *first
      run: sh pyramid.sh x
      output: "Usage: pyramid"  # four
      status: 3
  - {name: Tool, points: 1, command: {run: cat, input: a, prints: a}}
"###;
    let saved =
        |checks: &str| format!("\u{feff}name: Pyramid\nchecks:{checks}").replace('\n', "\r\n");
    let shop = course("", PYRAMID);
    shop.write("hw/assignment.yaml", saved(before));
    let dry = shop.referee(&format!("{BLESS} --dry-run --filter Merged")).exits(1);
    assert_has(&dry.stdout, "\n+      status: 3\n");
    assert_eq!(shop.read("hw/assignment.yaml"), saved(before));

    assert_has(&shop.referee(BLESS).exits(0).stdout, "Stale: status: 0 (was 1)");
    assert_eq!(shop.read("hw/assignment.yaml"), saved(after));
    assert_eq!(shop.check("").standing(), "6 graded");
    shop.referee(&format!("{BLESS} --dry-run")).exits(0);
}

#[test]
fn one_run_blesses_the_scenarios_and_the_commands_of_a_game() {
    let shop = Workshop::new();
    let checks = "checks:
  - {name: Rules, points: 1, scenarios: rules.yaml}
  - {name: Banner, points: 1, command: {run: cat banner, output: }}";
    shop.assignment("{run: python3 program.py}", checks).planted(&[]);
    shop.write("work/program.py", shop.read("program.py")).write("work/banner", "Welcome");
    let rules = "game: connect4\nscenarios: [{name: a, steps: [{do: get_rows, returns: }]}]";
    shop.write("hw/rules.yaml", rules);
    assert_has(&shop.referee("run hw --bless --dry-run").stderr, "only with `--submission`");
    assert_has(&shop.referee(BLESS).exits(0).stdout, "changed 2 expectations in 2 files");
    assert_eq!(shop.check("").standing(), "2 graded");
}

#[test]
fn a_solution_that_crashes_varies_or_prints_nothing_is_not_blessed() {
    let checks = "
  - {name: Good, points: 1, command: {run: sh pyramid.sh, input: 1}}
  - {name: Signal, points: 1, command: {run: 'echo a; sh -c ''kill -SEGV $$''; exit $?', output: }}
  - {name: Trace, points: 1, command: {run: echo a; echo 'Exception in thread \"main\"'; exit 1, output: }}
  - {name: Dice, points: 1, command: {run: date +%s, output: }}
  - {name: Silent, points: 1, command: {run: exit 1, output: }}
";
    let shop = course(checks, PYRAMID);
    let said = shop.referee(BLESS).exits(1).stderr;
    assert_has(&said, "`Signal` is not blessed: the solution crashed");
    assert_has(&said, "`Trace` is not blessed: the solution crashed");
    assert_has(&said, "`Dice` is not blessed: the solution does something else on a second run");
    assert_has(&said, "`Silent` is not blessed: the solution prints nothing");
    assert!(shop.read("hw/assignment.yaml").ends_with(checks));
}
