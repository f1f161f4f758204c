//! Exit codes, flags, and the commands besides `run`.

use serde_json::{Value, json};

use crate::workshop::{REFEREE, Run, THREE, Workshop, assert_has, repository};

#[test]
fn wrong_input_exits_with_2_and_says_why() {
    let shop = Workshop::new();
    shop.spec(THREE).write("empty/notes.txt", "").write("script", "exit 0");
    shop.referee("run spec.yaml").exits(0);
    for (args, cause) in [
        ("run", "<PATH>"),
        ("run nowhere", "cannot read nowhere"),
        ("run empty", "no scenario file in empty"),
        ("run spec.yaml --filter fourth", "no scenario matches the filter `fourth`"),
        ("run spec.yaml --", "no command after `--`"),
        ("run spec.yaml -- ./nowhere", "no such program"),
        ("run spec.yaml -- 'python3 game.py'", "separate words"),
        ("run spec.yaml -- ./script", "not executable"),
        ("run spec.yaml --timeout 2", "with its unit"),
        ("run spec.yaml --memory lots", "with its unit"),
        ("run spec.yaml --jobs 0", "--jobs"),
        ("run spec.yaml --report junti=a", "did you mean `junit`?"),
        ("run spec.yaml --report junit", "a format and a file"),
        ("run spec.yaml --report json=empty", "cannot write empty"),
        ("run spec.yaml --report json=a --report tap=a", "two reports"),
        ("serve conect4", "connect4"),
    ] {
        let run = shop.referee(args).exits(2);
        assert_has(&run.stderr, cause);
        assert_eq!(run.stdout, "", "{args}");
    }
}

#[test]
fn serve_answers_each_line_and_survives_a_bad_one() {
    let requests = r#"{"id":1,"op":"state"}
{"id":2,"op":"new","args":[6,7]}

{"id":3,"op":"drop_token","args":[0,3]}
not json
{"id":5,"op":"drop_token","args":["a"]}
{"id":6,"op":"get_row"}
{"id":7,"op":"get_phase"}"#;
    let shop = Workshop::new();
    let replies =
        Run::fed(shop.command(REFEREE).args(["serve", "connect4"]), requests).exits(0).stdout;
    let gist = |reply: Value| json!([reply["id"], reply.get("ok").unwrap_or(&reply["error"])]);
    let replies: Value = replies.lines().map(|line| gist(line.parse().unwrap())).collect();
    let bad = "bad_request";
    let expected = json!([
        [1, bad],
        [2, null],
        [3, "illegal_state"],
        [null, bad],
        [5, bad],
        [6, bad],
        [7, "NEW"]
    ]);
    assert_eq!(replies, expected);
}

#[test]
fn init_writes_a_suite_that_the_reference_and_serve_pass() {
    let shop = Workshop::new();
    assert_has(&shop.referee("init connect4 'my hw'").exits(0).stdout, "referee run 'my hw'");
    let bundled = std::fs::read_to_string(repository("specs/connect4/wins.yaml")).unwrap();
    assert_eq!(shop.read("my hw/wins.yaml"), bundled);
    let direct = shop.referee("run 'my hw'").exits(0).stdout;
    let (files, rest) = direct.split_once("the reference played, not your work").unwrap();
    let served = shop.referee("run 'my hw' -- referee serve connect4").exits(0).stdout;
    assert_eq!(served, format!("{files}{}", rest.split_once('\n').unwrap().1));
}

#[test]
fn init_suggests_a_folder_that_holds_an_assignment() {
    let shop = Workshop::new();
    assert_has(&shop.referee("init jackaroo j").stdout, "referee check j/milestone1 SUBMISSION");
    assert_has(&shop.referee("init quarto q").stdout, "referee check q SUBMISSION");
}

#[test]
fn init_overwrites_nothing() {
    let shop = Workshop::new();
    let run = shop.write("hw/wins.yaml", "mine").referee("init connect4 hw").exits(2);
    assert_has(&run.stderr, "hw/wins.yaml already exists");
    assert_eq!(shop.read("hw/wins.yaml"), "mine");
    assert_eq!(shop.path("hw").read_dir().unwrap().count(), 1);
}

#[test]
fn games_lists_and_describes() {
    let shop = Workshop::new();
    assert_has(&shop.referee("games").exits(0).stdout, "connect4 ");
    let described = shop.referee("games connect4").exits(0).stdout;
    for part in ["drop_token PLAYER COL", "last_drop_row: a whole number", "null_pointer"] {
        assert_has(&described, part);
    }
}

#[test]
fn help_points_to_the_manual_and_lists_only_what_each_command_takes() {
    let shop = Workshop::new();
    let help = |command: &str| shop.referee(&format!("{command} --help")).exits(0).stdout;
    let top = help("");
    let commands = top.split("Commands:").nth(1).unwrap().split("\n\n").next().unwrap().lines();
    let commands = commands.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    for command in commands.filter(|it| !matches!(*it, "" | "help")).chain(["pack student"]) {
        assert_has(&help(command), "`referee manual` lists the pages");
        assert_eq!(help(command).contains("prairielearn"), command == "check", "{command}");
    }
    assert!(help("dialect").contains("quarto") && !help("dialect").contains("jackaroo"));
    let pages =
        top.lines().filter_map(|line| line.strip_prefix("  referee manual ")?.split(' ').next());
    for page in pages {
        assert!(shop.referee(&format!("manual {page}")).exits(0).stdout.starts_with("# "));
    }
    assert_has(&shop.referee("manual studnets").exits(2).stderr, "did you mean `students`?");
}

#[test]
fn bash_completes_commands_and_flags() {
    let shop = Workshop::new();
    shop.write("completions", shop.referee("completions bash").exits(0).stdout);
    let script = r#". ./completions
        COMP_WORDS=(referee run --allow-s) COMP_CWORD=2
        _referee referee --allow-s run
        echo "${COMPREPLY[@]}""#;
    assert_eq!(Run::of(shop.command("bash").args(["-c", script])).stdout, "--allow-skips\n");
    for shell in ["zsh", "fish"] {
        assert_has(&shop.referee(&format!("completions {shell}")).exits(0).stdout, "allow-skips");
    }
}

fn schema() -> jsonschema::Validator {
    jsonschema::validator_for(&Workshop::new().referee("schema").exits(0).json()).unwrap()
}

#[test]
fn the_schema_takes_every_bundled_scenario_file() {
    let (schema, mut checked) = (schema(), 0);
    for entry in walkdir::WalkDir::new(repository("specs")) {
        let path = entry.unwrap().into_path();
        let text = std::fs::read_to_string(&path).unwrap_or_default();
        if path.extension().is_some_and(|end| end == "yaml") && text.contains("\nscenarios:") {
            let mut file: serde_yaml::Value = serde_yaml::from_str(&text).unwrap();
            file.apply_merge().unwrap();
            let file = serde_json::to_value(file).unwrap();
            let error = schema.validate(&file).err();
            let error = error.map(|error| format!("{}: {error}", error.instance_path()));
            assert_eq!(error, None, "{}", path.display());
            checked += 1;
        }
    }
    assert!(checked >= 7);
}

#[test]
fn the_schema_refuses_slips() {
    let schema = schema();
    let file = |step| json!({"game": "connect4", "scenarios": [{"name": "a", "steps": [step]}]});
    assert!(schema.is_valid(&file(json!({"do": "get_rows", "expect": {"phase": "NEW"}}))));
    for bad in [
        file(json!({"do": "get_row"})),
        file(json!({"do": ["get_row"]})),
        file(json!({"moves": 1, "return": true})),
        file(json!({"moves": 1, "error": "oops"})),
        file(json!({"expect": {"phase": "DONE"}})),
        file(json!({"one_of": [{"expect": {"fase": "NEW"}}]})),
        json!({"game": "chess", "scenarios": [{"name": "a", "steps": [{}]}]}),
        json!({"game": "connect4", "scenarios": [{"name": "a"}]}),
    ] {
        assert!(!schema.is_valid(&bad), "{bad}");
    }
}
