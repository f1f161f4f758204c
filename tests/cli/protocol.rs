//! What a program is sent, which replies count, and how scenarios share a process.

use serde_json::{Value, json};

use crate::workshop::{Run, THREE, Workshop, assert_has, quoted, repository};

const LOG: &str = "with open(f'log-{os.getpid()}', 'a') as file: file.write(line)";

/// The requests that each process got, after a run with [`LOG`].
fn logs(shop: &Workshop) -> Vec<Vec<Value>> {
    let names = shop.path("").read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    let names = names.map(|name| name.into_string().unwrap());
    let requests = |log: String| log.lines().map(|line| line.parse().unwrap()).collect();
    names.filter(|name| name.starts_with("log-")).map(|name| requests(shop.read(&name))).collect()
}

#[test]
fn a_program_gets_no_expected_value_and_state_only_when_it_is_needed() {
    let shop = Workshop::new();
    shop.spec(
        "
- name: a
  steps:
    - {moves: 3, returns: false}
    - {do: get_rows, returns: 6, input: [NO, '', 010]}
    - {expect: {phase: PLAYABLE}}
- {name: b, steps: [{do: drop_token 0 9, error: any}]}",
    );
    shop.replay(&format!("-- {}", shop.on_request(LOG))).exits(0);
    let expected = [
        json!({"id": 1, "op": "new", "args": [6, 7]}),
        json!({"id": 2, "op": "set_player_tokens", "args": ["RED", "BLUE"]}),
        json!({"id": 3, "op": "drop_token", "args": [0, 3]}),
        json!({"id": 4, "op": "is_last_drop_connect_four", "args": []}),
        json!({"id": 5, "op": "get_rows", "args": [], "input": ["NO", "", "010"]}),
        json!({"id": 6, "op": "state", "args": []}),
        json!({"id": 7, "op": "new", "args": [6, 7]}),
        json!({"id": 8, "op": "set_player_tokens", "args": ["RED", "BLUE"]}),
        json!({"id": 9, "op": "drop_token", "args": [0, 9]}),
    ];
    assert_eq!(logs(&shop), [expected]);
}

#[test]
fn a_correct_program_passes_whatever_else_it_prints() {
    let shop = Workshop::new();
    let noise = r#"
print(line, {"id": request["id"], "ok": 1}, json.dumps({"id": 0, "ok": 1}), "ok 1", flush=True)
os.write(1, b"\xff\x00\x1b[2J{{{\n" + b"x" * 100000 + b"\n")
os.write(2, b"Traceback\n" * 10000)
print("Column (1-7): ", end="")"#;
    shop.replay(&format!("-- {}", shop.spec(THREE).on_request(noise))).exits(0);
}

#[test]
fn line_endings_and_spacing_in_a_reply_do_not_matter() {
    let shop = Workshop::new();
    shop.spec("- {name: a, steps: [{moves: 0, expect: {grid: [......., ......., ......., ......., ......., R......]}}]}");
    for end in [r#"end=" \r\n""#, r#"end="""#] {
        let program = shop.planted(&[
            ("flush=True", &format!("flush=True, {end}")),
            (r#""".join((cell or ".")[0] for"#, r#""".join((cell or ".")[0] + " " for"#),
        ]);
        shop.replay(&format!("-- {program}")).exits(0);
    }
}

#[test]
fn an_unimplemented_operation_is_not_any_error() {
    let shop = Workshop::new();
    shop.spec("- {name: a, steps: [{do: drop_token 0 9, error: any}]}");
    let program = shop.planted(&[("    \"drop_token\",\n", "")]);
    let run = shop.replay(&format!("-- {program}")).exits(1);
    assert_has(&run.message(0), "not implemented");
}

#[test]
fn a_state_that_is_no_object_or_lacks_a_field_fails() {
    let shop = Workshop::new();
    shop.spec(THREE);
    for (edit, verdict, cause) in [
        (("        return {\n", "        return 7 or {\n"), "protocol_error", "an object"),
        (("\"num_dropped\": self", "\"dropped\": self"), "mismatch", "num_dropped"),
        ((": self.num_dropped,", ": str(self.num_dropped),"), "mismatch", "got \"2\""),
    ] {
        let run = shop.replay(&format!("-- {}", shop.planted(&[edit]))).exits(1);
        assert_eq!(run.verdicts(), ["pass", "pass", verdict]);
        assert_has(&run.message(2), cause);
    }
}

#[test]
fn no_visible_scenario_follows_a_hidden_one_in_a_process() {
    let shop = Workshop::new();
    shop.spec(
        "
- {name: h1, visibility: hidden, steps: [{do: is_in_bounds 99 1}]}
- {name: v1, steps: [{do: is_in_bounds 0 2}]}
- {name: h2, visibility: after_due_date, steps: [{do: is_in_bounds 99 3}]}
- {name: v2, needs: h1, steps: [{do: is_in_bounds 0 4}]}
- {name: h3, visibility: after_published, needs: v1, steps: [{do: is_in_bounds 99 5}]}
- {name: v3, steps: [{do: is_in_bounds 0 6}]}",
    );
    let run = shop.replay(&format!("-- {}", shop.on_request(LOG))).exits(0);
    let names: Vec<_> = run.scenarios().iter().map(|one| one["name"].clone()).collect();
    assert_eq!(names, ["h1", "v1", "h2", "v2", "h3", "v3"]);
    let mut seen = 0;
    for log in logs(&shop) {
        let probes = log.iter().filter(|request| request["op"] == "is_in_bounds");
        let hidden: Vec<bool> = probes.map(|request| request["args"][0] == 99).collect();
        assert!(hidden.is_sorted(), "{log:?}");
        seen += hidden.len();
    }
    assert_eq!(seen, 6);
}

#[test]
fn state_left_by_an_earlier_game_is_one_fault_of_new() {
    let shop = Workshop::new();
    let scenario =
        |n| format!("- {{name: s{n}, steps: [{{moves: 0, expect: {{num_dropped: 1}}}}]}}\n");
    shop.spec(&(1..=4).map(scenario).collect::<String>());
    let program = shop.planted(&[
        ("        self.num_dropped = 0\n", ""),
        ("    def get_rows", "    num_dropped = 0\n\n    def get_rows"),
        ("self.num_dropped += 1", "ConnectFour.num_dropped += 1"),
    ]);
    let run = shop.replay(&format!("-- {program}")).exits(1);
    assert_eq!(run.not_passed(), ["`new` starts a fresh game"]);
    assert_eq!(run.json()["summary"], json!({"passed": 4, "failed": 1, "skipped": 0}));

    let repeat = run.scenarios()[2]["failure"]["repeat"].as_str().unwrap().to_owned();
    let again = Run::of(shop.command("sh").args(["-c", &repeat])).exits(1);
    assert_has(&again.stdout, "`s2` passes in a new process, but fails like this after `s1`");
}

#[test]
fn a_failure_that_does_not_come_again_stands_and_is_marked_flaky() {
    // In the first scenario the process is new; in the second it has been used.
    for (at, args) in [(0, "[1, 1]"), (1, "[1, 5]")] {
        for (fault, verdict) in [("args = [1, 99]", "mismatch"), ("os._exit(1)", "crash")] {
            let shop = Workshop::new();
            let once = format!(
                "if args == {args} and not os.path.exists('done'):\n    os.mkdir('done')\n    {fault}"
            );
            let run = shop.replay(&format!("-- {}", shop.spec(THREE).on_request(&once))).exits(1);
            let mut verdicts = ["pass"; 3];
            verdicts[at] = verdict;
            assert_eq!(run.verdicts(), verdicts);
            assert_eq!(run.scenarios()[at]["flaky"], true, "{run:?}");
        }
    }
}

#[test]
fn results_are_the_same_for_any_number_of_jobs() {
    let shop = Workshop::new();
    let program = shop.planted(&[(">= 4", "== 4"), ("7 <= cols", "6 <= cols")]);
    let suite = quoted(&repository("specs/connect4"));
    let results = |jobs: u32| {
        shop.referee(&format!("run {suite} --format json -j {jobs} -- {program}")).exits(1).stdout
    };
    let first = results(1);
    assert_eq!(first, results(2));
    assert_eq!(first, results(64));
}

#[test]
fn the_repeat_command_repeats_the_failure() {
    let shop = Workshop::new();
    shop.write(
        "my specs/it's.yaml",
        r#"
game: connect4
scenarios:
  - {name: base, steps: [{do: get_cols, returns: 7}]}
  - {name: "-it's \"$HOME\" `x` *", needs: base, steps: [{do: get_rows, returns: 6}]}
  - {name: "two\nlines", steps: [{do: get_rows, returns: 6}]}"#,
    );
    let program = shop.planted(&[("return self.rows\n", "return 0\n")]);
    let run = shop.referee(&format!("run . --format json --timeout 9s --seed 5 -- {program}"));
    for (at, summary) in [(1, "1 passed, 1 failed"), (2, "0 passed, 1 failed")] {
        let repeat = run.scenarios()[at]["failure"]["repeat"].as_str().unwrap().to_owned();
        assert_has(&repeat, "--timeout 9s --seed 5 --");
        let again = Run::of(shop.command("sh").args(["-c", &repeat])).exits(1);
        assert_has(&again.stdout, &run.message(at));
        assert_has(&again.stdout, summary);
    }
}
