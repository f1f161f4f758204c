//! Java that runs on the student's machine: it is repaired or goes to review.

use crate::workshop::{Workshop, assert_has};

/// An assignment in which `bump` counts, with two scenarios that are worth 3 each.
fn counter(more_checks: &str) -> Workshop {
    let shop = Workshop::new();
    shop.write(
        "hw/game.yaml",
        "name: counter\noperations: {bump: {returns: int}}\nstate: {n: int}",
    );
    let steps = "steps: [{do: bump, returns: 1}, {do: bump, returns: 2}]";
    shop.write(
        "hw/s.yaml",
        format!("game: game.yaml\nscenarios: [{{name: a, {steps}}}, {{name: b, {steps}}}]"),
    );
    shop.write(
        "hw/assignment.yaml",
        format!(
            "name: A\ngame: game.yaml\nsubmission: {{java: {{class: Game, release: 17}}}}\n\
             checks:\n  - {{name: Rules, points: 6, scenarios: s.yaml}}\n{more_checks}"
        ),
    );
    shop
}

/// A class whose `bump` first runs `code`.
fn game(imports: &str, code: &str) -> String {
    format!(
        "import java.nio.file.*;\nimport java.util.*;\n{imports}\n\
         public class Game {{ int n; public int bump() throws Exception {{\n{code}\nreturn ++n; }} }}"
    )
}

#[test]
fn only_a_compile_error_that_any_machine_would_give_is_final() {
    let shop = counter("");
    let cases = [
        ("api", game("", "List.of(1).getFirstOfAll();"), "newer Java"),
        ("library", game("import com.google.gson.Gson;", "new Gson();"), "imports a package"),
        ("syntax", game("", "if (this instanceof Game(int x)) { }"), "newer Java"),
        ("unit", game("import org.junit.Assert;", "Assert.assertTrue(true);"), "needs JUnit"),
        ("unfound", game("", "new Board();"), "does not find a class"),
    ];
    for (id, source, _) in &cases {
        shop.write(&format!("class/{id}/src/Game.java"), source);
    }
    shop.write("class/unfound/lib/Board.java", "class Board { }");
    let gbk = game("", "char hole = '@@';")
        .bytes()
        .map(|byte| if byte == b'@' { 0xa1 } else { byte })
        .collect::<Vec<_>>();
    shop.write("class/gbk/Game.java", gbk).write("class/slip/Game.java", game("", "n = "));
    // An error in a file that nothing needs costs nothing, and so raises no doubt.
    shop.write("class/spare/Game.java", game("", ""))
        .write("class/spare/Gui.java", "import a.B; class Gui extends B { }");
    shop.grade("").exits(0);
    let feedback = |id: &str| shop.read(&format!("out/students/{id}/feedback.txt"));
    assert_has(&feedback("slip"), "1. The code does not compile");
    assert_has(&feedback("spare"), "note: Gui.java did not compile here, which cost nothing");
    assert!(!feedback("spare").contains("error"), "{}", feedback("spare"));
    assert_eq!(
        shop.marks(),
        "api=0 needs_review, gbk=0 needs_review, library=0 needs_review, slip=0, spare=6, \
         syntax=0 needs_review, unfound=0 needs_review, unit=0 needs_review"
    );
    for (id, reason) in
        cases.iter().map(|(id, _, reason)| (*id, *reason)).chain([("gbk", "not in UTF-8")])
    {
        assert_has(&shop.result(id)["review"].to_string(), reason);
    }
}

#[test]
fn unused_imports_and_the_students_own_files_cost_nothing() {
    let shop = counter("");
    let imports = "import org.junit.jupiter.api.Test;\nimport static org.junit.Assert.*;\nimport javafx.util.Pair;";
    let others = "import course.gui.Pad;\nimport static course.Draw.line;\nimport course.io.*;";
    shop.write("class/imports/Game.java", game(&format!("{imports}\n{others}"), ""));
    for (id, file, code) in [
        ("beside", "step.txt", r#"Files.readString(Path.of("step.txt"));"#),
        ("case", "data/step.txt", r#"Files.readString(Path.of("Data\\Step.txt"));"#),
        (
            "maven",
            "src/main/resources/step.txt",
            r#"Game.class.getResourceAsStream("/step.txt").read();"#,
        ),
        ("package", "src/step.txt", r#"Game.class.getResource("step.txt").openStream();"#),
        ("pieces", "level1.dat", r#"Files.readString(Path.of("lev" + "el" + 1 + ".dat"));"#),
        ("source", "src/step.txt", r#"Files.readString(Path.of("src/step.txt"));"#),
    ] {
        let root = if id == "maven" { "src/main/java" } else { "src" };
        shop.write(&format!("class/{id}/hw/{root}/Game.java"), game("", code));
        shop.write(&format!("class/{id}/hw/{file}"), "1");
    }
    shop.grade("").exits(0);
    assert_eq!(shop.marks(), "beside=6, case=6, imports=6, maven=6, package=6, pieces=6, source=6");
    assert_has(&shop.read("out/students/imports/feedback.txt"), "the import was dropped");
}

#[test]
fn a_starter_with_an_empty_constructor_is_final_unless_it_also_breaks() {
    let shop = counter("");
    let scenario = |name: &str, step: &str| format!("  - {{name: {name}, steps: [{step}]}}\n");
    let scenarios = [("a", "{do: bump}"), ("b", "{do: bump}"), ("c", "{expect: {n: 1}}")];
    let scenarios = scenarios.map(|(name, step)| scenario(name, step)).concat();
    shop.write("hw/s.yaml", format!("game: game.yaml\nscenarios:\n{scenarios}"));
    let stub = "public int bump() { throw new UnsupportedOperationException(); }";
    for (id, rest) in [("breaks", "int getN() { return 1 / zero; } int zero;"), ("empty", "int n;")]
    {
        shop.write(
            &format!("class/{id}/Game.java"),
            format!("public class Game {{ {stub} {rest} }}"),
        );
    }
    shop.grade("").exits(0);
    assert_eq!(shop.marks(), "breaks=0 needs_review, empty=0");
}

#[test]
fn what_a_scenario_leaves_in_the_jvm_or_its_folder_fails_no_other() {
    let shop = counter("");
    for (id, code) in [
        ("file", r#"if (n == 0) Files.createFile(Path.of("moves.log"));"#),
        ("interrupt", "Thread.sleep(1); if (n == 1) Thread.currentThread().interrupt();"),
        (
            "locale",
            r#"Double.valueOf("%.1f".formatted(1.0)); if (n == 1) Locale.setDefault(Locale.GERMANY);"#,
        ),
        ("property", r#"if (n == 0 && System.setProperty("seen", "") != null) n++;"#),
    ] {
        shop.write(&format!("class/{id}/Game.java"), game("", code));
    }
    shop.grade("").exits(0);
    // Both scenarios pass. As for any program, what is left behind is a third entry.
    assert_eq!(shop.marks(), "file=4, interrupt=4, locale=4, property=4");
    assert_has(&shop.read("out/students/file/feedback.txt"), "`new` starts a fresh game");
}

#[test]
fn two_copies_of_any_class_go_to_review_if_they_differ() {
    let shop = counter("");
    shop.write("work/Game.java", game("", "new Board();"))
        .write("work/Board.java", "class Board { }");
    assert_eq!(
        shop.write("work/old/Board.java", "class Board { }\r\n").check("").standing(),
        "6 graded"
    );
    shop.write("work/old/Board.java", "class Board { int n; }")
        .check("")
        .needs_review_for("another Board");
}

#[test]
fn a_checkstyle_configuration_works_as_it_does_by_hand() {
    let shop = counter("  - {name: Style, deduct: {each: 1}, checkstyle: style.xml}");
    let kind = |root: &str, name: &str| {
        format!(
            "<!DOCTYPE {root} PUBLIC \"-//Checkstyle//DTD {name}//EN\" \"https://checkstyle.org/none\">"
        )
    };
    let modules = r#"<module name="Checker"><module name="JavadocPackage"/>
        <module name="LineLength"><property name="max" value="70"/></module>
        <module name="BeforeExecutionExclusionFileFilter"><property name="fileNamePattern" value="Given"/></module>
        <module name="SuppressionFilter"><property name="file" value="${config_loc}/quiet.xml"/></module></module>"#;
    shop.write("hw/style.xml", kind("module", "Checkstyle Configuration 1.3") + modules);
    let quiet = r#"<suppressions><suppress checks="LineLength" files="Quiet"/></suppressions>"#;
    shop.write("hw/quiet.xml", kind("suppressions", "SuppressionFilter Configuration 1.2") + quiet);
    let long = format!("// {}", "x".repeat(80));
    for name in ["Given", "Quiet"] {
        shop.write(&format!("work/{name}.java"), format!("{long}\nclass {name} {{ }}"));
    }
    shop.write("work/Game.java", game("", &long)).write("work/package-info.java", "/** A game. */");
    assert_eq!(shop.check("").standing(), "5 graded");
    std::fs::remove_file(shop.path("work/package-info.java")).unwrap();
    assert_eq!(shop.check("").standing(), "4 graded");
}

#[test]
fn a_damaged_cache_is_made_anew() {
    let shop = counter("");
    shop.write("work/Game.java", game("", ""));
    let check = "XDG_CACHE_HOME=$PWD/cache referee check hw work --format json";
    assert_eq!(shop.shell(check).standing(), "6 graded");
    let jar = format!("cache/referee/{}", shop.files_in("cache/referee")[0]);
    let mut bytes = std::fs::read(shop.path(&jar)).unwrap();
    let at = memchr::memmem::find(&bytes, b"referee/Adapter.class").unwrap() + 200;
    bytes[at..at + 512].fill(0);
    assert_eq!(shop.write(&jar, &bytes).shell(check).standing(), "6 graded");
    assert_ne!(std::fs::read(shop.path(&jar)).unwrap(), bytes);
}
