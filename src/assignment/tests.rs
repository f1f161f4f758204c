//! The reader and the schema of each kind of file agree.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::{Assignment, Games, game_file};
use crate::console::dialect::{self, Dialect};
use crate::spec::{self, Suite};
use crate::yaml::Problems;

const JAVA: &str = "
name: a
game: connect4
submission: {java: {class: A, release: 17, support: f, adapter: f, stubs: f, data: f}}
limits: {step: 2s, memory: 256MiB, output: 1MiB, processes: 9, file: 1MiB, build: 9s}
isolation: {require: full, readable: f}
score: {floor: 0, cap: 9}
deadline:
  due: 2027-02-12T23:55[UTC]
  grace: 1m
  early: [{days: 1, add: 1}, {by: 1h, add: 1}]
  late: [{under: 1h, keep: 50%, round: down}, {days: 2, deduct: 1}]
checks:
  - {name: a, points: 1, lose_each: 1, visibility: hidden, hint: h, due: {before: 1h}, scenarios: f}
  - {name: b, deduct: {each: 1, max: 2}, needs: a, fuzz: {games: 1}}
  - {name: c, note: true, structure: {types: {class A: }, forbid: added_fields}}
  - {name: d, points: 1, source: {forbid: A, allow: B, leftover: c, unchanged: A.b, starter: f, files: g}}
  - {name: e, points: 1, files: {require: a, require_any: b, forbid: c, allow: d, compile: true}}
  - {name: f, points: 1, checkstyle: {config: f, files: g, jar: f}}
  - {name: g, points: 1, junit: {tests: f, against: f, jars: f, weights: {a: 1}, timeout: 1s}}
  - {name: h, points: 1, command: {run: a, prints: b, trust_exit: true, data: f}}
  - {name: i, points: 1, quiz: quiz.yaml}
  - {name: j, points: 1, manual: m}
";

const CONSOLE: &str = "{name: a, game: quarto, checks: [{name: a, points: 1, fuzz: true}],
  submission: {console: {build: a, run: b, dialect: dialect.yaml, data: f}}}";

const NO_GAME: &str = "{name: a, submission: {program: {build: a}}, limits: {step: 2s},
  checks: [{name: a, points: 1, command: {run: a, input: b, output: c, status: 1}}]}";

const GAME: &str = "
name: g
about: a
reference: {program: {dir: f, build: a, run: b, data: f}, timeout: 1s}
move: put
state: {a: {grid: [x]}, b: {optional: int}, c: {unordered: [x, y]}}
operations:
  new: {args: {deck: {shuffled: 1..2}}, default: {deck: [1, 2]}}
  put: {about: a, args: {at: 1..9}, returns: {list: bool}, errors: full, any_error: true}
";

const DIALECT: &str = "{game: quarto, build: a, run: b, setup: a, players: [a, b], turn: (a), win: a,
  draw: a, error: a, retry: a, after_error: a, row: a, cell: a, empty: a, unused: {list: a, item: a},
  base: 0, keys: true, settle: 1ms, silence: 1ms, prompt: a}";

const SCENARIOS: &str = "
game: connect4
needs: a
setup: [{do: new 6 7}]
scenarios:
  - {name: a, points: 2, tags: t, hint: h, repeat: 2, varies: rows, judged: true, visibility: hidden,
     void: why, overrides_reference: why, steps: [{do: get_rows, input: a, returns: 6, prints: {contains: a}}]}
  - {name: b, needs: a, steps: [{do: get_cols, one_of: [{error: illegal_state}, {expect: {rows: 6}}]}]}
";

/// Each file that differs from this one in one place, by a value, a missing key or a strange key.
fn changed(file: &Value) -> Vec<Value> {
    let mut all = vec![json!(null), json!("f"), json!(0), json!(7), json!(200_000), json!(true)];
    all.extend([json!([]), json!(["f"]), json!({}), json!({"strange": 1})]);
    let with = |change: &dyn Fn(&mut Value)| {
        let mut file = file.clone();
        change(&mut file);
        file
    };
    for (key, value) in file.as_object().into_iter().flatten() {
        all.push(with(&|file| drop(file.as_object_mut().unwrap().remove(key))));
        all.extend(changed(value).iter().map(|new| with(&|file| file[key] = new.clone())));
    }
    for (at, item) in file.as_array().into_iter().flatten().enumerate() {
        all.extend(changed(item).iter().map(|new| with(&|file| file[at] = new.clone())));
    }
    all.extend(file.is_object().then(|| with(&|file| file["strange"] = json!(1))));
    all
}

/// Gives a function that says whether the reader, and then the schema, accept a file.
fn judges(schema: &Value, load: fn(&Path, &mut Problems)) -> impl Fn(&Value) -> [bool; 2] + use<> {
    let (validator, folder) =
        (jsonschema::validator_for(schema).unwrap(), tempfile::tempdir().unwrap());
    fs::create_dir(folder.path().join("f")).unwrap();
    fs::write(folder.path().join("quiz.yaml"), "questions: {q1: a}").unwrap();
    fs::write(folder.path().join("dialect.yaml"), "cell: a").unwrap();
    move |file| {
        let (path, mut problems) = (folder.path().join("file.yaml"), Problems::default());
        // YAML's `null` is a text to referee, so an empty value stands for it.
        fs::write(&path, serde_yaml::to_string(file).unwrap().replace(" null\n", "\n")).unwrap();
        load(&path, &mut problems);
        [!problems.has_error(), validator.is_valid(file)]
    }
}

fn load_assignment(path: &Path, problems: &mut Problems) {
    Assignment::load(path, &mut Games::default(), problems);
}

fn assert_agreement(example: &str, schema: &Value, load: fn(&Path, &mut Problems)) {
    let (example, judge) = (serde_yaml::from_str(example).unwrap(), judges(schema, load));
    assert_eq!(judge(&example), [true, true]);
    let (mut refused, mut flagged) = (0, Vec::new());
    for file in changed(&example) {
        match judge(&file) {
            [true, false] => flagged.push(file.to_string()),
            [false, false] => refused += 1,
            _ => {}
        }
    }
    assert_eq!(flagged, [""; 0], "the reader takes these, and the schema does not");
    assert!(refused > 50, "{refused}");
}

#[test]
fn an_editor_flags_nothing_in_an_assignment_that_referee_takes() {
    assert_agreement(JAVA, &super::schema(), load_assignment);
    assert_agreement(CONSOLE, &super::schema(), load_assignment);
    assert_agreement(NO_GAME, &super::schema(), load_assignment);
}

#[test]
fn an_editor_flags_nothing_in_a_game_file_a_dialect_or_scenarios_that_referee_takes() {
    assert_agreement(GAME, &game_file::schema(), |path, problems| {
        drop(Games::default().file(path, problems));
    });
    assert_agreement(DIALECT, &dialect::schema(), |path, problems| {
        let quarto = crate::games::named("quarto").ok();
        Dialect::load(path, quarto.as_ref(), &mut Games::default(), problems);
    });
    assert_agreement(SCENARIOS, &spec::schema::scenario_file(), |path, problems| {
        Suite::load(&[path.into()], &mut Games::default(), problems);
    });
}

#[test]
fn the_schema_and_the_reader_agree_on_values_and_on_what_is_required() {
    let judge = judges(&super::schema(), load_assignment);
    let good = "{name: a, game: connect4, submission: {program: {run: x}}, limits: {step: 2s}, \
        checks: [{name: b, points: 1, manual: c}], deadline: {due: '2027-02-12T23:55[UTC]', late: [{keep: 0%}]}}";
    for (old, new, is_valid) in [
        ("", "", true),
        ("points: 1", "points: '1'", true),
        ("{program: {run: x}}", "{}", false),
        ("{program: {run: x}}", "{program: {run: x}, java: {class: A}}", false),
        ("{program: {run: x}}", "{java: {class: A, release: 8}}", true),
        ("{program: {run: x}}", "{java: {class: A, release: 7}}", false),
        ("{run: x}", "{build: x}", false),
        ("submission: {program: {run: x}}, ", "", false),
        ("game: connect4, submission: {program: {run: x}}, ", "", true),
        (", manual: c", "", false),
        ("points: 1, ", "", false),
        ("2s", "2", false),
        ("2s", "true", false),
        ("step: 2s", "processes: 100001", false),
        ("[UTC]", ":00Z", false),
        ("{keep: 0%}", "{days: 1}", false),
    ] {
        let file = good.replacen(old, new, 1);
        assert_eq!(judge(&serde_yaml::from_str(&file).unwrap()), [is_valid; 2], "{file}");
    }
}
