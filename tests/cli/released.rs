//! What format version 1 wrote and accepted still opens, and means the same. These tests stay.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::workshop::{Run, Workshop, assert_has, repository};

/// Student 2 has one size wrong and an extension. Student 3 was late, and has been reviewed.
const MARKS: &str = "1=10, 2=5, 3=7, 4= missing";

/// A copy of the stored course, whose output folders remember the sheets of this copy.
fn stored() -> Workshop {
    let shop = Workshop::new();
    let unpack = r#"cp -R "$0"/. . && tar -xzf folders.tar.gz && ln -s "$0/.." fixtures"#;
    Run::of(shop.command("sh").args(["-c", unpack, &repository("fixtures/released")])).exits(0);
    for folder in ["marks", "shard1", "shard2", "shard3"] {
        let here = shop.path("").display().to_string();
        shop.edit(&format!("{folder}/.referee/sources.json"), "/srv/course/", &here);
    }
    std::fs::rename(shop.path("marks"), shop.path("out")).unwrap();
    shop
}

#[test]
fn an_assignment_with_a_game_file_and_an_adapter_gives_the_same_mark() {
    let shop = stored();
    shop.referee("run java/rules.yaml --java java/solution").exits(0);
    let flags = "--staff --format json --mark Design=5 --submitted-at 2026-03-01T20:00:00-05:00";
    let mark = shop.referee(&format!("check java java-work {flags}")).exits(1).json();
    let checks = mark["checks"].as_array().unwrap();
    let column = |key: &str| checks.iter().map(|check| check[key].clone()).collect::<Value>();
    // Three of four scenario weights, one of four quiz weights, no README, and a Scanner.
    assert_eq!(column("earned"), json!([30, 0, 1, 5, 0, 0, 0]));
    assert_eq!(column("deducted"), json!([0, 0, 0, 0, 2, 6, 0]));
    // Two hours late keeps half of 28.
    assert_eq!((&mark["score"], &mark["status"]), (&json!(14), &json!("graded")));
}

#[test]
fn a_copy_of_the_python_starter_still_marks_work() {
    let shop = stored();
    let score = |work: &str| {
        let mark = shop.referee(&format!("check python-starter {work} --format json")).json();
        (mark["score"].clone(), mark["status"].clone())
    };
    assert_eq!(score("python-starter/solution"), (json!(100), json!("graded")));
    assert_eq!(score("python-starter/starter"), (json!(0), json!("graded")));
}

#[test]
fn an_output_folder_still_remembers_its_sheets_and_flags() {
    let shop = stored();
    let upload = shop.read("out/upload.csv");
    let run = shop.referee("grade sizes class.zip --out out").exits(0);
    assert_has(&run.stderr, "adjustments.csv");
    assert_eq!(shop.marks(), MARKS);
    assert_eq!(shop.read("out/upload.csv"), upload);
    assert!(!shop.path("out/moved.csv").exists());
}

#[test]
fn an_output_folder_still_knows_the_marks_that_were_given() {
    let shop = stored();
    shop.edit("sizes/sizes.yaml", "seven columns,", "seven columns, points: 3,");
    shop.referee("grade sizes class.zip --out out --student 2 --no-lower").exits(0);
    assert_eq!(shop.marks(), MARKS);
    shop.referee("grade sizes class.zip --out out").exits(0);
    let moved = shop.table("out/moved.csv", b',');
    assert_eq!(
        Vec::from_iter(moved[1..].iter().map(|row| &row[..4])),
        [["2", "Student Two", "5", "3"]]
    );
}

#[test]
fn shards_still_merge() {
    let shop = stored();
    shop.referee("merge shard1 shard2 shard3 --out all").exits(0);
    for file in ["grades.csv", "upload.csv", "students/2/result.json"] {
        assert_eq!(shop.read(&format!("all/{file}")), shop.read(&format!("out/{file}")));
    }
}

/// Adds `PATH TYPE` for the value and for all that is in it.
fn add_keys(path: &str, value: &Value, keys: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Null => return,
        Value::Bool(_) => "bool",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    };
    keys.insert(format!("{path} {kind}"));
    for item in value.as_array().into_iter().flatten() {
        add_keys(&format!("{path}[]"), item, keys);
    }
    for (key, inner) in value.as_object().into_iter().flatten() {
        add_keys(&format!("{path}.{key}"), inner, keys);
    }
}

#[test]
fn every_json_result_keeps_its_keys_and_their_types() {
    let shop = stored();
    let recorded = shop.read("keys.txt");
    assert_eq!(recorded.matches("$ ").count(), 7);
    for result in recorded.split("$ ").skip(1) {
        let (command, expected) = result.split_once('\n').unwrap();
        let mut keys = BTreeSet::new();
        add_keys("", &shop.referee(command).json(), &mut keys);
        let lost: Vec<&str> = expected.lines().filter(|key| !keys.contains(*key)).collect();
        assert!(lost.is_empty(), "`{command}` has lost {lost:?}");
    }
    let autolab = shop.referee("check java java-work --format autolab").stdout;
    assert_eq!(autolab.lines().last(), Some(r#"{"scores":{"Tally":23}}"#));
}
