//! Programs that hang, flood, crash or leave children behind.

use std::time::Duration;

use rustix::process::{Pid, Signal, test_kill_process};

use crate::workshop::{
    REFEREE, Run, Started, THREE, Workshop, assert_has, repository, wait_at_most, wait_until,
};

/// Runs `code` at the second move of the second scenario, which alone must get `verdict`.
#[track_caller]
fn loses_one(code: &str, flags: &str, verdict: &str, cause: &str) -> Run {
    let shop = Workshop::new();
    let code = code.replace('\n', "\n    ");
    let program = shop.spec(THREE).on_request(&format!("if args == [1, 5]:\n    {code}"));
    let run = shop.replay(&format!("{flags} -- {program}")).exits(1);
    assert_eq!(run.verdicts(), ["pass", verdict, "pass"], "{run:?}");
    assert_has(&run.message(1), "drop_token 1 5: ");
    assert_has(&run.message(1), cause);
    run
}

#[test]
fn a_hang_costs_its_own_scenario_and_names_the_move() {
    let run = loses_one("time.sleep(60)", "--timeout 500ms", "timeout", "no reply within 500ms");
    assert_eq!(run.scenarios()[1]["failure"]["after"][2], "moves 2 5");
}

#[test]
#[cfg(target_os = "linux")]
fn an_endless_loop_is_called_one() {
    loses_one("while True: pass", "--timeout 500ms", "timeout", "endless loop");
}

#[test]
fn an_exit_is_a_crash_whatever_its_status() {
    loses_one("sys.exit(0)", "", "crash", "exited with status 0 before it replied");
    loses_one("os.abort()", "", "crash", "SIGABRT");
    let run = loses_one("1 / 0", "", "crash", "status 1");
    assert_has(run.scenarios()[1]["failure"]["output"].as_str().unwrap(), "ZeroDivisionError");
}

#[test]
fn a_flood_on_either_stream_costs_its_own_scenario() {
    for code in ["while True: os.write(1, b'x' * 65536)", "while True: os.write(2, b'y\\n' * 9999)"]
    {
        let run = loses_one(code, "", "output_limit", "printing in an endless loop");
        assert!(run.stdout.len() < 10_000);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn memory_is_limited_by_use_and_not_by_address_space() {
    let hog = "memo[0] = b'x' * (100 << 20)\ntime.sleep(60)";
    loses_one(hog, "--memory 64MiB --timeout 20s", "memory_limit", "more than 64MiB");

    let shop = Workshop::new();
    let reserve = "import mmap\nmemo[0] = mmap.mmap(-1, 1 << 30)\ntime.sleep(0.01)";
    let program = shop.spec(THREE).on_request(reserve);
    shop.replay(&format!("--memory 64MiB -- {program}")).exits(0);
}

#[test]
fn a_malformed_reply_is_named() {
    let code = "print({'id': request['id'], 'ok': None}, flush=True)\ncontinue";
    loses_one(code, "--timeout 500ms", "protocol_error", "valid JSON");
}

#[test]
fn a_program_that_only_floods_or_echoes_passes_nothing() {
    let shop = Workshop::new();
    shop.spec(THREE);
    for (program, verdict) in [("yes ''", "output_limit"), ("cat", "timeout"), ("true", "crash")] {
        let run = shop.replay(&format!("--timeout 300ms -- {program}")).exits(1);
        assert_eq!(run.verdicts(), [verdict; 3], "{program}");
    }
}

#[test]
fn a_missing_flush_is_named_in_python_and_in_c() {
    let shop = Workshop::new();
    let python = shop.spec(THREE).planted(&[(", flush=True", "")]);
    let source = std::fs::read_to_string(repository("fixtures/connect4/c/game.c")).unwrap();
    shop.write("game.c", source.replace("fflush(stdout);", ";"));
    Run::of(shop.command("cc").args(["-o", "game", "game.c"])).exits(0);
    for program in [&format!("env -u PYTHONUNBUFFERED {python}"), "./game"] {
        let run = shop.replay(&format!("--filter first --timeout 1s -- {program}")).exits(1);
        assert_eq!(run.verdicts(), ["timeout"]);
        assert_has(&run.message(0), "flush standard output");
    }
}

#[test]
fn a_program_that_never_answers_new_is_started_only_a_few_times() {
    let shop = Workshop::new();
    let suite = repository("specs/connect4");
    let args = ["run", &suite, "--timeout", "100ms", "--jobs", "2", "--report", "json=out.json"];
    let program = ["--", "sh", "-c", "echo >> starts; exec sleep 60"];
    let run = Run::of(shop.command(REFEREE).args(args).args(program)).exits(1);
    assert!(shop.read("starts").len() <= 5, "{} starts", shop.read("starts").len());
    assert!(shop.read("out.json").matches("\"verdict\":\"timeout\"").count() > 150);
    assert_has(&run.stdout, "\n0 passed");
    assert_eq!(run.stdout.matches("FAIL").count(), 1, "{}", run.stdout);
}

#[test]
fn a_hang_on_one_size_spares_the_other_sizes() {
    let shop = Workshop::new();
    let scenario = |(name, size)| format!("- {{name: {name}, steps: [{{do: new {size}}}]}}\n");
    let scenarios = [("a", "9 9"), ("b", "9 9"), ("c", "6 7"), ("d", "7 7"), ("e", "8 8")];
    let scenarios: String = scenarios.map(scenario).concat();
    shop.write("spec.yaml", format!("game: connect4\nscenarios:\n{scenarios}"));
    let program = shop.on_request("if args == [9, 9]: time.sleep(60)");
    let run = shop.replay(&format!("--timeout 500ms -- {program}")).exits(1);
    assert_eq!(run.not_passed(), ["a", "b"]);
}

#[test]
fn long_output_keeps_its_start_and_its_end_and_the_report_stays_small() {
    let shop = Workshop::new();
    let scenario = |n| format!("- {{name: s{n}, steps: [{{do: get_rows, returns: 6}}]}}\n");
    shop.spec(&(0..200).map(scenario).collect::<String>());
    // A shell starts faster than Python, and each of these scenarios needs a new process.
    let script = "read line; echo START >&2; yes noise | head -n 10000 >&2; echo REAL CAUSE >&2";
    let run = shop.write("noisy.sh", script).replay("-- sh noisy.sh").exits(1);
    assert!(run.stdout.len() < 1 << 20, "{} bytes", run.stdout.len());
    assert_eq!(run.verdicts(), ["crash"; 200]);
    for scenario in run.scenarios() {
        let output = scenario["failure"]["output"].as_str().unwrap();
        assert!(output.starts_with("START\n") && output.ends_with("\nREAL CAUSE"), "{output}");
        assert_has(output, " bytes cut]");
    }
}

/// Starts a child, and where the system lets referee follow it, one in a session of its own whose
/// parent is gone. Then writes every id to `pids`.
fn family() -> String {
    let escapes = if cfg!(target_os = "linux") { "True" } else { "False" };
    format!(
        "\
if not memo:
    import subprocess
    memo[0] = subprocess.Popen(['sleep', '60'])
    orphan = subprocess.check_output(
        'sleep 60 >/dev/null & echo $!', shell=True, start_new_session={escapes})
    with open('new', 'w') as file:
        print(os.getpid(), memo[0].pid, int(orphan), file=file)
    os.rename('new', 'pids')
"
    )
}

fn survivors(shop: &Workshop) -> usize {
    let pids = shop.read("pids");
    let pids = pids.split_whitespace().map(|id| Pid::from_raw(id.parse().unwrap()).unwrap());
    pids.filter(|&pid| test_kill_process(pid).is_ok()).count()
}

/// The bound only keeps a broken referee from hanging the tests.
#[track_caller]
#[test]
fn no_child_outlives_a_pass_a_crash_or_a_hang() {
    for (then, verdict) in [("", "pass"), ("os._exit(0)", "crash"), ("time.sleep(60)", "timeout")] {
        let shop = Workshop::new();
        let program = shop.spec(THREE).on_request(&(family() + then));
        let run = shop.replay(&format!("--filter first --timeout 1s -- {program}"));
        assert_eq!(run.verdicts(), [verdict]);
        assert_eq!(survivors(&shop), 0, "after a {verdict}");
    }
}

fn signalled_in_mid_run(shop: &Workshop, signal: Signal) -> Started {
    let program = shop.spec(THREE).on_request(&(family() + "time.sleep(60)"));
    let referee = shop.start(&format!("run spec.yaml --timeout 1m -- {program}"));
    wait_until(|| shop.path("pids").exists());
    assert_eq!(survivors(shop), 3);
    referee.signal(signal);
    referee
}

#[test]
fn ctrl_c_ends_every_program_before_referee_exits() {
    for (signal, code) in [(Signal::INT, 130), (Signal::TERM, 143)] {
        let shop = Workshop::new();
        let run = signalled_in_mid_run(&shop, signal).wait().exits(code);
        assert_eq!((&*run.stdout, &*run.stderr, survivors(&shop)), ("", "interrupted\n", 0));
    }
}

#[test]
fn killing_referee_outright_leaves_no_program_either() {
    let shop = Workshop::new();
    let referee = signalled_in_mid_run(&shop, Signal::KILL);
    // The programs would end by themselves after a minute.
    wait_at_most(Duration::from_secs(30), || survivors(&shop) == 0);
    assert_eq!(referee.wait().code, None);
}
