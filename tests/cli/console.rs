//! The console subject: the terminal, waiting, programs that misbehave, and dialect files.

use crate::console_programs::{c_game, plant, play, python_game};
use crate::workshop::{Run, Workshop, assert_has, quoted, repository};

const WIN: &str = "{moves: 1 2 1 2 1 2 1, expect: {result: X}}";
const TWO_DISCS: &str =
    "{moves: 4 5, expect: {grid: [......., ......., ......., ......., ......., ...XO..]}}";
const ASKS: &str = "def ask(question: str, allowed: list[int]) -> int:\n";

fn steps<'a>(shop: &'a Workshop, steps: &str) -> &'a Workshop {
    shop.write(
        "spec.yaml",
        format!("game: connect4-classic\nscenarios:\n- {{name: it, steps: [{steps}]}}"),
    )
}

/// One scenario against the Python example with these edits, and these lines added to its dialect.
fn python(scenario: &str, edits: &[(&str, &str)], dialect: &str) -> Run {
    let shop = Workshop::new();
    let game = python_game(&shop, "connect4-classic", edits);
    shop.write("dialect.yaml", shop.read("dialect.yaml") + dialect);
    steps(&shop, scenario).replay(&format!("--console dialect.yaml {game}"))
}

fn c(scenario: &str, edits: &[(&str, &str)], flags: &str) -> Run {
    steps(&c_game(edits), scenario).replay(&format!("{flags} --console dialect.yaml -- ./game"))
}

#[test]
fn a_pause_in_a_reply_is_not_taken_for_its_end() {
    let clears = "    print(\"\\x1b[H\\x1b[2J\", end=\"\")\n";
    for pause in [
        "__import__('time').sleep(0.3)",
        "__import__('select').select([0], [], [], 0.3)",
        "__import__('os').system('sleep 0.3')",
    ] {
        python(
            TWO_DISCS,
            &[(clears, &format!("    print('.', flush=True); {pause}\n"))],
            "pauses: keep\n",
        )
        .exits(0);
    }
}

#[test]
fn input_is_seen_through_any_call_and_any_descriptor() {
    for wait in [
        "select.select([tty], [], [])",
        "p = select.poll(); p.register(tty, select.POLLIN); p.poll()",
        "p = select.epoll(); p.register(tty, select.EPOLLIN); p.poll()",
    ] {
        let input = format!(
            "import random, select\ntty = open('/dev/tty')\ndef input(question):\n    \
             print(question, end='', flush=True)\n    {wait}\n    return tty.readline().strip()\n"
        );
        let run = python(WIN, &[("import random\n", &input)], "").exits(0);
        assert_eq!(run.json()["waiting"], "process_state");
    }
}

#[test]
fn a_cursor_query_is_answered() {
    let query = "    import os, termios, tty\n    mode = termios.tcgetattr(0); tty.setcbreak(0)\n    \
                 os.write(1, b'\\x1b[6n'); assert os.read(0, 9) == b'\\x1b[1;1R'\n    \
                 termios.tcsetattr(0, termios.TCSANOW, mode)\n";
    python(WIN, &[(ASKS, &format!("{ASKS}{query}"))], "").exits(0);
}

#[test]
fn single_keys_are_typed_one_at_a_time() {
    let input = "import os, random, tty\ntty.setraw(0)\ndef input(question, line=b''):\n    \
                 print(question, end='', flush=True)\n    key = os.read(0, 9); assert len(key) == 1\n    \
                 return line.decode() if key == b'\\r' else input('', line + key)\n";
    python(WIN, &[("import random\n", input)], "keys: true\n").exits(0);
}

#[test]
fn a_program_that_polls_is_unreadable_until_its_dialect_names_a_silence() {
    let polls = "        print(question, flush=True)\n        \
                 while not __import__('select').select([0], [], [], 0.01)[0]: pass\n        answer = input()\n";
    let edits = [("        answer = input(question)\n", polls)];
    let run = python(TWO_DISCS, &edits, "").exits(1);
    assert_eq!(run.verdicts(), ["unreadable"]);
    assert_has(&run.message(0), "add `silence: 100ms`");
    let run = python(TWO_DISCS, &edits, "silence: 1h\nprompt: ': $'\n").exits(0);
    assert_eq!(run.json()["waiting"], "silence");
}

#[test]
fn silence_alone_is_enough_where_a_process_cannot_be_seen() {
    let shop = c_game(&[]);
    shop.write("dialect.yaml", shop.read("dialect.yaml") + "silence: 500ms\n");
    let run = steps(&shop, TWO_DISCS).referee("run spec.yaml --console dialect.yaml -- ./game");
    assert_has(&run.exits(0).stdout, "waiting for input: guessed from silence");
}

#[test]
fn a_highlighted_disc_is_still_the_same_disc() {
    let plain = "printf(\"| %c \", at(row, column) ? at(row, column) : ' ');";
    let tinted = format!("printf(\"\\033[3%dm\", rand() % 7); {plain}");
    c(&format!("{TWO_DISCS}, {{moves: 4 5 4 5 4, returns: X}}"), &[(plain, &tinted)], "").exits(0);
}

#[test]
fn a_lost_turn_is_found_even_if_the_scenario_ends_with_the_refusal() {
    let edits = [
        (" && !at(0, column)", ""),
        (
            "        while (at(row, column)) {",
            "if (at(0, column)) continue;\nwhile (at(row, column)) {",
        ),
    ];
    let refusal = "{moves: 1 1 1 1 1 1 1, error: column_full}";
    c(refusal, &[], "").exits(0);
    let message = c(refusal, &edits, "").exits(1).message(0);
    assert_has(&message, "after `drop 2`, grid: row 6, column 2: expected 'X', got 'O'");
}

#[test]
fn play_after_a_win_is_caught_and_a_question_about_another_game_is_not() {
    let scenario = format!("{WIN}, {{moves: 5, error: game_over}}");
    python(&scenario, &[], "").exits(0);
    let goes_on = [("player);\n            return 0;", "player);")];
    assert_has(&c(&scenario, &goes_on, "").exits(1).message(0), "expected error game_over");
}

#[test]
fn a_crash_after_the_result_is_reported_once_and_fails_no_win() {
    let shop = c_game(&[("player);\n            return 0;", "player);\n abort();")]);
    let run = play(&shop, "connect4-classic/wins.yaml", "-- ./game").exits(1);
    assert_eq!(run.not_passed(), ["the program ends cleanly after the result"]);
    assert_eq!(run.verdicts()[1], "crash");
    assert_has(&run.message(1), "SIGABRT");
    c(WIN, &[("player);\n            return 0;", "player);\n return 23;")], "").exits(0);
}

#[test]
fn a_flood_a_hang_and_an_exit_each_get_their_verdict() {
    let lands = "grid[row][column] = player";
    for (fault, flags, verdict, cause) in [
        (
            "for (;;) puts(\"Try again, and again, and again.\");",
            "--timeout 20s",
            "output_limit",
            "endless loop",
        ),
        ("for (;;) {}", "--timeout 200ms", "timeout", "endless loop"),
        ("pause();", "--timeout 200ms", "timeout", "something else than the keyboard"),
        ("exit(0);", "", "crash", "exited with status 0 in the middle of the game"),
    ] {
        let run = c(WIN, &[(lands, &format!("int pause(void); {fault} {lands}"))], flags).exits(1);
        assert_eq!(run.verdicts(), [verdict], "{fault}");
        assert_has(&run.message(0), cause);
    }
}

#[test]
fn a_program_that_never_asks_is_started_only_a_few_times_and_leaves_nothing_running() {
    let shop = c_game(&[]);
    shop.write("idle.sh", "setsid sleep 300 & echo $! >> pids; echo $$ >> pids; exec sleep 300");
    let run = play(&shop, "connect4-classic", "--jobs 2 --timeout 100ms -- sh idle.sh").exits(1);
    assert!(run.verdicts().iter().all(|verdict| verdict == "timeout"));
    let pids = shop.read("pids");
    assert!((2..=10).contains(&pids.lines().count()), "{pids}");
    assert!(pids.lines().all(|pid| !std::path::Path::new(&format!("/proc/{pid}")).exists()));
}

#[test]
fn what_cannot_be_read_is_never_a_wrong_board() {
    let shop = c_game(&[]);
    for (right, wrong, scenario, why) in [
        (r"'\| (.) '", r"'\[(.)\]'", TWO_DISCS, "a board: the reply has 0 lines with 7 matches"),
        (r"'\| (.) '", r"'\| ([ R]) '", TWO_DISCS, "a board: the reply has 5 lines"),
        ("base: 0", "base: 0\nempty: .", TWO_DISCS, "a board: a cell holds"),
        ("base: 0", "base: 9", TWO_DISCS, "could not read a board"),
        ("line for", "line from", WIN, "the result: the program ended with the game"),
        ("[1, 2]", "[A, B]", WIN, "the winner: `win` read the player `1`, who is not `A` or `B`"),
    ] {
        plant(&shop, "fixtures/connect4-classic/c/dialect.yaml", &[(right, wrong)]);
        let run = steps(&shop, scenario).replay("--console dialect.yaml -- ./game").exits(1);
        assert_eq!(run.verdicts(), ["unreadable"], "{wrong}");
        assert_has(&run.message(0), why);
        assert_has(run.scenarios()[0]["failure"]["screen"].as_str().unwrap(), "Player");
    }
}

#[test]
fn a_failure_shows_the_moves_the_board_and_the_screen() {
    let shop = c_game(&[("way < 4", "way < 1")]);
    let run = steps(&shop, WIN).referee("run spec.yaml --console dialect.yaml -- ./game");
    insta::assert_snapshot!(run.exits(1).stdout);
}

#[test]
fn the_screen_starts_where_it_was_last_cleared() {
    let run = python(TWO_DISCS, &[("reversed(range(6))", "range(6)")], "").exits(1);
    let failure = &run.scenarios()[0]["failure"];
    assert_eq!(failure["screen"].as_str().unwrap().lines().count(), 8, "{failure}");
    assert_eq!(failure["board_as_read"]["rows"][0]["cells"][3], "X");
}

#[test]
fn the_dialect_command_shows_each_reading_and_stops_at_a_wrong_one() {
    let shop = c_game(&[]);
    let run = shop.referee("dialect dialect.yaml -- ./game").exits(0);
    assert_has(&run.stdout, "read: refused, turn X");
    assert_has(&run.stdout, "read: result X");
    plant(&shop, "fixtures/connect4-classic/c/dialect.yaml", &[("base: 0", "base: 1")]);
    let run = shop.referee("dialect dialect.yaml --moves '3 4' -- ./game").exits(1);
    assert_has(&run.stdout, "row 6, column 3: expected 'X', got '.'");
    assert!(!run.stdout.contains("drop 4"));
}

#[test]
fn the_errors_of_a_dialect_come_together_with_their_places() {
    let shop = Workshop::new();
    let dialect = "game: quarto\nsetup: ['{name}']\ngive: {size}\nplace: '{leter}{row}'\n\
                   cell: '| (.) '\nwin: '(\\w+ won'\nwords: {size: [s], shape: {rund: c}}\n\
                   players: [X, X]\ndarw: tie\n";
    let run = shop.write("dialect.yaml", dialect).referee("dialect dialect.yaml -- true");
    insta::assert_snapshot!(run.exits(2).stderr);
}

#[test]
fn a_dialect_must_fit_the_scenarios() {
    let shop = c_game(&[]);
    assert_has(&play(&shop, "quarto", "-- ./game").exits(2).stderr, "the scenarios are for quarto");
    shop.write("dialect.yaml", "cell: x\nwin: (.) won");
    assert_has(&play(&shop, "connect4", "-- ./game").exits(2).stderr, "not played at a terminal");
    assert_has(&play(&shop, "quarto", "-- ./game").exits(2).stderr, "but none is named");
}

#[test]
fn the_schema_takes_every_dialect_and_refuses_a_slip() {
    let schema = Workshop::new().referee("schema dialect").exits(0).json();
    let schema = jsonschema::validator_for(&schema).unwrap();
    let files =
        ["specs", "fixtures"].into_iter().flat_map(|at| walkdir::WalkDir::new(repository(at)));
    let dialects = files.flatten().filter(|file| file.file_name() == "dialect.yaml");
    let checked = dialects.inspect(|file| {
        let text = std::fs::read_to_string(file.path()).unwrap();
        let dialect: serde_json::Value = serde_yaml::from_str(&text).unwrap();
        assert!(schema.is_valid(&dialect), "{}", quoted(&file.path().to_string_lossy()));
    });
    assert!(checked.count() >= 6);
    assert!(!schema.is_valid(&serde_json::json!({"cell": "x", "wins": "y"})));
}

#[test]
fn the_word_for_quitting_is_not_typed_as_bad_input() {
    let quits = [(
        "    while True:\n        answer = input(question)\n",
        "    while True:\n        answer = input(question)\n        if answer == '0': raise SystemExit\n",
    )];
    let refusal = "{moves: 0, error: out_of_range}";
    python(refusal, &quits, "quit: '0'\n").exits(0);
    assert_eq!(python(refusal, &quits, "").verdicts(), ["crash"]);
}

#[test]
fn a_menu_that_loses_the_taken_colour_is_not_accused() {
    let menu = "choice = free[ask(f'Colour (1-{len(free)}): ', range(1, len(free) + 1)) - 1]";
    let choices = "{do: set_up Cleo Dev}, {do: choose_colour 2}, {do: choose_colour 2, error: colour_taken}, {do: choose_colour 8}";
    python(
        &format!("{choices}, {TWO_DISCS}"),
        &[("choice = ask(\"Colour (1-8): \", free)", menu)],
        "",
    )
    .exits(0);
}

#[test]
fn nul_is_read_as_a_cell_if_the_dialect_has_it_and_is_named_if_not() {
    let shop = c_game(&[(": ' ');", ": 0);")]);
    let run = steps(&shop, TWO_DISCS).replay("--console dialect.yaml -- ./game").exits(1);
    assert_has(&run.message(0), "prints NUL characters");
    shop.write("dialect.yaml", shop.read("dialect.yaml") + "empty: \"\\0\"\n");
    shop.replay("--console dialect.yaml -- ./game").exits(0);
}

#[test]
fn trying_a_dialect_plays_every_result() {
    for (right, wrong) in [("Nobody has won", "A tie"), ("player (\\d)'", "player (1)'")] {
        let shop = c_game(&[]);
        shop.write("dialect.yaml", shop.read("dialect.yaml").replace(right, wrong));
        assert_has(
            &shop.referee("dialect dialect.yaml -- ./game").exits(1).stdout,
            "in another game",
        );
    }
}
