//! Runs the examples of the manual, and follows its links.

use std::fs;
use std::path::Path;

use crate::workshop::{Run, Workshop, repository};

/// The path and the text of every page.
fn pages() -> Vec<(String, String)> {
    let docs = fs::read_dir(repository("docs")).unwrap();
    let docs = docs.map(|entry| format!("docs/{}", entry.unwrap().file_name().display()));
    let mut paths: Vec<String> = docs.filter(|path| path.ends_with(".md")).collect();
    paths.sort();
    paths.extend(["README.md", "DEVELOPERS.md"].map(String::from));
    let with_text = |path: String| {
        let text = fs::read_to_string(repository(&path)).unwrap();
        (path, text)
    };
    paths.into_iter().map(with_text).collect()
}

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

/// Types each table whose first column is `id` into the sheet that the line above it names. A row
/// that the sheet lacks is added, as is one that has been typed into before.
fn type_tables(shop: &Workshop, prose: &str) {
    for (at, _) in prose.match_indices("`:\n\n| id |") {
        let sheet = prose[..at].rsplit('`').next().unwrap();
        let lines = prose[at..].lines().skip(2).take_while(|line| line.starts_with('|'));
        let rows = Vec::from_iter(lines.map(|line| Vec::from_iter(line.split('|').map(str::trim))));
        for row in &rows[2..] {
            let typed = || rows[0].iter().zip(row).filter(|(_, text)| !text.is_empty());
            let mut table = shop.table(sheet, b',');
            let column = |name: &str| table[0].iter().position(|header| header == name).unwrap();
            let mut new = vec![String::new(); table[0].len()];
            for (name, text) in typed() {
                new[column(name)] = text.to_string();
            }
            let (about, decided) =
                (["id", "check", "item"].map(column), column("points")..column("work"));
            let is_its = |it: &Vec<String>| {
                about.iter().all(|&at| it[at] == new[at]) && it[decided.clone()].concat().is_empty()
            };
            match table.iter().position(is_its) {
                Some(at) => table[at][decided.clone()].clone_from_slice(&new[decided]),
                None => table.push(new),
            }
            shop.write_table(sheet, table);
        }
    }
}

#[test]
fn every_example_prints_what_the_manual_says() {
    let mut pages = pages();
    pages.retain(|(_, text)| text.contains("\n```console\n$ "));
    assert!(pages.len() >= 8, "only {} pages have an example", pages.len());
    for (page, text) in pages {
        let shop = Workshop::new();
        for folder in ["specs", "fixtures"] {
            std::os::unix::fs::symlink(repository(folder), shop.path(folder)).unwrap();
        }
        for (at, block) in text.split("\n```").enumerate() {
            if at % 2 == 0 {
                type_tables(&shop, block);
                continue;
            }
            let (language, body) = block.split_once('\n').unwrap();
            let name = body.strip_prefix("# ").and_then(|rest| rest.lines().next());
            match (language, name) {
                ("console", _) => run_session(&shop, &page, body),
                ("yaml" | "python", Some(name)) => _ = shop.write(name, format!("{body}\n")),
                _ => {}
            }
        }
    }
}

/// A page without its blocks of code.
fn prose(text: &str) -> String {
    text.split("\n```").step_by(2).collect()
}

/// The anchors that GitHub gives to the headings of a page.
fn anchors(text: &str) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|&c| c.is_alphanumeric() || c == '-' || c == '_').collect()
    };
    prose(text).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

/// The links of a page that lead to no file, or to no heading in it. Web links are not followed.
fn broken_links(page: &Path) -> Vec<String> {
    let is_broken = |link: &&str| {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let target = if file.is_empty() { page.into() } else { page.with_file_name(file) };
        match anchor {
            "" => !target.exists(),
            _ => !fs::read_to_string(target).is_ok_and(|it| anchors(&it).contains(&anchor.into())),
        }
    };
    let text = prose(&fs::read_to_string(page).unwrap());
    let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
    links.filter(|link| !link.contains("://")).filter(is_broken).map(String::from).collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for (page, _) in pages() {
        assert_eq!(broken_links(repository(&page).as_ref()), [""; 0], "in {page}");
    }
}

#[test]
fn the_contents_list_every_page() {
    let contents = fs::read_to_string(repository("docs/README.md")).unwrap();
    for (page, _) in pages() {
        let name = page.strip_prefix("docs/").filter(|name| *name != "README.md");
        assert!(name.is_none_or(|name| contents.contains(&format!("]({name})"))), "{page}");
    }
}

#[test]
fn a_link_to_a_missing_file_or_heading_is_found() {
    let shop = Workshop::new();
    shop.write("b.md", "# B\n\n## The `java` key\n\n```yaml\n# comment\n```\n");
    shop.write("a.md", "# A\n[](#a) [](b.md#the-java-key) [](c.md) [](#b) [](b.md#comment)");
    assert_eq!(broken_links(&shop.path("a.md")), ["c.md", "#b", "b.md#comment"]);
}
