//! The result formats of hosted platforms, and the autograder for Gradescope.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use crate::workshop::{REFEREE, Run, Workshop, assert_has};

const SECRET: &str = "424242";

/// Two visible scenarios of 3 points and a hidden one of 4. Only the second plays in column 5.
fn course(request: &str) -> Workshop {
    let shop = Workshop::new();
    let file = |scenarios: &str| {
        format!(
            "game: connect4\nsetup: [{{do: set_player_tokens RED BLUE}}]\nscenarios:\n{scenarios}\n"
        )
    };
    shop.write(
        "course/hw/assignment.yaml",
        "name: 'Part1: rules'\ngame: connect4\nsubmission: {program: {run: python3 -S game.py}}\n\
         checks:\n- {name: Open, points: 6, scenarios: open.yaml}\n\
         - {name: Closed, points: 4, scenarios: ../shared/closed.yaml}\n\
         deadline: {late: [{under: 24h, keep: 50%}]}\n",
    );
    shop.write(
        "course/hw/open.yaml",
        file("- {name: first, steps: [{moves: 0 1}]}\n- {name: second, steps: [{moves: 2 5}]}"),
    );
    shop.write("course/hw/solution.py", "not for the zip");
    shop.write(
        "course/shared/closed.yaml",
        file(&format!(
            "- {{name: far {SECRET}, visibility: after_published, \
             steps: [{{do: is_in_bounds {SECRET} 0, returns: false}}]}}"
        )),
    );
    shop.on_request(request);
    shop.write("work/game.py", shop.read("program.py"));
    shop
}

/// Echoes each request, claims full marks, and fails the hidden scenario.
const ECHOES: &str = "print(op, args, '{\"scores\":{\"Game\":100}}', file=sys.stderr)\n\
                      if op == 'is_in_bounds': os._exit(1)";

fn metadata(created_at: &str, users: Value) -> String {
    let assignment =
        json!({"due_date": "2026-03-01T23:59:00.000000-08:00", "total_points": "10.0"});
    json!({"id": 1, "created_at": created_at, "assignment": assignment, "users": users}).to_string()
}

#[test]
fn every_format_gives_the_score_and_keeps_a_hidden_scenario_from_the_student() {
    let shop = course(ECHOES);
    let reports =
        ["gradescope", "prairielearn", "html"].map(|it| format!("--report {it}=out/{it}"));
    let run = shop.referee(&format!("check course/hw work --format autolab {}", reports.join(" ")));
    let run = run.exits(1);
    assert!(run.stdout.ends_with("\n{\"scores\":{\"Part1\\u003a rules\":6}}\n"), "{run:?}");
    let [gradescope, prairielearn, html] =
        ["gradescope", "prairielearn", "html"].map(|it| shop.read(&format!("out/{it}")));
    assert_has(&gradescope, "\"score\":6,\"tests\"");
    assert_has(&prairielearn, "\"gradable\":true,\"score\":0.6,");
    for text in [&run.stdout, &run.stderr, &gradescope, &prairielearn, &html] {
        assert!(!text.contains(SECRET), "{text}");
    }
    assert_has(&shop.referee("check course/hw work --staff --format html").exits(1).stdout, SECRET);
}

#[test]
fn a_format_that_cannot_do_what_is_asked_is_refused() {
    let shop = course("");
    let run = shop.referee("check course/hw work --staff --report prairielearn=out.json").exits(2);
    assert_has(&run.stderr, "leave out `--staff`");
    let run = shop.referee("run course/hw --format gradescope").exits(2);
    assert_has(&run.stderr, "use `referee check`");
}

#[test]
fn gradescope_metadata_gives_the_time_the_due_date_and_extensions() {
    let shop = course("");
    let check = "check course/hw work --format json --gradescope-metadata metadata.json";
    let extended =
        json!([{"name": "Student One", "assignment": {"due_date": "2026-03-03T08:00:00Z"}}]);
    for (created_at, users, score) in [
        ("2026-03-02T07:58:59.999999Z", json!([]), 10),
        ("2026-03-02T00:10:00.123456-08:00", json!([{"name": "Student One"}]), 5),
        ("2026-03-02T00:10:00.123456-08:00", extended, 10),
    ] {
        shop.write("metadata.json", metadata(created_at, users));
        assert_eq!(shop.referee(check).json()["score"], score, "{created_at}");
    }
    shop.write("metadata.json", metadata("yesterday", json!([])));
    assert_has(&shop.referee(check).exits(2).stderr, "`created_at`");
}

#[test]
fn a_budget_that_runs_out_leaves_a_provisional_mark() {
    let shop = course("");
    let mark = shop.referee("check course/hw work --format json --budget 1ms").exits(1).json();
    assert_eq!(mark["status"], "needs_review");
    assert_has(&mark["review"].to_string(), "time for the whole run");
    assert_eq!(mark["checks"][1]["scenarios"][0]["verdict"], "skipped");
}

/// Unpacks the zip under `autograder/`, and runs its set-up, as Gradescope does.
fn upload(shop: &Workshop) {
    fs::set_permissions(shop.path(""), Permissions::from_mode(0o755)).unwrap();
    shop.referee("pack gradescope course/hw upload.zip").exits(0);
    let mut zip = zip::ZipArchive::new(File::open(shop.path("upload.zip")).unwrap()).unwrap();
    zip.extract(shop.path("autograder/source")).unwrap();
    assert_eq!(zip.len(), 6, "two scripts, referee and three specs");
    Run::of(&mut shop.command(shop.path("autograder/source/setup.sh"))).exits(0);
    let script = shop.path("autograder/run_autograder");
    fs::copy(shop.path("autograder/source/run_autograder"), script).unwrap();
    shop.write("autograder/submission/game.py", shop.read("work/game.py"));
    shop.write("autograder/submission_metadata.json", metadata("2026-03-01T10:15:00Z", json!([])));
    fs::remove_dir_all(shop.path("course")).unwrap();
}

fn submit(shop: &Workshop, without: &str) -> (Value, Run) {
    let mut script = shop.command(shop.path("autograder/run_autograder"));
    script.current_dir(shop.path("autograder")).env("PATH", "/usr/bin:/bin");
    let run = Run::of(script.env("REFEREE_WITHOUT", without)).exits(0);
    (serde_json::from_str(&shop.read("autograder/results/results.json")).unwrap(), run)
}

#[test]
fn the_uploaded_autograder_marks_work_and_leaves_no_score_when_it_cannot() {
    let shop = course(ECHOES);
    upload(&shop);
    let (results, _) = submit(&shop, "");
    assert_eq!(results["score"], 6, "{results}");
    let knowing = results["tests"].as_array().unwrap().iter();
    let knowing: Vec<_> = knowing.filter(|test| test.to_string().contains(SECRET)).collect();
    assert_eq!((knowing.len(), &knowing[0]["visibility"]), (1, &json!("after_published")));
    assert!(!results["output"].to_string().contains(SECRET));

    shop.write("autograder/source/assignment/hw/open.yaml", "game: nothing");
    let (results, _) = submit(&shop, "");
    assert_eq!(
        (results.get("score"), &results["extra_data"]["status"]),
        (None, &json!("not_graded"))
    );
}

/// As root, only a user id stands in the way, as on Gradescope. Other users cannot change theirs,
/// so for them the usual layers stay on.
#[test]
fn student_code_reaches_neither_the_source_nor_the_results() {
    let shop = course("");
    let root = shop.path("autograder").display().to_string();
    shop.on_request(&format!(
        "for name, mode in [('source/assignment/shared/closed.yaml', 'r'), ('source/referee', 'r'), \
         ('results/results.json', 'a'), ('results/new', 'w'), ('submission_metadata.json', 'r')]:\n    \
             try: open({root:?} + '/' + name, mode); os._exit(1)\n    \
             except OSError: pass"
    ));
    shop.write("work/game.py", shop.read("program.py"));
    upload(&shop);
    fs::create_dir(shop.path("autograder/results")).unwrap();
    fs::set_permissions(shop.path("autograder/results"), Permissions::from_mode(0o777)).unwrap();
    let is_root = rustix::process::geteuid().is_root();
    let (results, run) = submit(&shop, if is_root { "landlock,namespaces,seccomp" } else { "" });
    assert_eq!(results["score"], 10, "{results}");
    assert_eq!(run.stdout.contains("can read and write whatever any user can"), is_root, "{run:?}");
}

#[test]
fn only_a_linux_program_is_packed_as_referee() {
    let shop = course("");
    let run = shop.referee("pack gradescope course/hw upload.zip --binary work/game.py").exits(2);
    assert_has(&run.stderr, "is not a Linux program");
    shop.write("kept.yaml", "mine");
    shop.referee(&format!("pack gradescope course/hw kept.yaml --binary {REFEREE:?}")).exits(2);
    assert_eq!(shop.read("kept.yaml"), "mine");
}

#[test]
fn gradescope_and_the_kit_get_a_jdk_that_fits_and_the_same_one_by_default() {
    let shop = Workshop::new();
    let pack = |submission: &str| {
        let head = "name: A\ngame: connect4\nchecks: [{name: B, points: 1, files: {require: a}}]";
        shop.write("hw/assignment.yaml", format!("{head}\nsubmission: {submission}"));
        shop.write("small", b"\x7fELF").referee("pack gradescope hw a.zip --binary small")
    };
    assert_has(&pack("{java: {class: A, release: 26}}").exits(2).stderr, "no JDK for Java 26");
    for (submission, version) in [
        ("{java: {class: A, release: 25}}", 25),
        ("{java: {class: A, release: 19}}", 21),
        ("{program: {run: java Game.java}}", 17),
        ("{java: {class: A}}", 17),
    ] {
        assert_has(&pack(submission).exits(0).stdout, &format!("openjdk-{version}-jdk-headless"));
    }
    shop.referee("pack student hw kit").exits(0);
    assert_has(&shop.read("kit/.github/workflows/referee.yml"), "java-version: \"17\"");
}

#[test]
fn an_assignment_that_cannot_be_prepared_fails_gradescopes_set_up() {
    let shop = Workshop::new();
    shop.assignment(
        "{run: no-such-language game}",
        "checks: [{name: B, points: 1, files: {require: a}}]",
    );
    shop.referee("pack gradescope hw a.zip").exits(0);
    zip::ZipArchive::new(File::open(shop.path("a.zip")).unwrap())
        .unwrap()
        .extract(shop.path("source"))
        .unwrap();
    assert_has(&shop.shell("source/setup.sh").exits(1).stderr, "there is no `no-such-language`");
}
