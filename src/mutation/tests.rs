use std::collections::BTreeSet;

use proptest::prelude::*;

use super::code::Code;
use super::mutant::Mutant;
use crate::languages::syntax::parse;
use crate::languages::{self, Grammar};
use crate::model::Slip;
use crate::model::samples::seeded;

const PYTHON: &str = r#""""A module."""
import math

SIZE = 3
Grid = list[list[int]]

def take(grid: Grid, row, col):
    """Takes a cell."""
    if not 0 <= row < SIZE or grid[row][col] == 0:
        raise ValueError("no such cell: " + str(1))
    total = 0
    for step in range(col):
        if step > 1: break
        total += max(step, row)
    grid[row][col] = 0
    return total

if __name__ == "__main__":
    print(take([[7]], 0, 0))
"#;

const JAVA: &str = r#"import java.util.List;

class Game extends Base {
    static final long serialVersionUID = 7;
    static final int SIZE = 3;
    Side side = Side.LEFT;

    Game() {
        super(SIZE);
        side = Side.RIGHT;
    }

    @SuppressWarnings("all")
    int take(int[][] grid, int row, int col) {
        if (row >= SIZE || grid[row][col] == 0) {
            throw new IllegalArgumentException("no such cell: " + 1);
        }
        int total = 0;
        for (int step = 0; step < col; step++) {
            total += Math.max(step, row);
        }
        grid[row][col] = 0;
        return total;
    }
}
"#;

fn grammar(language: &str) -> &'static Grammar {
    languages::named(language).unwrap().grammar.unwrap()
}

fn with_code<T>(language: &str, text: &str, look: impl FnOnce(Code<'_>) -> T) -> T {
    let tree = parse((grammar(language).language)(), text).unwrap();
    look(Code::new(grammar(language), text, &tree))
}

fn telling(code: Code<'_>) -> String {
    super::telling_what_runs(&[code]).texts.remove(0).1
}

/// Each mutant with its whole text.
fn mutants(language: &str, text: &str) -> Vec<(Mutant, String)> {
    let all = with_code(language, text, |code| Mutant::all_of(&[code]));
    let texts = Vec::from_iter(all.iter().map(|it| it.edit(text).texts.remove(0).1));
    all.into_iter().zip(texts).collect()
}

fn parses(language: &str, text: &str) -> bool {
    !parse((grammar(language).language)(), text).unwrap().root_node().has_error()
}

/// Asserts that there is a mutant of each kind with the first text replaced by the second.
fn assert_makes(language: &str, text: &str, slips: &[(Slip, &str, &str)]) {
    let made = mutants(language, text);
    for (slip, old, new) in slips {
        let wanted = text.replacen(old, new, 1);
        let found = made.iter().find(|(_, text)| *text == wanted);
        assert_eq!(found.map(|it| it.0.slip), Some(*slip), "{old} to {new}");
    }
}

#[test]
fn python_gets_every_kind_of_slip() {
    assert_makes(
        "python",
        PYTHON,
        &[
            (Slip::Bound, "row < SIZE", "row <= SIZE"),
            (Slip::Bound, "row < SIZE", "row < SIZE - 1"),
            (Slip::Bound, "range(col)", "range(col + 1)"),
            (Slip::Bound, "range(col)", "range(1, col)"),
            (Slip::Condition, "== 0", "!= 0"),
            (Slip::Condition, "not 0 <=", "0 <="),
            (Slip::Condition, "0 <= row < SIZE", "row < SIZE"),
            (Slip::Condition, " or grid[row][col] == 0", ""),
            (Slip::Condition, "step > 1", "False"),
            (Slip::Constant, "SIZE = 3", "SIZE = 4"),
            (Slip::Operator, "+= max", "= max"),
            (Slip::Operator, "max", "min"),
            (Slip::Index, "grid[row][col] =", "grid[col][row] ="),
            (Slip::Index, "grid[row][col] =", "grid[row][row] ="),
            (Slip::Statement, "grid[row][col] = 0", "pass"),
            (Slip::Statement, "break", "continue"),
            (Slip::Return, "    for", "    return total;\n    for"),
            (Slip::Return, "row)\n", "row)\n        break;\n"),
            (Slip::Exception, "ValueError", "Exception"),
        ],
    );
}

#[test]
fn java_gets_every_kind_of_slip() {
    assert_makes(
        "java",
        JAVA,
        &[
            (Slip::Bound, "step < col", "step <= col"),
            (Slip::Bound, "row >= SIZE", "row >= SIZE - 1"),
            (Slip::Condition, "||", "&&"),
            (Slip::Condition, "row >= SIZE || ", ""),
            (Slip::Constant, "step = 0", "step = 1"),
            (Slip::Constant, "Side.RIGHT", "Side.LEFT"),
            (Slip::Operator, "+=", "-="),
            (Slip::Index, "grid[row][col] =", "grid[col][row] ="),
            (Slip::Statement, "grid[row][col] = 0;", "{}"),
            (Slip::Statement, "super(SIZE);", "{}"),
            (Slip::Return, "        for", "        if (true) return total;\n        for"),
            (Slip::Return, "row);\n", "row);\n            if (true) break;\n"),
            (Slip::Exception, "IllegalArgumentException", "RuntimeException"),
        ],
    );
}

#[test]
fn what_says_nothing_of_the_game_is_left_alone() {
    let python = [
        "\"\"\"A module.\"\"\"",
        "Grid = list[list[int]]",
        "\"\"\"Takes a cell.\"\"\"",
        "(\"no such cell: \" + str(1))",
        "total = ",
        "__main__\":\n    print(take([[7]], 0, 0))",
    ];
    let java = ["serialVersionUID = 7", "(\"all\")", "(\"no such cell: \" + 1)", "step++"];
    for (language, text, kept) in [("python", PYTHON, &python[..]), ("java", JAVA, &java)] {
        for (mutant, changed) in mutants(language, text) {
            assert!(kept.iter().all(|it| changed.contains(it)), "{}", mutant.name);
        }
    }
}

#[test]
fn every_mutant_parses_and_has_a_name_and_a_text_of_its_own() {
    for (language, text) in [("python", PYTHON), ("java", JAVA)] {
        let all = mutants(language, text);
        for (mutant, changed) in &all {
            assert!(parses(language, changed) && changed != text, "{}", mutant.name);
            assert_eq!(mutant.function == "take", mutant.name.starts_with("take: "));
        }
        assert_eq!(BTreeSet::from_iter(all.iter().map(|it| &it.0.name)).len(), all.len());
        assert_eq!(BTreeSet::from_iter(all.iter().map(|it| &it.1)).len(), all.len());
    }
}

#[test]
fn a_mutant_says_where_it_is_and_what_was_changed() {
    let all = mutants("python", PYTHON);
    let line_of = |name: &str| all.iter().find(|it| it.0.name == name).map(|it| it.0.line);
    assert_eq!(line_of("take: `step > 1` becomes `step >= 1`"), Some(13));
    assert_eq!(line_of("take: `grid[row][col] = 0` is left out"), Some(15));
    assert_eq!(line_of("take: `for step in range(col):` stops after one round"), Some(12));
    assert_eq!(line_of("`SIZE = 3` becomes `SIZE = 2`"), Some(4));
}

#[test]
fn each_statement_of_a_function_tells_that_it_runs() {
    let text = "def f(x):\n\tif x: return 1\n\tfor y in x:\n\t\tg(y)\n";
    let told = "def f(x):\n\t__ran__(5);\n\tif x: __ran__(6); return 1\n\t__ran__(7);\n\tfor y in x:\n\t\t__ran__(8);\n\t\tg(y)\n";
    assert_eq!(with_code("python", text, |code| telling(Code { first: 5, ..code })), told);
    let told = with_code("java", JAVA, telling);
    assert!(
        told.contains("Game() {\n        super(SIZE);\n        new referee.Ran().note(0);"),
        "{told}"
    );
}

#[test]
fn a_line_that_cannot_be_parsed_is_named() {
    let first_unread = |text: &str| with_code("java", text, |code| code.first_unread_line);
    assert_eq!(first_unread(JAVA), None);
    assert_eq!(first_unread(&JAVA.replace("int total = 0;", "int total = 0 # 1;")), Some(18));
}

#[test]
fn deep_nesting_overflows_no_stack() {
    let text = format!("def f():\n    return {}1{}\n", "(".repeat(5000), ")".repeat(5000));
    assert_eq!(mutants("python", &text).len(), 2);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, ..seeded(2) })]

    #[test]
    fn damaged_code_gives_mutants_that_differ_from_it(start in 0..400usize, length in 0..40usize, new in "[ -~é\n]{0,6}") {
        for (language, text) in [("python", PYTHON), ("java", JAVA)] {
            let mut text = text.to_owned();
            text.replace_range(start..(start + length).min(text.len()), &new);
            with_code(language, &text, telling);
            prop_assert!(mutants(language, &text).iter().all(|it| it.1 != text));
        }
    }
}
