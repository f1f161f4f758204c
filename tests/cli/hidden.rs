//! What students must not see: in a mark's formats, and in the student kit.

use std::fs;

use serde_json::Value;
use walkdir::WalkDir;

use crate::workshop::{Workshop, assert_has, repository};

/// Every secret holds `MARKER`. The hidden scenario's own requests hold `987654`.
fn assignment() -> Workshop {
    let shop = Workshop::new();
    shop.assignment(
        "{run: /usr/bin/python3 -S game.py, data: ../shared/levels}",
        "# MARKER comment
checks:
  - {name: Open, points: 4, scenarios: [open.yaml, secret.yaml]}
  - {name: Closed, points: 2, visibility: hidden, hint: MARKER, scenarios: closed.yaml}
  - {name: Tool, deduct: 1, visibility: hidden, command: {run: cat key; exit 1, data: ../shared/key}}
  - {name: Essay, points: 1, visibility: hidden, manual: MARKER rubric}
  - {name: MARKER note, note: true, files: {require: MARKER}}
  - {name: Last, points: 1, needs: [Closed, Open], files: {require: game.py}}
deadline: {late: [{keep: 0%}]}",
    );
    let step = "steps: [{do: is_in_bounds 987654 0, returns: false}]";
    shop.write(
        "hw/open.yaml",
        format!(
            "game: connect4 # MARKER
scenarios:
  - {{name: 010, steps: [{{do: get_rows, returns: 6}}]}}
  - {{name: MARKER one, visibility: hidden, hint: MARKER, tags: MARKER, {step}}}
  - {{name: later, needs: [MARKER one, 010], steps: [{{do: get_cols, returns: 7}}]}}"
        ),
    );
    let file = |keys: &str| format!("game: connect4\nscenarios: [{{{keys}, {step}}}]");
    shop.write("hw/secret.yaml", file("name: MARKER two, visibility: after_due_date"));
    shop.write("hw/closed.yaml", file("name: MARKER three"));
    shop.write("hw/solution/game.py", "MARKER").write("shared/key", "MARKER");
    shop.write("shared/levels/one.txt", "level").write("shared/levels/.notes", "MARKER");
    shop
}

fn hand_in(shop: &Workshop, code: &str) {
    shop.on_request(code);
    shop.write("work/game.py", shop.read("program.py"));
}

#[test]
fn no_format_shows_a_student_what_is_hidden() {
    let shop = assignment();
    hand_in(&shop, "print(line); print(line, file=sys.stderr)\nif 987654 in args: sys.exit(1)");
    let formats = ["json", "junit", "tap", "github"];
    let reports = formats.map(|format| format!("--report {format}={format}.out")).join(" ");
    let everything = |flags: &str| {
        let run = shop.referee(&format!("check hw work {reports} {flags}")).exits(1);
        let files = formats.map(|format| shop.read(&format!("{format}.out")));
        [&files[..], &[run.stdout + &run.stderr]].concat()
    };
    for text in everything("") {
        assert!(!text.contains("MARKER") && !text.contains("987654"), "{text}");
    }
    for text in everything("--staff") {
        assert!(text.contains("MARKER") && text.contains("987654"), "{text}");
    }
    let after = shop.check("--due 2020-01-01T00:00[UTC]").stdout;
    assert!(after.contains("MARKER two") && !after.contains("MARKER one"), "{after}");
}

#[test]
fn a_slip_in_a_hidden_scenario_is_quoted_only_to_staff() {
    let shop = assignment();
    shop.write("work/game.py", "");
    shop.write("hw/closed.yaml", "game: connect4\nscenarios: [{name: a, steps: [{do: MARKER}]}]");
    assert!(!shop.check("").exits(2).stderr.contains("MARKER"));
    assert_has(&shop.check("--staff").exits(2).stderr, "MARKER");
}

#[test]
fn the_student_kit_runs_and_holds_nothing_hidden() {
    let shop = assignment();
    shop.referee("pack student hw kit").exits(0);
    let mut names = Vec::new();
    for entry in WalkDir::new(shop.path("kit")).sort_by_file_name() {
        let path = entry.unwrap().into_path();
        if path.is_file() {
            let text = fs::read_to_string(&path).unwrap();
            assert!(!text.contains("MARKER") && !text.contains("987654"), "{text}");
            names.push(path.strip_prefix(shop.path("kit")).unwrap().display().to_string());
        }
    }
    let workflow = ".github/workflows/referee.yml";
    let level = "outside/shared/levels/one.txt";
    assert_eq!(names, [workflow, ".kit-files", "README.md", "assignment.yaml", "open.yaml", level]);
    let workflow: Value = serde_yaml::from_str(&shop.read(&format!("kit/{workflow}"))).unwrap();
    assert_has(&workflow["jobs"]["check"]["steps"].to_string(), "check .referee .");

    hand_in(&shop, "assert open('levels/one.txt').read() == 'level'");
    let mark = shop.referee("check kit work --format json").exits(0).json();
    assert_eq!(mark["score"], 5);
    assert_eq!(mark["checks"][0]["scenarios"][0]["name"], "010");
    assert_has(&shop.referee("pack student hw kit").exits(2).stderr, "not empty");
}

#[test]
fn a_kit_takes_an_adapters_neighbours_but_no_solution() {
    let shop = Workshop::new();
    assert_has(&shop.referee("init jackaroo hw").exits(0).stdout, "this material is public");
    shop.write("hw/adapter/Game.java", "MARKER");
    shop.referee("pack student hw/milestone1 kit").exits(0);
    assert_eq!(shop.read("kit/outside/Cards.csv"), shop.read("hw/Cards.csv"));
    assert!(shop.path("kit/outside/adapter/Table.java").exists());
    assert!(!shop.path("kit/outside/adapter/Game.java").exists());
}

#[test]
fn every_bundled_assignment_fits_the_schema_and_can_be_packed() {
    let shop = Workshop::new();
    let schema = shop.referee("schema assignment").exits(0).json();
    let schema = jsonschema::validator_for(&schema).unwrap();
    let files = WalkDir::new(repository("specs")).into_iter().map(|one| one.unwrap().into_path());
    let files: Vec<_> = files.filter(|path| path.ends_with("assignment.yaml")).collect();
    assert!(files.len() >= 4);
    for (at, path) in files.iter().enumerate() {
        let mut file: Value = serde_yaml::from_str(&fs::read_to_string(path).unwrap()).unwrap();
        let error = schema.validate(&file).err().map(|error| error.to_string());
        assert_eq!(error, None, "{}", path.display());
        file["checks"][0]["pionts"] = 1.into();
        assert!(!schema.is_valid(&file));
        shop.referee(&format!("pack student '{}' kit{at}", path.display())).exits(0);
    }
}

#[test]
fn a_files_visibility_holds_for_each_scenario_that_has_none_of_its_own() {
    let shop = crate::class::course(&[("one", 6)]);
    shop.edit("hw/columns.yaml", "scenarios:", "visibility: hidden\nscenarios:");
    shop.edit("hw/columns.yaml", "after_published", "visible");
    let said = shop.referee("check hw class/one").exits(1).stdout;
    assert!(said.contains("SECRET corner") && !said.contains("seven columns"), "{said}");
    shop.referee("pack student hw kit").exits(0);
    assert!(!shop.read("kit/columns.yaml").contains("seven columns"));
    assert_has(&shop.referee("check kit class/one").exits(1).stdout, "SECRET corner");
}
