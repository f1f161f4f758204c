//! The bundled suites against the console examples, as they are and with faults planted in them.

use std::fs;

use crate::workshop::{Run, Workshop, assert_has, python, quoted, repository};

/// Copies an example into the workshop, with each text replaced once.
pub fn plant(shop: &Workshop, example: &str, edits: &[(&str, &str)]) {
    let mut source = fs::read_to_string(repository(example)).unwrap();
    for (old, new) in edits {
        assert_eq!(source.matches(old).count(), 1, "{example} must hold `{old}` once");
        source = source.replace(old, new);
    }
    shop.write(example.rsplit('/').next().unwrap(), source);
}

/// Builds `./game` from the C example, and writes its `dialect.yaml`.
pub fn c_game(edits: &[(&str, &str)]) -> Workshop {
    let shop = Workshop::new();
    plant(&shop, "fixtures/connect4-classic/c/game.c", edits);
    plant(&shop, "fixtures/connect4-classic/c/dialect.yaml", &[]);
    Run::of(shop.command("cc").args(["-w", "-o", "game", "game.c"])).exits(0);
    shop
}

/// Writes a Python example and its `dialect.yaml`, and gives the command that starts it.
pub fn python_game(shop: &Workshop, game: &str, edits: &[(&str, &str)]) -> String {
    plant(shop, &format!("fixtures/{game}/python/game.py"), edits);
    plant(shop, &format!("fixtures/{game}/python/dialect.yaml"), &[]);
    format!("-- {} -S game.py", quoted(python()))
}

/// `specs` is a path under `specs/`.
pub fn play(shop: &Workshop, specs: &str, rest: &str) -> Run {
    let specs = quoted(&repository(&format!("specs/{specs}")));
    shop.referee(&format!("run {specs} --format json --console dialect.yaml {rest}"))
}

fn failed(run: &Run) -> Vec<String> {
    let scenarios = run.scenarios().into_iter();
    let failed = scenarios.filter(|one| one["verdict"] != "pass" && one["verdict"] != "skipped");
    failed.map(|one| one["name"].as_str().unwrap().into()).collect()
}

#[test]
fn the_ruby_example_passes_with_the_bundled_dialect() {
    let shop = Workshop::new();
    plant(&shop, "fixtures/connect4-classic/ruby/main.rb", &[]);
    plant(&shop, "specs/connect4-classic/dialect.yaml", &[]);
    let run = play(&shop, "connect4-classic", "-- ruby --disable-gems main.rb").exits(0);
    assert_eq!(run.json()["waiting"], "process_state");
}

#[test]
fn the_csharp_example_passes_with_the_bundled_dialect() {
    let shop = Workshop::new();
    plant(&shop, "fixtures/quarto/csharp/Game.cs", &[]);
    plant(&shop, "specs/quarto/dialect.yaml", &[]);
    Run::of(shop.command("mcs").arg("Game.cs")).exits(0);
    play(&shop, "quarto", "-- mono Game.exe").exits(0);
}

#[test]
fn the_python_examples_pass() {
    let shop = Workshop::new();
    play(&shop, "connect4-classic", &python_game(&shop, "connect4-classic", &[])).exits(0);
    let run =
        play(&shop, "quarto", &format!("--allow-skips {}", python_game(&shop, "quarto", &[])));
    // A used piece has no place in the list, so nobody could type it.
    assert_eq!(run.exits(0).not_passed(), ["a used piece is refused"]);
}

#[test]
fn the_java_example_with_a_scanner_for_each_line_fails_nothing() {
    let shop = Workshop::new();
    plant(&shop, "fixtures/connect4-classic/java/Game.java", &[]);
    plant(&shop, "fixtures/connect4-classic/java/dialect.yaml", &[]);
    Run::of(shop.command("javac").arg("Game.java")).exits(0);
    let java = "--allow-skips -- java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC Game";
    assert_eq!(play(&shop, "connect4-classic", java).exits(0).json()["summary"]["skipped"], 4);
}

#[test]
fn the_c_example_never_flushes_and_skips_only_what_its_dialect_cannot_say() {
    for flags in ["", "--isolate"] {
        let run = play(&c_game(&[]), "connect4-classic", &format!("{flags} -- ./game")).exits(1);
        let skipped: Vec<_> =
            run.scenarios().into_iter().filter(|it| it["verdict"] != "pass").collect();
        assert_eq!(skipped.len(), 4, "{skipped:?}");
        for scenario in skipped {
            assert_eq!(
                (&scenario["verdict"], &scenario["inexpressible"]),
                (&"skipped".into(), &true.into())
            );
            assert_has(scenario["reason"].as_str().unwrap(), "}` in `setup`");
        }
    }
}

/// A text of an example, its faulty stand-in, the most scenarios that the fault may cost, and words
/// of which each lost scenario's name must hold one.
type Fault = (&'static str, &'static str, usize, &'static [&'static str]);

#[track_caller]
fn assert_costs_little(run: &Run, &(right, _, most, topics): &Fault) {
    let lost = failed(run);
    let on_topic = |name: &String| topics.iter().any(|topic| name.contains(topic));
    assert!((1..=most).contains(&lost.len()) && lost.iter().all(on_topic), "`{right}`: {lost:?}");
}

#[test]
fn each_connect_four_fault_is_caught_and_costs_only_scenarios_about_it() {
    let faults: [Fault; 7] = [
        (">= 4", "== 4", 1, &["five"]),
        ("way < 4", "way < 3", 7, &["rising", "last disc"]),
        (" + run(row, column, -down, -across)", "", 13, &["row", "diagonal", "gap", "last disc"]),
        ("puts(\"Nobody has won.\");", "show(); ask(1);", 2, &["draw"]),
        ("if (wins(row, column))", "if (discs < 41 && wins(row, column))", 2, &["last disc"]),
        ("discs < ROWS * COLUMNS", "discs < 41", 4, &["draw", "last disc"]),
        ("column < COLUMNS && !at", "column <= COLUMNS && !at", 1, &["after the last"]),
    ];
    for fault @ &(right, wrong, ..) in &faults {
        let shop = c_game(&[(right, wrong)]);
        assert_costs_little(&play(&shop, "connect4-classic", "-- ./game"), fault);
    }
}

#[test]
fn a_program_that_announces_nothing_passes_no_scenario_about_results() {
    let mute = [("if (wins(row, column))", "if (0)"), ("puts(\"Nobody has won.\");", "ask(1);")];
    let quarto = Workshop::new();
    let mute_quarto =
        [("if is_won(board):", "if False:"), ("print(\"No piece is left.\")", "input()")];
    let game = python_game(&quarto, "quarto", &mute_quarto);
    for (shop, specs, subject) in
        [(c_game(&mute), "connect4-classic", "-- ./game"), (quarto, "quarto", &game)]
    {
        for file in ["near-misses.yaml", "full-board.yaml"] {
            let verdicts = play(&shop, &format!("{specs}/{file}"), subject).exits(1).verdicts();
            assert!(verdicts.iter().all(|it| it == "mismatch"), "{specs}/{file}: {verdicts:?}");
        }
    }
}

#[test]
fn a_taken_colour_is_caught() {
    let shop = Workshop::new();
    let game = python_game(&shop, "connect4-classic", &[("free.remove(choice)", "pass")]);
    let run = play(&shop, "connect4-classic/set-up.yaml", &game).exits(1);
    assert_eq!(run.not_passed(), ["a taken colour is refused"]);
    assert_eq!(run.message(1), "choose_colour 2: expected error colour_taken, got no error");
}

#[test]
fn a_start_that_is_not_random_is_caught_and_one_seeded_with_the_time_is_not() {
    let shop = Workshop::new();
    let by_the_second = "players[:] = players[:: 1 - int(__import__('time').time()) % 2 * 2]";
    for (toss, runs, verdict) in [("pass", 10, "mismatch"), (by_the_second, 40, "pass")] {
        let scenario = format!("{{name: toss, repeat: {runs}, varies: starter, steps: [do: new]}}");
        shop.write("spec.yaml", format!("game: connect4-classic\nscenarios: [{scenario}]"));
        let game = python_game(&shop, "connect4-classic", &[("random.shuffle(players)", toss)]);
        assert_eq!(shop.replay(&format!("--console dialect.yaml {game}")).verdicts(), [verdict]);
    }
}

#[test]
fn each_quarto_fault_is_caught_and_costs_only_scenarios_about_it() {
    let own_piece = ("1 + len(board) % 2, 2", "2 - len(board) % 2, 2");
    let faults: [(&str, Fault); 5] = [
        ("quarto", (own_piece.0, own_piece.1, 2, &["other player places", "gives next"])),
        ("quarto/wins.yaml", ("(n, 5 - n)", "(n, n)", 2, &["diagonal from d1"])),
        ("quarto/wins.yaml", ("zip(*pieces)", "list(zip(*pieces))[:3]", 2, &["holed", "solid"])),
        ("quarto/refusals.yaml", ("if cell not in board:", "if True:", 1, &["occupied"])),
        ("quarto/extras.yaml", ("sys.exit()", "continue", 2, &["quit"])),
    ];
    for (specs, fault) in &faults {
        let shop = Workshop::new();
        let game = python_game(&shop, "quarto", &[(fault.0, fault.1)]);
        assert_costs_little(&play(&shop, specs, &game), fault);
    }
}

#[test]
fn a_placed_piece_that_stays_in_the_list_is_caught() {
    let shop = Workshop::new();
    plant(&shop, "fixtures/quarto/csharp/Game.cs", &[("Unused.Remove(piece);", "")]);
    plant(&shop, "specs/quarto/dialect.yaml", &[]);
    Run::of(shop.command("mcs").arg("Game.cs")).exits(0);
    let run = play(&shop, "quarto", "--filter used -- mono Game.exe").exits(1);
    let lost = ["placed pieces leave the list of unused ones", "a used piece is refused"];
    assert_eq!(run.not_passed(), lost);
}

#[test]
fn a_piece_index_out_of_range_is_tried() {
    let shop = Workshop::new();
    let game = python_game(&shop, "quarto", &[("piece: \", len(unused))", "piece: \", 16)")]);
    let run = play(&shop, "quarto/refusals.yaml", &game).exits(1);
    assert_eq!(failed(&run), ["a piece after the last is refused"]);
}

#[test]
fn a_counter_that_survives_playing_again_is_caught() {
    let again = "main()\nwhile input('Again? ') == 'y':\n    main()";
    let counts = "while unused and next(PLACED) < 16:";
    for (looping, faults) in
        [("while unused:", &[][..]), (counts, &["a second game starts afresh"])]
    {
        let shop = Workshop::new();
        let edits = [
            ("\n\nmain()", &*format!("\n\nPLACED = itertools.count()\n{again}")),
            ("while unused:", looping),
        ];
        let game = python_game(&shop, "quarto", &edits);
        shop.write("dialect.yaml", shop.read("dialect.yaml") + "again: y\n");
        assert_eq!(failed(&play(&shop, "quarto/extras.yaml", &game)), faults);
    }
}
