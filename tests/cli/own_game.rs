//! Game files: an instructor's own game, with their solution as the reference.

use std::fs;

use crate::workshop::{Run, Workshop, assert_has, python, quoted, repository};

fn starter(name: &str) -> Workshop {
    let shop = Workshop::new();
    shop.referee(&format!("init {name} hw")).exits(0);
    shop
}

/// Copies a file, with one text replaced.
fn plant(shop: &Workshop, from: &str, to: &str, old: &str, new: &str) {
    let text = shop.read(from);
    assert!(text.contains(old), "{from} must hold `{old}`");
    shop.write(to, text.replacen(old, new, 1));
}

fn edit(shop: &Workshop, file: &str, old: &str, new: &str) {
    plant(shop, file, file, old, new);
}

/// The protocol starter with few generated games, and a right submission in `ann`.
fn noughts() -> Workshop {
    let shop = Workshop::with_protocol_starter();
    edit(&shop, "hw/assignment.yaml", "games: 100", "games: 8");
    shop.write("ann/game.py", shop.read("hw/solution/game.py"));
    shop
}

fn hosted(file: &str) -> String {
    format!("-- {} -BS hw/host.py {file}", quoted(python()))
}

const MARK: &str = "        self.board[row][col] = self.turn\n";

#[test]
fn a_second_reversi_agrees_with_the_scenarios_and_the_reference() {
    let shop = starter("reversi");
    shop.write(
        "hw/host.py",
        fs::read(repository("fixtures/released/python-starter/host.py")).unwrap(),
    );
    let subject = hosted(&quoted(&repository("fixtures/reversi/python/game.py")));
    assert_has(&shop.referee(&format!("run hw {subject}")).exits(0).stdout, "16 passed");
    shop.referee(&format!("fuzz hw/game.yaml --games 4 {subject}")).exits(0);
}

#[test]
fn the_shortest_game_file_runs_java_classes_with_no_assignment() {
    let shop = Workshop::new();
    let solution = fs::read_to_string(repository("specs/reversi/solution/Reversi.java")).unwrap();
    shop.write("solution/Reversi.java", solution).write(
        "reversi.yaml",
        "name: reversi
reference: {java: {dir: solution, class: Reversi}}
operations:
  place: {args: {row: 0..7, col: 0..7}, errors: [illegal_move, game_over]}
move: place
state: {board: grid, turn: text, phase: text}
",
    );
    let steps = "[{moves: '2,3 2:2'}, {moves: '3,2', expect: {turn: WHITE}}]";
    shop.write("a.yaml", format!("game: reversi.yaml\nscenarios: [{{name: a, steps: {steps}}}]"));
    plant(&shop, "solution/Reversi.java", "bo/Reversi.java", "{1, 1},", "");
    let failure = shop.referee("run . --java bo").exits(1).stdout;
    assert_has(&failure, "place 2 2: expected no error, got error illegal_move");
    assert_has(&failure, ". . . B B . . .");
}

#[test]
fn each_starter_gives_its_solution_full_marks_and_its_skeleton_none() {
    for name in ["new-python", "new-java"] {
        let shop = starter(name);
        edit(&shop, "hw/assignment.yaml", "games: 100", "games: 8");
        let score = |work: &str, code| {
            shop.referee(&format!("check hw hw/{work} --format json")).exits(code).json()["score"]
                .clone()
        };
        assert_eq!([score("solution", 0), score("starter", 1)], [100, 0], "{name}");
    }
}

#[test]
fn generated_games_reach_the_end_and_pass_the_edges() {
    let shop = noughts();
    for (at, (old, new, found)) in [
        (r#" or all("." not in cells for cells in self.board)"#, "", "expected error game_over"),
        ("0 <= row < 3", "row < 3", "mark -1"),
        ("falling, rising]", "falling]", "expected true, got false"),
    ]
    .into_iter()
    .enumerate()
    {
        plant(&shop, "ann/game.py", "bo/game.py", old, new);
        let (saved, subject) = (format!("found/{at}.yaml"), hosted("bo/game.py"));
        let run = shop.referee(&format!("fuzz hw/game.yaml --games 50 --save {saved} {subject}"));
        assert_has(&run.stdout, found);
        assert_has(&run.exits(1).stdout, "referee fuzz hw/game.yaml");
        shop.referee(&format!("run {saved} {subject}")).exits(1);
    }
    shop.referee(&format!("run found {}", hosted("ann/game.py"))).exits(0);
}

#[test]
fn a_program_that_hides_its_state_does_not_pass_generated_games() {
    let shop = noughts();
    shop.write("bo/game.py", shop.read("ann/game.py").replace("self.board", "self._board"));
    let run = shop.referee(&format!("fuzz hw/game.yaml --games 1 {}", hosted("bo/game.py")));
    assert_has(&run.exits(1).stdout, "board: missing from the reply to `state`");
}

#[test]
fn a_reference_at_fault_marks_nobody() {
    for (code, said) in [
        ("import os; os._exit(3)", "exited with"),
        ("raise KeyError(7)", "gave error key (7) at mark(game.py:"),
        ("import os; self.board[2][0] = 'XO'[os.urandom(1)[0] % 2]", "differently on a second run"),
        (
            "Game.seen = getattr(Game, 'seen', 0) + 1\n        if Game.seen > 2: return True",
            "differently",
        ),
        ("return 'yes'", "its result is \"yes\", but is declared as true or false"),
        ("self.board[2][0] = 'Z'", "has the cell `Z`"),
        ("while True: pass", "no reply within 1s"),
    ] {
        let shop = noughts();
        edit(&shop, "hw/game.yaml", "reference:\n", "reference:\n  timeout: 1s\n");
        edit(&shop, "hw/solution/game.py", MARK, &format!("{MARK}        {code}\n"));
        let run = shop.referee("check hw ann --format json").exits(2);
        assert_has(&run.stderr, "the reference of hw/game.yaml is at fault in `new; mark");
        assert_has(&run.stderr, said);
        assert_eq!(run.stdout, "");
    }
}

#[test]
fn a_fault_that_only_generated_games_meet_is_still_the_instructors() {
    let shop = noughts();
    let late = "        assert any('.' in cells for cells in self.board)\n";
    edit(&shop, "hw/solution/game.py", MARK, &format!("{MARK}{late}"));
    edit(&shop, "hw/assignment.yaml", "games: 8", "games: 40");
    shop.referee("run hw").exits(0);
    let fuzz = format!("fuzz hw/game.yaml {}", hosted("ann/game.py"));
    for command in ["check hw ann", &fuzz] {
        assert_has(&shop.referee(command).exits(2).stderr, "gave error assertion");
    }
}

#[test]
fn a_reference_that_does_not_build_blesses_nothing() {
    let shop = noughts();
    edit(&shop, "hw/game.yaml", "dir: solution,", "dir: solution, build: echo no rule && false,");
    edit(&shop, "hw/rules.yaml", "returns: false", "returns:");
    let before = shop.read("hw/rules.yaml");
    let run = shop.referee("run hw --bless").exits(2);
    assert_has(&run.stderr, "the reference of hw/game.yaml cannot be built");
    assert_has(&run.stderr, "its last line was `no rule`");
    assert_eq!(shop.read("hw/rules.yaml"), before);
}

#[test]
fn the_reference_vets_scenarios_and_leaves_nothing_behind() {
    let shop = noughts();
    edit(&shop, "hw/rules.yaml", "turn: X", "turn: O");
    let tmp = shop.write("tmp/keep", "").path("tmp");
    let mut check = shop.command("referee");
    let run = Run::of(check.args(["check", "hw", "ann"]).env("TMPDIR", &tmp)).exits(2);
    assert_has(&run.stderr, "no program that follows the rules can pass `players take turns`");
    assert_eq!(tmp.read_dir().unwrap().count(), 1);
}

#[test]
fn a_kit_has_no_reference_and_still_runs_written_scenarios() {
    let shop = noughts();
    fs::create_dir(shop.path("game")).unwrap();
    for name in ["game.yaml", "solution"] {
        fs::rename(shop.path("hw").join(name), shop.path("game").join(name)).unwrap();
    }
    edit(&shop, "game/game.yaml", "data: host.py", "data: ../hw/host.py");
    for file in ["hw/assignment.yaml", "hw/rules.yaml"] {
        edit(&shop, file, "game.yaml", "../game/game.yaml");
    }
    shop.referee("pack student hw kit").exits(0);
    for file in walkdir::WalkDir::new(shop.path("kit")) {
        let text = fs::read_to_string(file.unwrap().path()).unwrap_or_default();
        assert!(!text.contains("_has_line") && !text.contains("solution"), "{text}");
    }
    fs::remove_dir_all(shop.path("game")).unwrap();
    assert_eq!(shop.referee("check kit ann --format json").exits(0).json()["score"], 60);
    plant(&shop, "ann/game.py", "bo/game.py", "*self.board, ", "");
    assert_has(&shop.referee("check kit bo").exits(1).stdout, "expected true, got false");

    let fuzz = format!("fuzz kit/outside/game/game.yaml {}", hosted("ann/game.py"));
    for command in
        ["run kit", "run kit --bless", "audit kit", "serve kit/outside/game/game.yaml", &fuzz]
    {
        assert_has(&shop.referee(command).exits(2).stderr, "names no `reference`");
    }
}

#[test]
fn a_submission_cannot_read_the_reference() {
    let shop = noughts();
    fs::create_dir(shop.path("open")).unwrap();
    fs::rename(shop.path("hw/solution"), shop.path("open/solution")).unwrap();
    shop.write("open/lib/game.py", shop.read("ann/game.py"));
    edit(&shop, "hw/game.yaml", "dir: solution", "dir: ../open/solution");
    edit(&shop, "hw/assignment.yaml", "checks:", "isolation: {readable: ../open}\nchecks:");
    for (folder, score) in [("lib", 100), ("solution", 0)] {
        let file = shop.path(&format!("open/{folder}/game.py"));
        shop.write("bo/game.py", format!("exec(open({file:?}).read())"));
        assert_eq!(shop.referee("check hw bo --format json").json()["score"], score, "{folder}");
    }
}

#[test]
fn serve_games_and_audit_take_a_game_file() {
    let shop = noughts();
    shop.referee("run hw -- referee serve hw/game.yaml").exits(0);
    assert_has(&shop.referee("games hw/game.yaml").exits(0).stdout, "`ROW,COL` for `mark ROW COL`");
    plant(&shop, "ann/game.py", "wrong/rows/game.py", "*self.board, ", "");
    plant(&shop, "ann/game.py", "wrong/columns/game.py", "*columns, ", "");
    let run = shop.referee("audit hw --wrong wrong").exits(1);
    assert_has(&run.stdout, "0 of 3 scenarios unfair; 1 of 2 wrong solutions missed");
}

const CARDS: &str = r#"
class EmptyError(Exception): pass
class ClosedError(Exception): pass
class Game:
    def __init__(self, deck, name):
        self._deck, self.hand, self.name = deck, [], name
    def draw(self):
        if not self._deck:
            raise EmptyError
        self.hand.append(self._deck.pop(0))
    def echo(self, text):
        return text
"#;

fn cards() -> Workshop {
    let shop = Workshop::with_protocol_starter();
    shop.write("hw/solution/game.py", CARDS).write(
        "hw/game.yaml",
        "name: cards
reference: {program: {dir: solution, run: python3 host.py game.py, data: host.py}}
operations:
  new: {args: {deck: {shuffled: 1..4}, name: text}, default: {deck: 4 3 2 1, name: NO}}
  draw: {errors: [empty, closed], any_error: true}
  echo: {args: {text: {optional: text}}, returns: {optional: text}}
state: {hand: {unordered: int}, name: text}
",
    );
    shop
}

#[test]
fn a_game_of_chance_takes_its_deal_as_an_argument() {
    let shop = cards();
    let fair =
        CARDS.replace("raise Empty", "raise Closed").replace("hand.append(", "hand.insert(0, ");
    shop.write("ann/game.py", fair)
        .write("bo/game.py", CARDS.replace("= deck,", "= sorted(deck)[::-1],"));
    let fuzz = |who: &str| shop.referee(&format!("fuzz hw/game.yaml --games 8 {}", hosted(who)));
    fuzz("ann/game.py").exits(0);
    assert_has(&fuzz("bo/game.py").exits(1).stdout, "hand: expected");
}

#[test]
fn blessed_text_is_quoted_where_it_must_be() {
    let shop = cards();
    let texts = [
        "Ann Lee",
        r#""NO""#,
        r#""010""#,
        r#""1e1""#,
        r#""null""#,
        "null",
        r#""""#,
        r#""a: b #c""#,
        r#""x, [y]""#,
        r#"" é\n\"\\\u0085""#,
    ];
    let file = |is_blank: bool| {
        let step = |text: &&str| {
            let returns = if is_blank { "" } else { text };
            format!("  - {{do: [echo, {text}], returns: {returns}}}\n")
        };
        let steps: String = texts.iter().map(step).collect();
        let hand = if is_blank { "1" } else { "4 3" };
        let last = format!("  - moves: draw draw\n    expect: {{name: NO, hand: {hand}}}\n");
        format!("game: hw/game.yaml\nscenarios:\n- name: a\n  steps:\n{steps}{last}")
    };
    shop.write("a.yaml", file(true)).referee("run a.yaml --bless").exits(0);
    assert_eq!(shop.read("a.yaml"), file(false));
}

#[test]
fn slips_in_a_game_file_come_together_with_their_places() {
    let shop = Workshop::new();
    shop.write("solution/game.py", "").write(
        "game.yaml",
        "name: quarto
reference: {program: {dir: solutoin, run: ./game}}
operations:
  drop-token: {args: {row: 7..0, col: integer}, errors: [IllegalMoveException]}
  state: {return: bool}
  show: {args: {board: grid, cards: [int]}}
move: drop_token
state: {board: {grid: [X, '?']}, deck: {shuffled: 1..99999}}
",
    );
    let said = shop.referee("games game.yaml").exits(2).stderr;
    for part in [
        "`quarto` is a bundled game",
        "game.yaml:2:28",
        "did you mean `solution`?",
        "write `drop_token`",
        "`7..0` does not fit a range",
        "did you mean `int`?",
        "write `illegal_move`",
        "referee uses this word itself",
        "did you mean `returns`?",
        "give the grid `rows` and `cols`",
        "write `{list: int}`",
        "unknown operation `drop_token`",
        "write a word other than `?`",
        "at most 1000 items",
    ] {
        assert_has(&said, part);
    }
    shop.write("a.yaml", "game: gmae.yaml\nscenarios: [{name: a, steps: [{do: new}]}]");
    assert_has(&shop.referee("run a.yaml").exits(2).stderr, "did you mean `game.yaml`?");
}

#[test]
fn the_schema_takes_the_bundled_game_files_and_no_slip() {
    let schema = Workshop::new().referee("schema game").exits(0).json();
    let fits = |text: &str| jsonschema::is_valid(&schema, &serde_yaml::from_str(text).unwrap());
    for name in ["reversi", "new-python", "new-java", "tictactoe", "mancala", "2048"] {
        let text = fs::read_to_string(repository(&format!("specs/{name}/game.yaml"))).unwrap();
        assert!(fits(&text) && !fits(&text.replace("..", "-")), "{name}");
    }
}

#[test]
fn a_class_is_marked_afresh_when_the_reference_changes() {
    let shop = noughts();
    shop.write("class/ann/game.py", shop.read("ann/game.py"));
    let grade = |code| {
        shop.referee("grade hw class --out out").exits(code);
        let result: serde_json::Value =
            serde_json::from_str(&shop.read("out/students/ann/result.json")).unwrap();
        (result["status"].as_str().unwrap().to_owned(), result["score"].as_i64())
    };
    assert_eq!(grade(0), ("graded".into(), Some(100)));
    // No written scenario plays in the bottom left corner.
    let ruling = "        if (row, col) == (2, 0):\n            raise IllegalMoveError\n";
    edit(&shop, "hw/solution/game.py", MARK, &format!("{ruling}{MARK}"));
    assert_eq!(grade(0), ("graded".into(), Some(60)));
    edit(&shop, "hw/solution/game.py", ruling, &ruling.replace("IllegalMove", "Key"));
    assert_eq!(grade(3), ("not_graded".into(), None));
}
