//! Runs the examples of the manual, and follows its links.

use std::fs;
use std::path::Path;

use crate::workshop::{Run, Workshop, repository};

/// The pages whose `console` blocks are run, each in a folder of its own.
const PAGES: &[&str] = &[
    "README.md",
    "docs/class.md",
    "docs/console.md",
    "docs/own-game.md",
    "docs/protocol.md",
    "docs/reports.md",
    "docs/scenarios.md",
];

/// A line `...` stands for any lines.
fn fits(expected: &[&str], actual: &[&str]) -> bool {
    match expected {
        [] => actual.is_empty(),
        ["...", rest @ ..] => (0..=actual.len()).any(|skipped| fits(rest, &actual[skipped..])),
        [line, rest @ ..] => actual.first() == Some(line) && fits(rest, &actual[1..]),
    }
}

fn run_session(shop: &Workshop, page: &str, session: &str) {
    for example in format!("\n{session}").split("\n$ ").skip(1) {
        let lines: Vec<&str> = example.trim_end().lines().collect();
        let mut shell = shop.command("sh");
        shell.args(["-c", &format!("exec 2>&1; {}", lines[0])]).env("PYTHONDONTWRITEBYTECODE", "1");
        let printed = Run::of(&mut shell).stdout;
        let actual: Vec<&str> = printed.trim_end().lines().collect();
        assert!(fits(&lines[1..], &actual), "{page} says:\n$ {example}\nbut it prints:\n{printed}");
    }
}

#[test]
fn every_example_prints_what_the_manual_says() {
    for page in PAGES {
        let shop = Workshop::new();
        for folder in ["specs", "fixtures"] {
            std::os::unix::fs::symlink(repository(folder), shop.path(folder)).unwrap();
        }
        let text = fs::read_to_string(repository(page)).unwrap();
        assert!(text.contains("\n```console\n$ "), "{page} has no example");
        for block in text.split("\n```").skip(1).step_by(2) {
            let (language, body) = block.split_once('\n').unwrap();
            let name = body.strip_prefix("# ").and_then(|rest| rest.lines().next());
            match (language, name) {
                ("console", _) => run_session(&shop, page, body),
                ("yaml", Some(name)) => _ = shop.write(name, format!("{body}\n")),
                _ => {}
            }
        }
    }
}

#[test]
fn every_link_of_these_pages_leads_to_a_file() {
    for page in PAGES.iter().chain(&["DEVELOPERS.md"]).map(|page| repository(page)) {
        for rest in fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let target = rest.split([')', '#']).next().unwrap();
            let exists = Path::new(&page).parent().unwrap().join(target).exists();
            assert!(exists || target.contains("://"), "{page} links to {target}");
        }
    }
}
