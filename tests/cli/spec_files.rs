//! Scenario files as people save them, and how they are found.

use crate::workshop::{Workshop, assert_has};

/// One scenario passes and one fails, so a misread shows either way.
const SPEC: &str = "\
game: connect4
setup:
  - do: set_player_tokens RED BLUE
scenarios:
  - name: Zoë’s 四 in a row 🎉
    steps:
      - moves: 0 1
        expect:
          grid: |
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            . . . . . . .
            R B . . . . .
  - name: wrong
    hint: count again
    steps:
      - do: get_rows
        returns: 5
";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_way_of_saving_gives_the_same_results() {
    let results = |bytes: &[u8]| {
        let run = Workshop::new().write("spec.yaml", bytes).replay("").exits(1);
        assert_eq!(run.verdicts(), ["pass", "mismatch"]);
        (run.stdout, run.stderr)
    };
    let clean = results(SPEC.as_bytes());
    assert_has(&clean.0, "Zoë’s 四 in a row 🎉");
    let windows = format!("\u{feff}{}", SPEC.replace('\n', "\r\n"));
    for (way, bytes) in [
        ("mark and CRLF", windows.clone().into_bytes()),
        ("CR", SPEC.replace('\n', "\r").into()),
        ("trailing blanks", SPEC.replace('\n', " \t \n").into()),
        ("no last line break", SPEC.trim_end().into()),
        ("end marker", format!("{SPEC}...\n\n").into()),
        ("UTF-16LE", utf16(&windows, u16::to_le_bytes)),
        ("UTF-16BE", utf16(&windows, u16::to_be_bytes)),
        ("UTF-16 with no mark", utf16(SPEC, u16::to_le_bytes)),
    ] {
        assert_eq!(results(&bytes), clean, "{way}");
    }
}

#[test]
fn what_cannot_be_read_for_certain_is_refused_with_its_cause() {
    let cut_short = [utf16(SPEC, u16::to_le_bytes), vec![b'x']].concat();
    for (bytes, cause) in [
        (b"game: connect4\nscenarios:\n- name: Zo\xeb\n".to_vec(), "save it as UTF-8"),
        (SPEC.replace("game: ", "game:\u{a0}").into(), "line 1 has a no-break space"),
        (cut_short, "neither UTF-8 nor UTF-16"),
        (
            SPEC.replace("    hint", "\u{a0}\u{a0}\u{a0}\u{a0}hint").into(),
            "line 17 has a no-break space",
        ),
    ] {
        assert_has(&Workshop::new().write("spec.yaml", bytes).replay("").exits(2).stderr, cause);
    }
}

#[test]
fn a_folder_gives_its_scenario_files_by_name_and_once_each() {
    let shop = Workshop::new();
    for name in ["b.yml", "a é.yaml", "sub folder/c.YAML", ".hidden.yaml", "__MACOSX/b.yml"] {
        shop.write(&format!("my hw/{name}"), SPEC);
    }
    shop.write("my hw/notes.txt", "[").write("my hw/assignment.yaml", "game: x\nchecks: []");
    let run = shop.referee("run 'my hw' './my hw/b.yml' --filter row --format json").exits(0);
    let files: Vec<_> = run.scenarios().iter().map(|one| one["file"].clone()).collect();
    assert_eq!(files, ["my hw/a é.yaml", "my hw/b.yml", "my hw/sub folder/c.YAML"]);
    assert_eq!(run.stderr, "");
}

#[test]
fn other_yaml_in_a_folder_is_left_out_with_a_warning() {
    let shop = Workshop::new();
    shop.write("spec.yaml", SPEC).write("compose.yaml", "volumes: {}");
    let run = shop.referee("run . --filter row").exits(0);
    assert_has(&run.stderr, "compose.yaml has no `scenarios`");
}
