//! `--save` adds to a scenario file.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::workshop::{Run, Workshop, assert_has};

const MINE: &str = "{name: mine, steps: [{do: get_rows, returns: 6}]}";

/// A program whose only fault is this many columns. Even one game shows it.
fn with_columns(shop: &Workshop, columns: u32) -> String {
    let reply = format!("print(json.dumps({{'id': request['id'], 'ok': {columns}}}), flush=True)");
    format!("-- {}", shop.on_request(&format!("if op == 'get_cols':\n    {reply}\n    continue")))
}

fn save(shop: &Workshop, subject: &str) -> Run {
    shop.referee(&format!("fuzz connect4 --games 4 --save spec.yaml {subject}"))
}

#[test]
fn all_that_is_in_a_file_stays_byte_for_byte() {
    let shop = Workshop::new();
    let wrong = with_columns(&shop, 99);
    // The new scenario belongs between the two parts.
    for (before, after) in [
        (format!("# é\ngame: connect4\nscenarios:\n- {MINE}  # why\n# end"), ""),
        (format!("\u{feff}game: connect4\r\nscenarios:\r\n      - {MINE}"), "\r\n"),
        (format!("scenarios:\n  - {MINE}"), "\n\n# the game\ngame: connect4\n"),
        (format!("---\ngame: connect4\nscenarios:\n  - {MINE}"), "\n...\n"),
        (
            format!(
                "game: connect4\nsetup: [{{do: new 7 9}}]\nscenarios: [{}",
                MINE.replace('6', "7")
            ),
            ",]  # all\n",
        ),
        ("game: connect4\nscenarios: [".into(), "]"),
        ("game: connect4\nscenarios:  # none yet".into(), "\n"),
        ("# only a comment".into(), ""),
    ] {
        shop.write("spec.yaml", format!("{before}{after}"));
        assert_has(&save(&shop, &wrong).exits(1).stderr, "added 1 scenario to spec.yaml");
        let saved = shop.read("spec.yaml");
        assert!(saved.starts_with(&before) && saved.ends_with(after), "{saved}");
        assert!(
            !after.contains('\r') || saved.matches('\n').count() == saved.matches("\r\n").count()
        );
        let verdicts = shop.replay(&wrong).exits(1).verdicts();
        assert_eq!(
            verdicts,
            ["pass", "mismatch"][usize::from(!before.contains("mine"))..],
            "{saved}"
        );
        shop.replay("").exits(0);
    }
}

#[test]
fn no_steps_are_added_twice_and_no_name_is_used_twice() {
    let shop = Workshop::new();
    let wrong = with_columns(&shop, 99);
    save(&shop, &wrong).exits(1);
    let name = shop.replay("").scenarios()[0]["name"].as_str().unwrap().to_owned();

    let renamed = shop.read("spec.yaml").replace(&name, "my own name");
    let again = save(shop.write("spec.yaml", &renamed), &wrong).exits(1);
    assert_has(&again.stderr, "spec.yaml already has all that was found");
    assert_eq!(shop.read("spec.yaml"), renamed);

    shop.write(
        "spec.yaml",
        format!("game: connect4\nscenarios:\n- {}\n", MINE.replace("mine", &name)),
    );
    save(&shop, &wrong).exits(1);
    assert_eq!(shop.replay(&wrong).not_passed(), [format!("{name} (2)")]);
}

#[test]
fn a_file_that_cannot_be_added_to_is_refused_before_any_game() {
    let shop = Workshop::new();
    for (text, why) in [
        ("game: quarto\nscenarios: [{name: a, steps: [{do: new}]}]", "scenarios of another game"),
        (
            "game: connect4\nscenarios: [{name: a, steps: [{do: get_rws}]}]",
            "did you mean `get_rows`",
        ),
        ("game: connect4\nscenarios: [", "not valid YAML"),
        ("name: Test\ngame: connect4\nchecks: []", "is not a scenario file"),
        ("kept", "no scenario can be added to spec.yaml"),
    ] {
        assert_has(&save(shop.write("spec.yaml", text), "-- touch started").exits(2).stderr, why);
        assert_eq!(shop.read("spec.yaml"), text);
    }
    fs::set_permissions(
        shop.spec(&format!("- {MINE}")).path("spec.yaml"),
        fs::Permissions::from_mode(0o440),
    )
    .unwrap();
    assert_has(&save(&shop, "-- touch started").exits(2).stderr, "it is read-only");
    assert!(!shop.path("started").exists());
}
