//! `fuzz`, `audit` and known mistakes.

use serde_json::Value;

use crate::workshop::{Workshop, assert_has, games, quoted, repository};

fn serve(game: &str, mistake: &str) -> String {
    format!("-- referee serve {game} --mistake {mistake}")
}

fn failures(results: &Value) -> Vec<&Value> {
    let scenarios = results["scenarios"].as_array().unwrap();
    scenarios.iter().filter_map(|scenario| scenario.get("failure")).collect()
}

#[test]
fn every_bundled_suite_is_fair_and_catches_at_least_twelve_mistakes_which_are_all() {
    for game in games() {
        let specs = quoted(&repository(&format!("specs/{game}")));
        let results =
            Workshop::new().referee(&format!("audit {specs} --format json")).exits(0).json();
        let scenarios = results["scenarios"].as_array().unwrap();
        let mistakes = scenarios.iter().filter(|one| one["file"] == "known mistakes").count();
        assert!(mistakes >= 12, "{game} has {mistakes}");
    }
}

#[test]
fn a_saved_scenario_fails_the_wrong_program_and_passes_the_right_one() {
    for (game, mistake, games) in [
        ("connect4", "extra-token", 30),
        ("connect4", "early-check-wins", 60),
        ("connect4", "negative-size", 30),
        ("connect4-classic", "letter-crashes", 30),
        ("quarto", "own-piece", 2),
    ] {
        let (shop, wrong) = (Workshop::new(), serve(game, mistake));
        shop.referee(&format!("fuzz {game} --games {games} --save found.yaml {wrong}")).exits(1);
        let results =
            shop.referee(&format!("run found.yaml --format json {wrong}")).exits(1).json();
        assert_eq!(results["summary"]["passed"], 0, "{mistake}");
        shop.referee(&format!("run found.yaml -- referee serve {game}")).exits(0);
        // The bundled suite catches every mistake, so the audit need not search for any.
        let suite = quoted(&repository(&format!("specs/{game}")));
        let audit = shop.referee(&format!("audit found.yaml {suite} --format json")).json();
        let is_unfair = |one: &&Value| one["file"] == "found.yaml" && one["verdict"] != "pass";
        assert_eq!(audit["scenarios"].as_array().unwrap().iter().find(is_unfair), None);
    }
}

#[test]
fn a_seed_repeats_a_run_for_any_number_of_jobs() {
    let shop = Workshop::new();
    let wrong = serve("connect4", "middle-missed");
    let fuzz = |flags: &str| {
        shop.referee(&format!("fuzz connect4 --games 130 {flags} {wrong}")).exits(1).stdout
    };
    let first = fuzz("--seed 5 --jobs 1");
    assert_eq!(first, fuzz("--seed 5 --jobs 3"));
    let found =
        |text: String| text.lines().filter(|line| !line.contains("repeat:")).collect::<String>();
    assert_ne!(found(first), found(fuzz("--seed 6")));
}

#[test]
fn a_correct_program_is_not_reported_and_nothing_is_saved() {
    let shop = Workshop::new();
    let program = shop.planted(&[]);
    let results = shop
        .referee(&format!("fuzz connect4 --save found.yaml --format json -- {program}"))
        .exits(0)
        .json();
    assert_eq!(results["games"], 400);
    assert!(!shop.path("found.yaml").exists());
}

#[test]
fn saving_never_overwrites_and_fuzz_needs_a_subject() {
    let shop = Workshop::new();
    shop.write("mine.yaml", "kept");
    shop.referee(&format!("fuzz connect4 --save mine.yaml {}", serve("connect4", "no-draw")))
        .exits(2);
    assert_eq!(shop.read("mine.yaml"), "kept");
    assert!(shop.referee("fuzz connect4").exits(2).stderr.contains("no subject"));
    assert!(shop.referee("serve connect4 --mistake no-drow").exits(2).stderr.contains("`no-draw`"));
}

#[test]
fn a_program_that_is_not_repeatable_is_reported_and_not_shrunk() {
    let shop = Workshop::new();
    let once = "if op == 'drop_token' and not os.path.exists('once'):\n    open('once', 'w')\n    sys.exit()";
    let program = shop.on_request(once);
    let results = shop
        .referee(&format!("fuzz connect4 --games 5 --format json -- {program}"))
        .exits(1)
        .json();
    assert_eq!(results["scenarios"][0]["flaky"], true);
    assert_eq!(failures(&results)[0].get("scenario"), None);
}

#[test]
fn a_hang_is_found_without_a_wait_for_every_game() {
    let shop = Workshop::new();
    let program = shop.on_request(
        "if op == 'drop_token':\n    open('hangs', 'a').write('x')\n    time.sleep(60)",
    );
    let results = shop
        .referee(&format!("fuzz connect4 --games 100 --timeout 300ms --format json -- {program}"))
        .exits(1)
        .json();
    assert_eq!(results["scenarios"][0]["verdict"], "timeout");
    assert!(shop.read("hangs").len() <= 12, "{}", shop.read("hangs"));
}

#[test]
fn a_known_mistake_is_named_in_a_program_that_makes_it() {
    let shop = Workshop::new();
    let program = shop.planted(&[("(1, 1), (1, -1))", "(1, 1))")]);
    let specs = quoted(&repository("specs/connect4"));
    let results = shop.referee(&format!("run {specs} --format json -- {program}")).exits(1).json();
    assert!(
        failures(&results)
            .iter()
            .all(|failure| failure["mistake"]["name"] == "rising-diagonal-missed")
    );
}

#[test]
fn no_mistake_is_named_when_the_passes_rule_it_out_or_are_too_few() {
    let shop = Workshop::new();
    let wins = quoted(&repository("specs/connect4/wins.yaml"));
    let at_one_edge = shop.planted(&[("won = any(", "won = self.last_drop_col != 6 and any(")]);
    let one_scenario = format!(
        "--filter 'rising diagonal at the right edge' {}",
        serve("connect4", "rising-diagonal-missed")
    );
    for rest in [format!("-- {at_one_edge}"), one_scenario] {
        let results = shop.referee(&format!("run {wins} --format json {rest}")).exits(1).json();
        assert!(
            failures(&results).iter().all(|failure| failure.get("mistake").is_none()),
            "{rest}"
        );
    }
}

#[test]
fn what_audit_saves_closes_every_gap_that_it_found() {
    let shop = Workshop::new();
    shop.spec("- {name: only, steps: [{moves: 0 1 0 1 0 1 0, returns: true}]}");
    let report = shop.referee("audit spec.yaml --save gaps.yaml").exits(1).stdout;
    assert!(report.contains("FAIL known mistakes  no-draw") && !report.contains("column-missed"));
    shop.referee("audit spec.yaml gaps.yaml").exits(0);
}

#[test]
fn audit_names_an_expectation_that_a_fair_solution_could_fail() {
    let shop = Workshop::new();
    shop.spec("- {name: two at once, steps: [{do: drop_token 5 9, error: index_out_of_bounds}]}");
    let specs = quoted(&repository("specs/connect4"));
    let report = shop.referee(&format!("audit spec.yaml {specs}")).exits(1).stdout;
    assert!(report.contains("expected error index_out_of_bounds, got error illegal_argument"));
    assert!(report.contains("1 of 172 scenarios unfair; 0 of"), "{report}");
}

const ASSIGNMENT: &str = "
name: Drops
game: connect4
submission: {program: {run: python3 program.py}}
checks:
  - {name: Written, points: 5, scenarios: spec.yaml}
  - {name: Generated, points: 5, fuzz: {games: 40}}
";

fn with_two_solutions() -> Workshop {
    let shop = Workshop::new();
    shop.spec("- {name: only, steps: [{moves: 0 1 0 1 0 1 0, returns: true}]}")
        .write("assignment.yaml", ASSIGNMENT);
    for (name, old, new) in [
        ("right", "import json", "import json"),
        ("wrong/caught", ">= 4", ">= 5"),
        ("wrong/missed", "(1, 1), (1, -1))", "(1, 1))"),
    ] {
        shop.planted(&[(old, new)]);
        shop.write(&format!("{name}/program.py"), shop.read("program.py"));
    }
    shop
}

#[test]
fn a_fuzz_check_costs_a_program_that_passes_every_scenario() {
    let shop = with_two_solutions();
    assert_eq!(shop.referee("check . right --format json").exits(0).json()["score"], 10);
    let mark = shop.referee("check . wrong/missed --format json").exits(1).json();
    assert_eq!((&mark["score"], &mark["status"]), (&5.into(), &"graded".into()));
    assert_has(&shop.referee("check . wrong/missed").stdout, "0 of 5  1 kind of fault");
    assert_has(&shop.referee("check . right").stdout, "40 generated games follow the rules");
    assert_has(&shop.referee("check . wrong/missed --format github").stdout, "::error title=");
}

#[test]
fn audit_tries_a_folder_of_wrong_solutions() {
    let results =
        with_two_solutions().referee("audit spec.yaml --wrong wrong --format json").exits(1).json();
    let scenarios = results["scenarios"].as_array().unwrap();
    let solution = |name: &str| scenarios.iter().find(|one| one["name"] == name).unwrap();
    assert_eq!(solution("caught")["verdict"], "pass");
    assert!(solution("missed")["failure"]["scenario"].as_str().unwrap().contains("returns: true"));
}
