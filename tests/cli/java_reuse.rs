//! What stays warm between Java scenarios and submissions must never show in a result.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::Value;

use crate::java::{MAIN, solution, with_checks};
use crate::workshop::{REFEREE, Run, Workshop, quoted, repository};

const PLAY: &str = "- {name: Play, points: 9, scenarios: ../spec.yaml}";

/// The example with more members, whose `getRows` adds `stale` and whose `getCols` adds `count`.
fn with_members(members: &str, stale: &str, count: &str) -> String {
    solution(&[
        ("private int rows;", &format!("private int rows; {members}")),
        ("return rows;", &format!("return rows + ({stale});")),
        ("return cols;", &format!("return cols + ({count});")),
    ])
}

/// Plays eight scenarios, in none of which `stale` may be above 0. Gives how many copies of the
/// class served them.
fn copies_of_the_class(members: &str, stale: &str) -> u64 {
    let members = format!(
        "{members} static int note() {{
            var seen = System.getProperties();
            if (seen.put(ConnectFour.class, 1) == null) seen.merge(0, 1, (a, b) -> (int) a + 1);
            return 0;
        }}"
    );
    let source = with_members(
        &members,
        &format!("note() + {stale}"),
        "(int) System.getProperties().getOrDefault(0, 0)",
    );
    let rows =
        (0..8).map(|at| format!("- {{name: r{at}, steps: [{{do: get_rows, returns: 6}}]}}\n"));
    let last = "- {name: count, steps: [{do: get_cols, returns: 7}]}";
    let shop = Workshop::new();
    shop.write(MAIN, source).spec(&(rows.collect::<String>() + last));
    let run = shop.replay("--java work").exits(1);
    // The count is itself something that earlier scenarios leave behind.
    assert_eq!(run.not_passed(), ["`new` starts a fresh game"], "{stale}: {run:?}");
    run.message(9).rsplit(' ').next().unwrap().parse::<u64>().unwrap() - 7
}

#[test]
fn classes_serve_again_with_their_static_fields_put_back() {
    let members = "
        static int plain; static long set = 5; static Object made; static int[] swapped = {0};
        static final int[][] TABLE = {{0}, {0}};
        static final java.util.List<String> LOG = new java.util.ArrayList<>();
        static final java.util.List<int[]> FIXED = java.util.List.of(new int[1], new int[1]);
        static final java.util.regex.Pattern WORD = java.util.regex.Pattern.compile(\"a\");
        static final int SEATS = \"AB\".length();
        static final java.util.Random DICE = new java.util.Random();
        enum Side { LEFT(0); int uses; Side(int uses) { this.uses = uses; } }
        static class Late { static int uses; }
        static int stale() {
            int stale = plain++ + (int) (set++ - 5) + (made == null ? 0 : 1) + swapped[0];
            stale += TABLE[1][0]++ + LOG.size() + FIXED.get(1)[0]++ + Late.uses++;
            stale += switch (Side.LEFT) { case LEFT -> Side.LEFT.uses++; };
            stale += DICE.nextLong() == new java.util.Random(1).nextLong() ? 1 : 0;
            made = LOG.add(null); swapped = new int[] {1}; DICE.setSeed(1);
            return stale;
        }";
    assert_eq!(copies_of_the_class(members, "stale()"), 2);
}

#[test]
fn classes_are_defined_anew_when_putting_fields_back_would_not_be_the_same() {
    let unknown_type = "static final StringBuilder LOG = new StringBuilder();";
    let reaches_out = "static int hits; static class Late { static int one = ++hits; }";
    let thread = "static int start() {
        new Thread(java.util.concurrent.locks.LockSupport::park).start(); return 0; }";
    for (members, stale) in [
        (unknown_type, "LOG.append(1).length() - 1"),
        (reaches_out, "hits + Late.one - hits"),
        (thread, "start()"),
    ] {
        assert_eq!(copies_of_the_class(members, stale), 8, "{members}");
    }
}

#[test]
fn no_bundled_adapter_keeps_classes_from_serving_again() {
    let count = "{
        var seen = System.getProperties();
        if (seen.put(getClass(), 1) == null && (int) seen.merge(0, 1, (a, b) -> (int) a + 1) > 9) {
            throw new Error();
        }
    }";
    for (game, specs, file, constructor) in [
        ("jackaroo", "jackaroo/milestone2", "src/engine/Game.java", "public Game("),
        ("nimmt", "nimmt", "Table.java", "public Table("),
    ] {
        let shop = Workshop::new();
        let [work, specs] = [format!("fixtures/{game}/java"), format!("specs/{specs}")]
            .map(|path| quoted(&repository(&path)));
        shop.shell(&format!("cp -R {work} work")).exits(0);
        shop.edit(&format!("work/{file}"), constructor, &format!("{count} {constructor}"));
        shop.referee(&format!("run {specs} --java work --jobs 1")).exits(0);
    }
}

#[test]
fn no_visible_game_is_played_in_a_jvm_that_has_seen_a_hidden_one() {
    // Only the hidden scenario asks about this cell.
    let spy = "public boolean isInBounds(int row, int col) {";
    let source = with_members("", "Integer.getInteger(\"seen\", 0)", "0")
        .replace(spy, &format!("{spy} if (row == 77) System.setProperty(\"seen\", \"1\");"));
    let hidden = "visibility: hidden, steps: [{do: is_in_bounds 77 0, returns: false}]";
    let rows = "steps: [{do: get_rows, returns: 6}]";
    let shop = Workshop::new();
    with_checks(&shop, 17, &format!("{PLAY}\n- {{name: Fuzz, points: 1, fuzz: {{games: 8}}}}"));
    shop.write(MAIN, source).spec(&format!(
        "- {{name: a, {rows}}}\n- {{name: b, {hidden}}}
- {{name: c, needs: a, {rows}}}\n- {{name: d, needs: a, {hidden}}}"
    ));
    assert_eq!(shop.check("").exits(0).json()["score"], 10);
}

/// The scores of the folders in `class`, graded one after the other.
fn scores(shop: &Workshop, out: &str) -> Vec<String> {
    let path = format!("{}:{}", shop.path("bin").display(), std::env::var("PATH").unwrap());
    let mut grade = shop.command(REFEREE);
    let run =
        Run::of(grade.args(["grade", "hw", "class", "--jobs=1", "--out", out]).env("PATH", path));
    let sheet = shop.read(&format!("{out}/grades.csv"));
    let rows = sheet.lines().skip(1).map(|row| Vec::from_iter(row.split(',')));
    rows.inspect(|row| assert_eq!(row[4], "graded", "{run:?}")).map(|row| row[2].into()).collect()
}

#[test]
fn no_code_of_one_student_has_run_in_the_process_of_another() {
    let shop = Workshop::new();
    with_checks(&shop, 17, PLAY);
    shop.spec("- {name: rows, steps: [{do: get_rows, returns: 6}]}");
    for name in ["a", "b", "c"] {
        let claim = format!("System.getProperties().computeIfAbsent(0, key -> \"{name}\")");
        let source = with_members("", &format!("{claim}.equals(\"{name}\") ? 0 : 1"), "0");
        shop.write(&format!("class/{name}/ConnectFour.java"), source);
    }
    assert_eq!(scores(&shop, "out"), ["9", "9", "9"]);
}

#[test]
fn a_warm_checkstyle_finds_what_the_command_finds_and_carries_nothing_over() {
    let shop = Workshop::new();
    let style = "- {name: Style, deduct: {each: 1, max: 5}, checkstyle: style.xml}";
    with_checks(&shop, 17, &format!("{PLAY}\n{style}"));
    let tab = ("return rows;", "\treturn rows;");
    let braces = ("return cols;", "if (cols < 0) return 0;\n return cols;");
    for (name, edits) in [("a", &[tab, braces][..]), ("b", &[]), ("c", &[braces])] {
        shop.write(&format!("class/{name}/ConnectFour.java"), solution(edits));
    }
    let real = Run::of(shop.command("sh").args(["-c", "command -v checkstyle"])).exits(0).stdout;
    let only_warm = "case $JAVA_TOOL_OPTIONS in *javaagent*) ;; *) exit 9;; esac";
    let findings = [("warm", only_warm), ("once", "unset JAVA_TOOL_OPTIONS")].map(|(out, line)| {
        shop.write("bin/checkstyle", format!("#!/bin/sh\n{line}\nexec {} \"$@\"\n", real.trim()));
        fs::set_permissions(shop.path("bin/checkstyle"), fs::Permissions::from_mode(0o755))
            .unwrap();
        assert_eq!(scores(&shop, out), ["7", "9", "8"], "{out}");
        let mark: Value = shop.read(&format!("{out}/students/a/result.json")).parse().unwrap();
        mark["checks"][1].to_string()
    });
    assert!(findings[0].contains("[NeedBraces]"), "{findings:?}");
    assert_eq!(findings[0], findings[1]);
}
