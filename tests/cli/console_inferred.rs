//! Inferred dialects: the kinds of program that are read, the bugs that must not be absorbed, and
//! what staff get.

use serde_json::json;

use crate::console_programs::{c_game, plant, python_game};
use crate::workshop::{Run, Workshop, assert_has, python, quoted, repository};

type Edits<'a> = &'a [(&'a str, &'a str)];

const ASKS: &str = "input(f\"{NAMES[player]}, your cell (1-9): \")";
const CELLS: &str = "{str(at + 1): at for at in range(9)}";
const WINS: &str = "print(f\"{NAMES[player]} wins!\")";
const DRAWS: &str = "print(\"It is a draw.\")";
const REFUSES: &str = "print(\"That cell is not free.\")";
const EMPTY: &str = "else \" \"";
const MARKS: &str = "[\"X\", \"O\"]";

const TICTACTOE: &str = "game: hw/game.yaml
scenarios:
- name: refusals
  steps:
  - moves: 1,2
  - {moves: '1,2', error: taken}
  - {moves: '0,0', error: out_of_range}
  - {do: type_text x, error: not_a_move}
  - {moves: '3,4', error: out_of_range}
  - {moves: '3,1', expect: {grid: .X. / ... / O..}}
- {name: first, steps: [{moves: '1,1 1,2 2,2 1,3 3,3', expect: {result: X}}]}
- {name: second, steps: [{moves: '1,1 3,1 2,2 3,3 1,2 3,2', expect: {result: O}}]}
- {name: draw, steps: [{moves: '1,1 1,2 1,3 2,2 2,1 2,3 3,2 3,1 3,3', expect: {result: draw}}]}
";

const CONNECT_FOUR: &str = "game: connect4-classic
scenarios:
- name: refusals
  steps:
  - {moves: 0, error: out_of_range}
  - {moves: 8, error: out_of_range}
  - {moves: 1 7, expect: {grid: [......., ......., ......., ......., ......., X.....O]}}
- {name: first, steps: [{moves: 1 2 1 2 1 2 1, expect: {result: X}}]}
- {name: second, steps: [{moves: 7 1 2 1 2 1 3 1, expect: {result: O}}]}
";

fn workshop(edits: Edits<'_>) -> Workshop {
    let shop = Workshop::new();
    shop.referee("init tictactoe-console hw").exits(0);
    plant(&shop, "fixtures/tictactoe-console/game.py", edits);
    shop.write("spec.yaml", TICTACTOE);
    shop
}

fn command() -> String {
    format!("-- {} -S game.py", quoted(python()))
}

fn tictactoe(edits: Edits<'_>) -> Run {
    workshop(edits).replay(&format!("--console auto {}", command()))
}

fn connect_four(edits: Edits<'_>) -> Run {
    c_game(edits).write("spec.yaml", CONNECT_FOUR).replay("--console auto -- ./game")
}

#[track_caller]
fn assert_all_pass(programs: &[Edits<'_>]) {
    for edits in programs {
        let run = tictactoe(edits);
        assert_eq!(run.verdicts(), ["pass"; 4], "{edits:?}\n{}", run.stdout);
    }
}

/// Requires a run that does not pass, since a person must look at what these words say.
#[track_caller]
fn assert_doubted(run: Run, words: &str) {
    let run = run.exits(1);
    let at = run.verdicts().iter().position(|verdict| verdict == "unreadable");
    assert_has(&run.message(at.unwrap_or_else(|| panic!("{}", run.stdout))), words);
}

#[test]
fn a_move_is_typed_in_the_programs_own_notation() {
    let two_lines =
        "(lambda row: row + input('Sarake: ') if row in list('012') else '')(input('Rivi: '))";
    let keys = "(print('Key: ', end='', flush=True), __import__('tty').setcbreak(0, 0), __import__('os').read(0, 1).decode())[2]";
    assert_all_pass(&[
        &[(CELLS, "{key: at for at, key in enumerate('789456123')}")],
        &[(CELLS, "{f'{at // 3}{at % 3}': at for at in range(9)}"), (ASKS, two_lines)],
        &[
            (CELLS, "{'ABC'[at % 3] + str(at // 3 + 1): at for at in range(9)}"),
            ("(1-9)", "(like B2)"),
        ],
        &[
            (CELLS, "{key: at for at, key in enumerate('qweasdzxc')}"),
            (ASKS, keys),
            ("play(0)", "print('q w e\\na s d\\nz x c'); play(0)"),
        ],
    ]);
}

#[test]
fn a_board_is_found_however_it_is_drawn() {
    assert_all_pass(&[
        &[(MARKS, "['x', '0']"), (EMPTY, "else str(at + 1)")],
        &[(MARKS, "['❌', '⭕']"), (EMPTY, "else '  '")],
        &[
            (MARKS, "['cross', 'o']"),
            (EMPTY, "else ''"),
            ("show(board)\n", "show(board); print('?\\n' * at)\n"),
        ],
        &[(MARKS, "['\\x1b[41m \\x1b[0m', '\\x1b[44m \\x1b[0m']")],
    ]);
}

#[test]
fn a_set_up_and_results_are_learnt_in_any_language() {
    let set_up = "while input('1) Ohjeet 2) Pelaa: ') != '2': pass\nNAMES = [input('Kuka? '), input('Entä toinen? ')]\nplay(__import__('random').randrange(2))";
    assert_all_pass(&[
        &[
            ("play(0)", set_up),
            (WINS, "print(f'Onnittelut, {NAMES[player]}')"),
            (DRAWS, "print('Ei ratkaisua')"),
        ],
        &[(WINS, "print(f'玩家{MARKS[player]}获胜')"), (DRAWS, "print('无人获胜')")],
        &[
            (WINS, "print(['The underdog takes it', 'Lucky you'][player])"),
            (ASKS, "input('> ')"),
            ("play(0)", "play(__import__('os').getpid() % 2)"),
        ],
        &[(WINS, "print(['Hail {}!', '{} is the best'][at % 2].format(MARKS[player]))")],
    ]);
}

#[test]
fn what_a_program_does_after_a_refusal_or_a_game_is_not_held_against_it() {
    let quits = "(lambda typed: __import__('sys').exit() if typed == '0' else typed)(input('Cell (1-9, or 0 to leave): '))";
    assert_all_pass(&[
        &[(REFUSES, "input('Oops, not your cell. [Enter]')")],
        &[(ASKS, quits)],
        &[("play(0)", "while True: print('A line wins, or it is a draw.'); show({}); play(0)")],
    ]);
}

#[test]
fn no_command_that_the_screen_offers_is_typed_as_bad_input() {
    let obeys = "typed = input('Cell (1-9; 0 leaves, -1 and 10 clear the board): ')
        if typed == '0': return
        if typed in ['-1', '10']: board, player = {}, 0; show(board); continue
        at = CELLS.get(typed)";
    assert_all_pass(&[&[("at = CELLS.get(ask(player))", obeys)]]);
}

#[test]
fn a_line_of_a_move_may_be_asked_again_in_other_words() {
    let reads = "def number(name):
    typed = input(f'{name} (1-3): ')
    while typed not in ['1', '2', '3']:
        typed = input('Once more: ')
    return int(typed) - 1


def refuse()";
    let asks = "str(3 * number('Row') + number('Column') + 1)";
    let shop = workshop(&[("def refuse()", reads), (ASKS, asks)]);
    let bad_column = "- name: column
  steps:
  - {moves: '2,4', error: out_of_range}
  - {moves: '2,3 1,2', expect: {grid: .O. / ..X / ...}}
";
    shop.write("spec.yaml", format!("{TICTACTOE}{bad_column}"));
    let run = shop.replay(&format!("--console auto {}", command()));
    assert_eq!(run.verdicts(), ["pass"; 5], "{}", run.stdout);
}

#[test]
fn a_wrong_announcement_is_a_finding() {
    for (edit, failed) in [
        ((WINS, "print(f'{NAMES[1 - player]} wins!')"), &["first", "second"][..]),
        ((WINS, "print('Player 1 wins!')"), &["second"]),
        ((WINS, "pass"), &["first", "second"]),
        ((DRAWS, "print('Well. Player 2 wins!')"), &["draw"]),
        ((DRAWS, "ask(player)"), &["draw"]),
    ] {
        let run = tictactoe(&[edit]);
        assert_eq!(run.not_passed(), failed, "{edit:?}");
        assert!(!run.verdicts().contains(&"unreadable".into()), "{}", run.stdout);
    }
}

#[test]
fn words_that_may_hide_a_wrong_announcement_are_doubted() {
    assert_doubted(tictactoe(&[(WINS, "print(f'Hurraa {NAMES[1 - player]}')")]), "wrong player");
    assert_doubted(
        tictactoe(&[(WINS, "print('The end')"), (DRAWS, "print('The end')")]),
        "cannot be told",
    );
    assert_doubted(tictactoe(&[(REFUSES, "input('Try again: ')")]), "drops a move");
}

#[test]
fn a_notation_that_contradicts_the_screen_is_doubted() {
    assert_doubted(
        connect_four(&[("(0-6)", "(1-7)")]),
        "offers each column as 1 to 7, but counts from 0",
    );
    let transposed = "{f'{at % 3 + 1} {at // 3 + 1}': at for at in range(9)}";
    assert_doubted(
        tictactoe(&[(CELLS, transposed), ("your cell (1-9)", "row and column")]),
        "asks for the row first",
    );
    assert_doubted(
        tictactoe(&[(CELLS, "{key: at for at, key in enumerate('321654987')}")]),
        "in the order 3 2 1",
    );
}

#[test]
fn a_board_that_is_not_the_games_never_passes() {
    let draws = "printf(\"| %c \", at(row, column) ? at(row, column) : ' ');";
    for (edit, words) in [
        (("COLUMNS = 7", "COLUMNS = 8"), "larger than 6 by 7"),
        (("ROWS = 6", "ROWS = 7"), "larger than 6 by 7"),
        (("ROWS = 6", "ROWS = 5"), "a board of 6 rows and 7 columns"),
        ((draws, &*draws.replace("column)", "6 - column)")), "counted from the right"),
        ((draws, &*draws.replace("(row", "(5 - row")), "at the bottom"),
    ] {
        assert_doubted(connect_four(&[edit]), words);
    }
}

#[test]
fn a_bug_that_stops_every_probe_is_still_a_finding() {
    let complains = "if (column < 0 || column >= 6) puts(\"No such column.\"); else";
    let run = connect_four(&[
        ("int column;\n", "int column = -1;\n"),
        (
            "if (sscanf(line, \"%d\", &column) == 1 && column >= 0",
            &format!("sscanf(line, \"%d\", &column); {complains} if (column >= 0"),
        ),
    ]);
    assert_eq!(run.verdicts(), ["mismatch", "pass", "mismatch"], "{}", run.stdout);
}

#[test]
fn names_colours_a_toss_and_discs_that_differ_only_in_colour_need_no_dialect() {
    let shop = Workshop::new();
    let game = python_game(&shop, "connect4-classic", &[]);
    shop.write("spec.yaml", CONNECT_FOUR).replay(&format!("--console auto {game}")).exits(0);
}

#[test]
fn an_inferred_dialect_is_an_ordinary_file_with_a_sample_screen() {
    let shop = workshop(&[]);
    let infer = format!("dialect --infer hw/game.yaml --save out/own.yaml {}", command());
    shop.referee(&infer).exits(0);
    for part in
        ["#     Player 1, your cell (1-9):", "game: '../hw/game.yaml'", "  - '{} | {} | {}'"]
    {
        assert_has(&shop.read("out/own.yaml"), part);
    }
    shop.referee(&format!("dialect out/own.yaml {}", command())).exits(0);
    shop.replay(&format!("--console out/own.yaml {}", command())).exits(0);
    assert_has(&shop.referee(&infer).exits(2).stderr, "already exists");

    // A file of that name wins, and this one reads no win.
    shop.write("auto", shop.read("out/own.yaml").replace(" wins", " won").replace("../", ""));
    assert_eq!(
        shop.replay(&format!("--console auto {}", command())).not_passed(),
        ["first", "second"]
    );
}

#[test]
fn a_class_is_marked_with_no_dialect_and_what_cannot_be_read_waits_for_one() {
    let shop = workshop(&[]);
    let (right, assignment) = (shop.read("game.py"), shop.read("hw/assignment.yaml"));
    let checks = "checks: [{name: All, points: 4, scenarios: few.yaml}]";
    shop.write(
        "hw/assignment.yaml",
        format!("{}{checks}", assignment.split("checks:").next().unwrap()),
    );
    shop.write("hw/few.yaml", TICTACTOE.replace("hw/", ""));
    shop.write("class/right/src/game.py", &right).write("class/right/notes.py", "print('Hello')");
    shop.write("class/wrong/game.py", right.replace(DRAWS, "pass"));
    shop.write(
        "class/locked/game.py",
        right.replace("play(0)", "if input('Password: ') == 'swordfish': play(0)"),
    );
    let rows = || {
        Vec::from_iter(
            shop.read("out/grades.csv")
                .lines()
                .skip(1)
                .map(|row| Vec::from_iter(row.split(',').take(5)).join(" ")),
        )
    };

    shop.referee("grade hw class --out out").exits(0);
    assert_eq!(rows(), ["locked   4 needs_review", "right  4 4 graded", "wrong  3 4 graded"]);
    assert_has(&shop.read("out/students/locked/feedback.txt"), "> Password:");
    assert_has(&shop.read("out/inferred/locked.yaml"), "run: 'python3 game.py'");

    let corrected = shop.read("out/inferred/wrong.yaml") + "setup: swordfish\ndraw: a draw\n";
    shop.write("own/locked.yaml", corrected)
        .referee("grade hw class --out out --dialects own")
        .exits(0);
    assert_eq!(rows()[0], "locked  4 4 graded");
    assert!(!shop.path("out/inferred/locked.yaml").exists());
}

#[test]
fn a_student_kit_marks_the_example_in_full_and_saves_its_dialect() {
    let shop = workshop(&[]);
    shop.referee("pack student hw kit").exits(0);
    let work = quoted(&repository("fixtures/tictactoe-console"));
    let run =
        shop.referee(&format!("check kit {work} --format json --save-dialect own.yaml")).exits(0);
    assert_eq!((&run.json()["status"], &run.json()["score"]), (&json!("graded"), &json!(100)));
    assert_has(&shop.read("own.yaml"), "win: '(1|2) wins'");

    shop.write("hw/game.yaml", shop.read("hw/game.yaml").replace(", share_reference: true", ""));
    assert_has(&shop.referee("pack student hw other").exits(2).stderr, "share_reference");
}

#[test]
fn a_game_whose_moves_are_no_places_needs_a_written_dialect() {
    let run = Workshop::new().referee("dialect --infer quarto -- cat").exits(2);
    assert_has(&run.stderr, "each move is one cell or column");
}
