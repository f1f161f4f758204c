//! Every report format, read back by another reader where there is one.

use insta::assert_snapshot;
use serde_json::json;

use crate::workshop::{REFEREE, Run, THREE, Workshop, assert_has};

const NAME: &str = "a <b> & \"c\" ]]> # TODO \\ | 100%, x:\n::error::d\r\u{1b}[2J\u{0}\u{ffff}é";

/// A pass, a failure and a skip, with names and output that could break a format.
fn hostile(shop: &Workshop, flags: &str) -> Run {
    let name = json!(NAME).to_string().replace('\u{ffff}', "\\uffff");
    shop.spec(&format!(
        "
- {{name: 'fine # SKIP', steps: [{{do: get_cols}}]}}
- {{name: {name}, hint: {name}, steps: [{{do: get_rows, returns: 6}}]}}
- {{name: after, needs: [{name}], steps: [{{do: get_cols}}]}}"
    ));
    let program = shop.on_request(
        r#"if op == "get_rows":
    text = "\nok 9\nBail out!\n  ...\n::error::forged\r::stop-commands::x\n```\n]]></a>\x1b[31m\x00\uffff"
    os.write(2, text.encode() + b"\xff\xc3\n")
    print(json.dumps({"id": request["id"], "error": text, "message": text, "trace": text}), flush=True)
    continue"#,
    );
    let args = shlex::split(&format!("run spec.yaml {flags} -- {program}")).unwrap();
    Run::of(shop.command(REFEREE).args(args).env("GITHUB_STEP_SUMMARY", "summary.md")).exits(1)
}

fn is_plain(text: &str) -> bool {
    !text.contains(|c: char| c.is_control() && c != '\n')
}

#[test]
fn a_wrong_grid_is_shown_beside_the_right_one_with_the_first_wrong_step() {
    let shop = Workshop::new();
    shop.spec(
        "  - name: tokens stack
    hint: look at the column's height
    steps:
      - moves: 2 3 3
      - moves: 4
        expect:
          grid: [......., ......., ......., ......., ...R..., ..RBB..]",
    );
    let program = shop.planted(&[(
        "row = free_rows[-1]",
        "row = self.rows - 1\n        print('dropping in', col)",
    )]);
    let run = shop.referee(&format!("run spec.yaml -- {program}")).exits(1);
    assert_eq!(run.stderr, "");
    assert_snapshot!(run.stdout.replace(&program, "PROGRAM"));
}

#[test]
fn colour_comes_only_when_asked_for_and_changes_no_text() {
    let shop = Workshop::new();
    shop.spec("- {name: a, steps: [{moves: 0, returns: true}]}");
    let with = |names: &[&str]| {
        let set = names.iter().map(|name| (name, "1"));
        Run::of(shop.command(REFEREE).args(["run", "spec.yaml"]).envs(set)).exits(1).stdout
    };
    let (plain, coloured) = (with(&[]), with(&["CLICOLOR_FORCE"]));
    assert!(is_plain(&plain) && !is_plain(&coloured));
    assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), plain);
    assert_eq!(with(&["CLICOLOR_FORCE", "NO_COLOR"]), plain);
}

#[test]
fn nothing_from_a_program_or_a_spec_steers_the_terminal() {
    let report = hostile(&Workshop::new(), "").stdout;
    assert!(is_plain(&report), "{report:?}");
    assert!(report.ends_with("\n1 passed, 1 failed, 1 skipped\n"));
}

#[test]
fn json_keeps_names_as_typed() {
    let run = hostile(&Workshop::new(), "--format json");
    assert_eq!(run.json()["schema"], 1);
    assert_eq!(run.json()["summary"], json!({"passed": 1, "failed": 1, "skipped": 1}));
    assert_eq!(run.verdicts(), ["pass", "mismatch", "skipped"]);
    assert_eq!(run.scenarios()[1]["name"], NAME);
    assert_eq!(run.scenarios()[1]["file"], "spec.yaml");
}

#[test]
fn junit_is_well_formed_and_has_each_outcome() {
    let xml = hostile(&Workshop::new(), "--format junit").stdout;
    let document = roxmltree::Document::parse(&xml).unwrap();
    let suite = document.root_element().first_element_child().unwrap();
    let counts = ["tests", "failures", "errors"].map(|name| suite.attribute(name).unwrap());
    assert_eq!(counts, ["3", "1", "0"]);
    let cases: Vec<_> = suite.children().filter(|node| node.has_tag_name("testcase")).collect();
    let marks: Vec<_> = cases.iter().map(|case| case.first_element_child()).collect();
    let tags: Vec<_> = marks.iter().map(|mark| Some((*mark)?.tag_name().name())).collect();
    assert_eq!(tags, [None, Some("failure"), Some("skipped")]);
    assert!(cases[1].attribute("name").unwrap().starts_with("a <b> & \"c\" ]]>"));
    assert_has(marks[1].unwrap().text().unwrap(), "get_rows: expected 6");
}

#[test]
fn prove_reads_the_tap_and_is_not_fooled() {
    let shop = Workshop::new();
    hostile(&shop, "--report tap=out.tap");
    let said = Run::of(shop.command("prove").args(["--exec", "cat", "out.tap"])).exits(1).stdout;
    for part in ["Tests: 3 Failed: 1", "Failed test:  2", "less 1 skipped subtest"] {
        assert_has(&said, part);
    }
    assert!(!said.contains("Parse errors"), "{said}");

    shop.spec(THREE).referee("run spec.yaml --report tap=out.tap").exits(0);
    Run::of(shop.command("prove").args(["--exec", "cat", "out.tap"])).exits(0);
}

#[test]
fn github_gets_one_command_a_failure_and_a_fenced_summary() {
    let shop = Workshop::new();
    shop.write("summary.md", "earlier\n");
    let log = hostile(&shop, "--format github").stdout;
    let [error, warning, total] = log.lines().collect::<Vec<_>>()[..] else { panic!("{log}") };
    assert!(is_plain(&log));
    let (properties, _) = error.strip_prefix("::error ").unwrap().split_once("::").unwrap();
    assert!(properties.starts_with("file=spec.yaml,line=6,title=a <b>"), "{properties}");
    assert_has(properties, "100%25%2C x%3A");
    assert!(warning.starts_with("::warning file=spec.yaml,line=7,title=after::skipped"));
    assert_eq!(total, "1 passed, 1 failed, 1 skipped");

    let summary = shop.read("summary.md");
    assert!(summary.starts_with("earlier\n### referee: 1 passed"));
    let (heading, fenced) = summary.split_once("\n````text\n").unwrap();
    assert!(!heading.contains('<'), "{heading}");
    assert_eq!(fenced.find("````"), Some(fenced.len() - "````\n".len()));
}

#[test]
fn github_annotates_spec_errors_and_hides_its_files_from_the_program() {
    let shop = Workshop::new();
    shop.spec("- {name: a, steps: [{do: get_row}]}");
    let log = shop.referee("run spec.yaml --format github").exits(2).stdout;
    assert_has(&log, "::error file=spec.yaml,line=4,col=26::unknown operation `get_row`%0A");

    let program = shop.spec(THREE).on_request("assert 'GITHUB_ENV' not in os.environ");
    let args = shlex::split(&format!("run spec.yaml -- {program}")).unwrap();
    Run::of(shop.command(REFEREE).args(args).env("GITHUB_ENV", "env")).exits(0);
}

#[test]
fn report_files_are_written_together_and_never_left_stale() {
    let shop = Workshop::new();
    let flags = "--report json=out/a.json --report junit=out/b.xml";
    let run = shop.spec(THREE).replay(flags).exits(0);
    assert_eq!(shop.read("out/a.json"), run.stdout);
    assert_has(&shop.read("out/b.xml"), "name=\"third\"");
    shop.spec("- broken").replay(flags).exits(2);
    assert_eq!(shop.read("out/a.json"), "");
}

#[test]
fn a_report_never_replaces_a_scenario_file() {
    let shop = Workshop::new();
    let before = shop.spec(THREE).read("spec.yaml");
    for paths in ["spec.yaml", "."] {
        let run = shop.referee(&format!("run {paths} --report json=./spec.yaml")).exits(2);
        assert_has(&run.stderr, "spec.yaml");
        assert_eq!(shop.read("spec.yaml"), before);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_a_failure_of_the_machine() {
    let shop = Workshop::new();
    let run = shop.spec(THREE).replay("--report json=/dev/full").exits(3);
    assert_has(&run.stderr, "cannot write /dev/full");
    Run::of(shop.command("sh").args(["-c", "referee run spec.yaml > /dev/full"])).exits(3);
}
