//! `audit --mutate`.

use serde_json::Value;

use crate::workshop::{Workshop, assert_has, repository};

const GAME: &str = "
name: pile
reference: REFERENCE
operations:
  take: {args: {count: 1..2}, returns: bool, errors: [illegal_argument]}
move: take
state: {left: int}
";

/// Its loop is there to be made endless, and its `max` to be made equivalent.
const PYTHON: &str = "\
class Pile:
    def __init__(self):
        self.left = 4

    def take(self, count):
        if count < 1 or count > min(2, self.left):
            raise ValueError(count)
        while count > 0:
            count -= 1
            self.left -= 1
        return max(0, self.left) == 0

    def unused(self):
        return 7
";

const JAVA: &str = "\
class Pile {
    int left = Rules.START;

    boolean take(int referee) {
        if (referee < 1 || referee > Math.min(2, left)) {
            throw new IllegalArgumentException();
        }
        left -= referee;
        return left == 0;
    }
}
";

/// It never empties the pile, and tries nothing that must be refused.
const SUITE: &str = "
game: game.yaml
scenarios:
  - {name: one is taken, steps: [{do: take 1, returns: false, expect: {left: 3}}]}
";

fn with_reference(reference: &str) -> Workshop {
    let shop = Workshop::new();
    shop.write("hw/game.yaml", GAME.replace("REFERENCE", reference)).write("hw/suite.yaml", SUITE);
    shop
}

fn with_python() -> Workshop {
    let shop = with_reference("{python: {dir: solution, file: pile.py, class: Pile}}");
    shop.write("hw/solution/pile.py", PYTHON);
    shop
}

fn mutant<'a>(results: &'a Value, name: &str) -> &'a Value {
    let mut all = results["scenarios"].as_array().unwrap().iter();
    all.find(|it| it["name"] == name).unwrap_or_else(|| panic!("no `{name}` in {results:#}"))
}

#[test]
fn each_mutant_is_caught_or_a_gap_or_set_apart_and_saving_closes_the_gaps() {
    let shop = with_python();
    let run = shop.referee("audit hw --mutate --games 12 --save hw/more.yaml --report json=r.json");
    let (report, results) =
        (run.exits(1).stdout, serde_json::from_str(&shop.read("r.json")).unwrap());

    assert_eq!(mutant(&results, "take: `self.left -= 1` is left out")["verdict"], "pass");
    // It hangs.
    assert_eq!(mutant(&results, "take: `count -= 1` is left out")["verdict"], "pass");

    let gap = mutant(
        &results,
        "take: `return max(0, self.left) == 0` becomes `return max(0, self.left) == -1`",
    );
    assert_eq!((&gap["file"], &gap["line"]), (&"hw/solution/pile.py".into(), &11.into()));
    assert_eq!((&gap["verdict"], &gap["mutant"]["slip"]), (&"mismatch".into(), &"constant".into()));
    assert_has(gap["failure"]["scenario"].as_str().unwrap(), "returns: true");
    assert_has(&report, "FAIL hw/solution/pile.py:11  take: ");

    let same = mutant(&results, "take: `max(0, self.left)` becomes `max(-1, self.left)`");
    assert_eq!((&same["verdict"], &same["mutant"]["is_run"]), (&"skipped".into(), &true.into()));
    assert_has(&report, "runs these lines:\n  hw/solution/pile.py:14  unused\n");

    let again = shop.referee("audit hw --mutate --games 12 --only take").exits(0).stdout;
    assert_has(&again, "perhaps equivalent");
    shop.referee("run hw --python hw/solution").exits(0);
}

#[test]
fn a_java_mutant_runs_in_place_of_its_class_and_a_constant_changes_in_every_class() {
    let shop = with_reference("{java: {dir: solution, class: Pile}}");
    shop.write(
        "hw/solution/Pile.java",
        format!("// Its lines end as on an old Mac.\n{JAVA}").replace('\n', "\r"),
    );
    shop.write(
        "hw/solution/Rules.java",
        "class Rules { static final int START = 4; int idle() { return 1; } }",
    );
    let results = shop.referee("audit hw --mutate --games 12 --format json").exits(1).json();
    assert_eq!(
        mutant(&results, "`static final int START = 4;` becomes `static final int START = 5;`")["verdict"],
        "pass"
    );
    assert_eq!(mutant(&results, "take: `left -= referee;` is left out")["verdict"], "pass");
    let gap = mutant(&results, "take: `IllegalArgumentException` becomes `RuntimeException`");
    assert_has(gap["failure"]["scenario"].as_str().unwrap(), "error: illegal_argument");
    assert_eq!(
        mutant(&results, "idle: `{ return 1; }` becomes `{ return 2; }`")["mutant"]["is_run"],
        false
    );
}

#[test]
fn what_cannot_be_mutated_is_refused_with_the_reason() {
    let shop = with_python();
    shop.write("wrong/pile.py", PYTHON.replace("= 4", "= 5"));
    shop.write("broken/pile.py", "class Pile:\n    def take(\n");
    let wins = repository("specs/connect4/wins.yaml");
    for (args, reason) in [
        ("hw --mutate wrong --games 1", "this one fails the scenario `one is taken`"),
        ("hw --mutate broken", "the solution cannot be run: pile.py:2"),
        ("hw --mutate --only tkae", "did you mean `take`?"),
        ("hw --mutate nowhere", "nowhere"),
        (&format!("{wins} --filter diagonal --mutate"), "name a correct solution"),
    ] {
        assert_has(&shop.referee(&format!("audit {args}")).exits(2).stderr, reason);
    }
}

#[test]
fn generated_games_call_only_the_operations_that_an_assignment_asks_for() {
    let shop = with_python();
    let game = shop.read("hw/game.yaml").replace("move:", "  unused: {returns: int}\nmove:");
    shop.write("hw/game.yaml", game).write("part/pile.py", PYTHON.replace("return 7", "return 8"));
    let assignment = "
name: Part one
game: game.yaml
submission: {python: {file: pile.py, class: Pile}}
checks: [{name: Games, points: 10, fuzz: {games: 8}}]
";
    shop.write("hw/assignment.yaml", assignment).referee("check hw part").exits(1);
    shop.write("hw/assignment.yaml", format!("{assignment}operations: [take]"));
    shop.referee("check hw part").exits(0);
    shop.referee("fuzz hw/game.yaml --games 8 --python part").exits(0);
    let audit = shop.referee("audit hw --mutate --games 8 --only unused").exits(0).stdout;
    assert_has(&audit, "runs these lines");
    shop.write("hw/assignment.yaml", format!("{assignment}operations: [tkae]"));
    assert_has(&shop.referee("check hw part").exits(2).stderr, "did you mean `take`?");
}
