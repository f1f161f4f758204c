//! What the Java host makes of each kind of name, argument and result, as its own replies show.

use std::fs;

use serde_json::{Value, json};

use crate::workshop::{Run, Workshop, quoted, repository};

#[test]
fn the_host_converts_arguments_and_describes_results() {
    let shop = Workshop::new();
    let [host, shapes] = ["src/languages/java/host/referee", "fixtures/java-host/shapes"]
        .map(|folder| quoted(&repository(folder)));
    let javac = "javac -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -d classes";
    shop.shell(&format!("{javac} {host}/*.java {shapes}/*.java")).exits(0);

    let calls = fs::read_to_string(repository("fixtures/java-host/calls.txt")).unwrap();
    let calls = calls.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let calls: Vec<(&str, &str)> = calls.map(|line| line.split_once(" => ").unwrap()).collect();
    let request = |(call, _): &(&str, &str)| {
        let (op, args) = call.split_once(' ').unwrap();
        let mut args: Value = serde_json::from_str(args).unwrap();
        if op == "@hello" {
            args[0]["student"] = "classes".into();
            args[0]["supplied"] = json!([]);
            args[0]["errors"] = json!([]);
        }
        format!("{}\n", json!({"id": 1, "op": op, "args": args}))
    };
    let requests: String = calls.iter().map(request).collect();
    let mut java = shop.command("java");
    let run = Run::fed(java.args(["-cp", "classes", "referee.Host"]), &requests).exits(0);

    let replies = run.stdout.lines().filter(|line| !line.starts_with("{\"@at\":"));
    assert_eq!(replies.clone().count(), calls.len(), "{run:?}");
    for ((call, expected), reply) in calls.iter().zip(replies) {
        let [expected, reply] = [expected, reply].map(|it| it.parse::<Value>().unwrap());
        for key in expected.as_object().unwrap().keys().map(String::as_str).chain(["changed"]) {
            assert_eq!(reply.get(key), expected.get(key), "{call} gave {reply}");
        }
    }
}
