//! Each bug gets one entry, in the student's own code.

use serde_json::{Value, json};

use crate::workshop::{Workshop, assert_has, python, quoted, repository};

const JAVA: &str = "src/cs1302/game/ConnectFour.java";

impl Workshop {
    /// Replaces a text that a file holds once, and gives its line.
    fn slip(&self, file: &str, old: &str, new: &str) -> usize {
        let source = self.read(file);
        assert_eq!(source.matches(old).count(), 1, "{file} must hold `{old}` once");
        self.write(file, source.replace(old, new));
        source[..source.find(old).unwrap()].matches('\n').count() + 1
    }

    /// Has a bundled Python or Java assignment in `hw`, without generated games, and its solution
    /// in `work`.
    fn with_solution_of(assignment: &str) -> Self {
        let shop = Self::new();
        shop.referee(&format!("init {assignment} hw")).exits(0);
        shop.shell("cp -R hw/solution work && sed -i /fuzz/d hw/assignment.yaml").exits(0);
        shop
    }
}

fn causes(mark: &Value) -> &[Value] {
    mark["causes"].as_array().unwrap()
}

fn titles(mark: &Value) -> Vec<&str> {
    causes(mark).iter().map(|cause| cause["title"].as_str().unwrap()).collect()
}

fn lines(cause: &Value) -> Vec<usize> {
    let all = cause["locations"].as_array().unwrap().iter();
    all.map(|place| place["line"].as_u64().unwrap() as usize).collect()
}

/// Requires the causes to bear all that was lost, and each to take at most 25 lines of the text.
#[track_caller]
fn assert_whole_and_short(mark: &Value, text: &str) {
    let hundredths = |points: &Value| (points.as_f64().unwrap() * 100.0).round() as i64;
    let costs: i64 = causes(mark).iter().map(|cause| hundredths(&cause["cost"])).sum();
    assert_eq!(costs, hundredths(&mark["max"]) - hundredths(&mark["score"]), "{text}");
    let is_cause = |part: &&str| part.starts_with(|c: char| c.is_ascii_digit());
    let entries = Vec::from_iter(text.split("\n\n").filter(is_cause));
    assert_eq!(entries.len(), causes(mark).len(), "{text}");
    assert!(entries.iter().all(|entry| entry.lines().count() < 25), "{text}");
}

#[test]
fn three_bugs_in_java_are_three_causes_each_on_its_line_in_every_format() {
    let shop = Workshop::new();
    shop.referee("init connect4 hw").exits(0);
    shop.shell(&format!("cp -R {} work", quoted(&repository("fixtures/connect4/java")))).exits(0);
    shop.shell("sed -i '/name: Style/,+2d; s/score: share/&, games: 40/' hw/assignment.yaml")
        .exits(0);
    let file = &format!("work/{JAVA}");
    let planted = [
        shop.slip(file, "hasFour(1, -1)", "hasFour(1, 0)"),
        shop.slip(file, "return lastDropRow;", "return lastDropCol;"),
        shop.slip(file, "StateException(\"column", "ArgumentException(\"column"),
    ];
    let formats = ["pretty", "html", "github", "junit", "tap"];
    let flags = formats.map(|format| format!("--report {format}={format}.out")).join(" ");
    let mark = shop.check(&flags).exits(1).json();
    let expected = [
        "isLastDropConnectFour() misses a rising diagonal",
        "getLastDropRow() returns a wrong value",
        "dropToken() throws the wrong exception, IllegalArgumentException",
    ];
    assert_eq!(titles(&mark), expected);
    for (cause, line) in causes(&mark).iter().zip(planted) {
        assert_eq!(
            (&cause["locations"][0]["file"], lines(cause)[0]),
            (&json!(JAVA), line),
            "{cause}"
        );
        assert_has(&shop.read("github.out"), &format!("::error file={JAVA},line={line},"));
        assert_has(&shop.read("html.out"), &format!("<mark>{line:>4}  "));
    }
    assert_whole_and_short(&mark, &shop.read("pretty.out"));
    for report in formats.map(|format| shop.read(&format!("{format}.out"))) {
        assert_has(&report, "isLastDropConnectFour() returned false, but should return true.");
        assert_has(&report, "should throw IllegalStateException");
        // Neither the game's own words nor the change that mended a line are shown.
        let words = ["is_last_drop", "drop_token", "illegal_state"];
        for foreign in words.into_iter().chain(["hasFour(1, -1)", "return lastDropRow"]) {
            assert!(!report.contains(foreign), "`{foreign}` is in:\n{report}");
        }
    }
    let correct = repository("fixtures/connect4/java");
    assert_eq!(shop.paste(&[(mark, "work".into())], &correct, &["hw/support"]), 3);
}

#[test]
fn python_bugs_are_found_in_helpers_and_told_in_python() {
    let shop = Workshop::with_solution_of("tictactoe");
    shop.shell("sed -i /Minimax/d hw/assignment.yaml && rm hw/minimax.yaml").exits(0);
    let planted =
        shop.slip("work/tictactoe.py", "first == second == third", "first == second != third");
    let mark = shop.check("--report pretty=text").exits(1).json();
    assert_eq!(causes(&mark).len(), 1, "{mark}");
    assert!(lines(&causes(&mark)[0]).contains(&planted), "{}", shop.read("text"));
    assert_has(&shop.read("text"), "None");
    assert_whole_and_short(&mark, &shop.read("text"));
    assert_eq!(shop.paste(&[(mark, "work".into())], "hw/solution", &[]), 1);
}

#[test]
fn an_endless_loop_is_pointed_at() {
    let shop = Workshop::with_solution_of("mancala");
    let steps = "[{do: create_player Ann}, {do: create_player Bob}, {do: play_game 1 1}]";
    shop.write(
        "hw/play.yaml",
        format!("game: game.yaml\nscenarios: [{{name: sows, steps: {steps}}}]"),
    );
    let head = shop.slip("work/Mancala.py", "while in_hand > 0:", "while in_hand > 0: ");
    shop.slip("work/Mancala.py", "in_hand -= 1", "pass");
    shop.write("hw/assignment.yaml", shop.read("hw/assignment.yaml") + "limits: {step: 1s}\n");
    let mark = shop.check("").exits(1).json();
    assert_eq!(titles(&mark), ["play_game() does not finish in time"]);
    assert!(lines(&causes(&mark)[0]).contains(&head), "{mark}");
}

#[test]
fn hidden_scenarios_change_nothing_of_a_students_causes_and_lines_can_be_turned_off() {
    let shop = Workshop::with_solution_of("mancala");
    let seen = shop.slip(
        "work/Mancala.py",
        "<= pit <= 6:\n            return \"",
        "<= pit <= 7:\n            return \"",
    );
    let unseen =
        shop.slip("work/Mancala.py", "print(self._seeds(player))", "print(self._seeds(1))");
    let hidden = "game: game.yaml\nscenarios:\n- name: secret\n  visibility: hidden\n  judged: true\n  \
                  steps: [{do: create_player Zed}, {do: create_player Zoe}, {do: play_game 1 1}]";
    let only = "game: game.yaml\nscenarios:\n- {name: off the board, steps: [{do: play_game 1 7, error: bad_pit}]}";
    shop.write("hw/play.yaml", only);
    let told =
        |mark: &Value| {
            let own = causes(mark).iter().filter(|it| it["title"] != "Hidden scenarios");
            Vec::from_iter(own.map(|it| {
                ["title", "scenarios", "locations", "reproduce"].map(|key| it[key].clone())
            }))
        };
    let without = shop.check("").exits(1).json();
    assert_eq!((causes(&without).len(), lines(&causes(&without)[0])[0]), (1, seen), "{without}");
    shop.write("hw/secret.yaml", hidden);
    shop.slip("hw/assignment.yaml", "scenarios: play.yaml", "scenarios: [play.yaml, secret.yaml]");
    let with = shop.check("--report html=page").exits(1);
    assert_eq!(told(&with.json()), told(&without));
    assert!(titles(&with.json()).contains(&"Hidden scenarios"));
    for report in [with.stdout, shop.read("page")] {
        assert!(!report.contains("Zed") && !report.contains("_seeds(1))"), "{report}");
    }
    let staff = shop.check("--staff").exits(1).json();
    assert!(causes(&staff).iter().any(|cause| lines(cause).contains(&unseen)), "{staff}");

    shop.write("hw/assignment.yaml", shop.read("hw/assignment.yaml") + "lines: false\n");
    let off = shop.check("--staff").exits(1).json();
    assert_eq!((&off["score"], causes(&off).len()), (&staff["score"], 2));
    assert!(causes(&off).iter().all(|cause| lines(cause).is_empty()), "{off}");
}

#[test]
fn a_false_win_does_not_hide_a_missed_draw_and_each_says_what_to_type() {
    let shop = Workshop::new();
    let fixture = quoted(&repository("fixtures/connect4-classic/python"));
    shop.shell(&format!("referee init connect4-classic all && mkdir hw && cp -R {fixture} work"))
        .exits(0);
    shop.shell("cp all/near-misses.yaml all/full-board.yaml work/dialect.yaml hw").exits(0);
    let run = format!("{} -S game.py", python());
    let checks = "[{name: Near, points: 5, scenarios: near-misses.yaml}, {name: Full, points: 5, scenarios: full-board.yaml}]";
    let console = format!("{{console: {{run: {run:?}, dialect: dialect.yaml}}}}");
    shop.write(
        "hw/assignment.yaml",
        format!("name: Four\ngame: connect4-classic\nsubmission: {console}\nchecks: {checks}"),
    );
    shop.slip("work/game.py", "Honours even.", "Honours even. ");
    shop.slip("work/game.py", "while len(discs) < 42:", "while True:");
    shop.slip(
        "work/game.py",
        "if has_four(discs, colour):",
        "if has_four(discs, colour) or len(discs) == 7 and column == 4:",
    );
    let mark = shop.check("--report pretty=text").exits(1).json();
    let mut found = titles(&mark);
    found.sort_unstable();
    assert_eq!(found, ["The program announces a win that nobody has", "The program misses a draw"]);
    let draw = causes(&mark).iter().find(|it| it["title"] == found[1]).unwrap();
    // Two names, two colours, and a disc for each cell.
    assert_eq!(draw["reproduce"].as_str().unwrap().lines().count(), 4 + 42);
    assert_has(&shop.read("text"), "steps: type Ann, Bob, ");
    assert_has(&shop.read("text"), "The program should announce a draw, but it went on.");
    assert_whole_and_short(&mark, &shop.read("text"));
}

#[test]
fn a_repeat_command_from_a_class_works_in_a_project_with_the_kit() {
    let shop = Workshop::with_solution_of("mancala");
    shop.write("hw/assignment.yaml", shop.read("hw/assignment.yaml") + "lines: false\n");
    shop.slip("work/Mancala.py", "It's a tie", "Tie");
    shop.shell("mkdir class && cp -R work class/ann && referee pack student hw work/.referee")
        .exits(0);
    shop.referee("grade hw class --out out").exits(0);
    let feedback = shop.read("out/students/ann/feedback.txt");
    let repeat = feedback.lines().find_map(|line| line.trim().strip_prefix("repeat: ")).unwrap();
    for folder in ["work", "work/.referee"] {
        let run = shop.shell(&format!("cd {folder} && {repeat}")).exits(1);
        assert_has(&run.stdout, "return_winner() returned \"Tie\"");
    }
}

#[test]
fn messages_say_what_went_wrong_and_a_compile_error_is_told_once() {
    let shop = Workshop::new();
    let game = "name: tally\noperations: {add: {args: {n: int}, errors: [illegal_argument]}, ask: {returns: int}}\nstate: {total: int}";
    let scenarios = "game: game.yaml\nscenarios:
- {name: refuses, hint: Look at the data., steps: [{do: add -1, error: illegal_argument, expect: {total: 0}}]}
- {name: asks, steps: [{do: ask, returns: 0}]}
- {name: adds, steps: [{do: add 1, expect: {total: 1}}]}";
    let checks = "checks: [{name: All, points: 3, scenarios: all.yaml}]\nlines: false";
    shop.write("hw/game.yaml", game).write("hw/all.yaml", scenarios);
    shop.write(
        "hw/assignment.yaml",
        format!("name: Tally\ngame: game.yaml\nsubmission: {{java: {{class: Tally}}}}\n{checks}"),
    );
    let source = "class Tally { int total;
        void add(int n) { total += n; if (n < 0) throw new IllegalArgumentException(); }
        int ask() { return new java.util.Scanner(System.in).nextInt(); } }";
    shop.write("class/ann/Tally.java", source)
        .write("class/bob/Tally.java", source.replace("+= n;", "+= n"));
    shop.referee("grade hw class --out out").exits(0);
    let [ann, bob] = ["ann", "bob"].map(|id| shop.read(&format!("out/students/{id}/feedback.txt")));
    assert_has(&ann, "ask() reads input when none is due");
    assert_has(&ann, "add(-1) threw an exception, but left total as -1, where 0 is right.");
    assert!(!ann.contains("isolation"), "{ann}");
    assert_eq!(titles(&shop.result("bob")), ["The code does not compile"]);
    assert_eq!((bob.matches("';' expected").count(), bob.contains("Look at")), (1, false), "{bob}");
    assert_eq!(lines(&causes(&shop.result("bob"))[0]), [2]);
}

#[test]
fn an_example_can_start_two_games_of_a_module_that_is_called_game() {
    let (shop, keys) = (Workshop::new(), "file: game.py, class: Game");
    let add = "    def add(self):\n        self.all.append(1)\n        return len(self.all)\n";
    let steps = "[{do: new}, {do: add}, {do: new}, {do: add, returns: 1}]";
    shop.write(
        "hw/solution/game.py",
        format!("class Game:\n    def __init__(self): self.all = []\n{add}"),
    )
    .write("work/game.py", format!("class Game:\n    all = []\n{add}"))
    .write("hw/game.yaml", "name: a\noperations: {add: {returns: int}}")
    .write("hw/a.yaml", format!("game: game.yaml\nscenarios: [{{name: a, steps: {steps}}}]"));
    let checks = "checks: [{name: A, points: 1, scenarios: a.yaml}]";
    shop.write(
        "hw/assignment.yaml",
        format!("name: A\ngame: game.yaml\nsubmission: {{python: {{{keys}}}}}\n{checks}"),
    );
    let mark = shop.check("").exits(1).json();
    assert_eq!(shop.paste(&[(mark, "work".into())], "hw/solution", &[]), 1);
}
