//! The types, refusals and state of a game file, in each kind of program.

use crate::workshop::{Workshop, assert_has};

const OPERATIONS: &str = "
types:
  cell: {tuple: [0..2, 0..2]}
  board: {grid: [X, O], empty: ' ', rows: 2, cols: 3}
operations:
  mirror: {args: {cells: {set: cell}}, returns: {set: cell}}
  tally: {args: {words: {list: [a, b]}}, returns: {map: [text, int]}}
  total: {args: {prices: {map: [cell, {float: 0..1}]}}, returns: float}
  flip: {args: {board: board}, returns: board, keeps: board}
  norm: {args: {point: {type: cell, class: Point}}, returns: long}
  half: {args: {number: 0..9}, returns: {either: [int, [odd]]}, method: divideByTwo}
  put: {args: {at: 1..3}, returns: object, errors: [{taken: {returns: null}}, illegal_argument], prints: True}
move: put
state:
  slots: {list: bool, call: isTaken(index), index: 1..3}
  count: {type: int, prints: showCount}
";

const PYTHON: &str = "
class Point:
    def __init__(self, x, y):
        self.x, self.y = x, y
class Game:
    def __init__(self):
        self.__taken = set()
    def mirror(self, cells):
        return {(y, x) for x, y in cells}
    def tally(self, words):
        return {word: words.count(word) for word in words}
    def total(self, prices):
        return sum(price * x for (x, y), price in prices.items())
    def flip(self, board):
        assert all(cell in 'XO ' for row in board for cell in row)
        return board[::-1]
    def norm(self, point):
        return point.x * 10 ** 10 + point.y
    def divideByTwo(self, number):
        return 'odd' if number % 2 else number // 2
    def put(self, at):
        if not 1 <= at <= 3:
            raise ValueError
        if at not in self.__taken:
            self.__taken.add(at)
            print('put', at)
            return self
    def isTaken(self, at):
        return at in self.__taken
    def showCount(self):
        print(len(self.__taken))
";

const JAVA: &str = r#"
import java.util.*;
public class Game {
    record Point(int x, int y) {}
    private final boolean[] taken = new boolean[4];
    private int made;
    Set<Point> mirror(Set<Point> cells) {
        Set<Point> all = new HashSet<>();
        for (Point cell : cells) all.add(new Point(cell.y, cell.x));
        return all;
    }
    Map<String, Integer> tally(String[] words) {
        Map<String, Integer> counts = new TreeMap<>();
        for (String word : words) counts.merge(word, 1, Integer::sum);
        return counts;
    }
    double total(Map<Point, Double> prices) {
        return prices.entrySet().stream().mapToDouble(it -> it.getValue() * it.getKey().x).sum();
    }
    char[][] flip(char[][] board) { return new char[][] {board[1], board[0]}; }
    long norm(Point point) { return point.x * 10_000_000_000L + point.y; }
    Object divideByTwo(int number) { return number % 2 == 1 ? "odd" : number / 2; }
    Game put(int at) {
        if (at < 1 || at > 3) throw new IllegalArgumentException();
        if (taken[at]) return null;
        taken[at] = true;
        made++;
        System.out.println("put " + at);
        return this;
    }
    boolean isTaken(int at) { return taken[at]; }
    void showCount() { System.out.println(made); }
}
"#;

/// Each call with its expectation, which follows from the code above.
const STEPS: [(&str, &str); 9] = [
    ("[mirror, [[0, 1]]]", "returns: [[1, 0]]"),
    ("tally a a", "returns: {a: 2}"),
    (r#"[total, {"2,0": 0.25}]"#, "returns: 0.5"),
    ("flip XO./..O", "returns: |\n      . . O\n      X O ."),
    ("norm 2,1", "returns: 20000000001"),
    ("half 3", "returns: odd"),
    ("half 4", "returns: 2"),
    ("put 2", "returns: object"),
    ("put 2", "error: taken"),
];

fn scenario(is_blank: bool) -> String {
    let step = |(call, expected): (&str, &str)| {
        let expected = if is_blank { "returns:" } else { expected };
        format!("  - do: {call}\n    {expected}\n")
    };
    let last = "  - {moves: 3, prints: put 3, expect: {slots: [false, true, true], count: 2}}\n";
    format!("game: game.yaml\nscenarios:\n- name: a\n  steps:\n{}{last}", STEPS.map(step).concat())
}

fn game(reference: &str) -> String {
    format!("name: all\nreference: {reference}{OPERATIONS}")
}

fn shop() -> Workshop {
    let shop = Workshop::new();
    shop.write("python/game.py", PYTHON)
        .write("java/Game.java", JAVA)
        .write("a.yaml", scenario(false));
    shop.write("game.yaml", game("{python: {dir: python, file: game.py, class: Game}}"));
    shop
}

#[test]
fn every_type_is_blessed_as_a_person_would_write_it_and_served_over_the_protocol() {
    let shop = shop();
    shop.write("a.yaml", scenario(true)).referee("run a.yaml --bless").exits(0);
    assert_eq!(shop.read("a.yaml"), scenario(false));
    shop.referee("run a.yaml -- referee serve game.yaml").exits(0);
    shop.referee("fuzz game.yaml --games 3 -- referee serve game.yaml").exits(0);
}

#[test]
fn python_agrees_with_a_java_reference() {
    let shop = shop();
    shop.write("game.yaml", game("{java: {dir: java, class: Game}}")).write(
        "assignment.yaml",
        "name: All
game: game.yaml
submission: {python: {file: game.py, class: Game}}
checks: [{name: A, points: 1, scenarios: a.yaml}, {name: B, points: 1, fuzz: {games: 8}}]",
    );
    let cases = [
        ("right", ("", ""), "2 of 2"),
        (
            "list",
            ("{(y, x) for x, y in cells}", "[(y, x) for x, y in cells]"),
            "returned the list [], but should return an empty set",
        ),
        (
            "dot",
            ("board[::-1]", "[[it.strip() or '.' for it in row] for row in board[::-1]]"),
            r#"but should return [[" ", " ", " "], [" ""#,
        ),
        (
            "throws",
            ("            return self\n", "            return self\n        raise Taken\n"),
            "raised Taken, but should return None",
        ),
        (
            "quiet",
            ("print('put', at)", "print('put', at) if at > 1 else 0"),
            "put(1) printed nothing",
        ),
        (
            "getter",
            ("return at in", "return 1 // (3 - at) < 5 and at in"),
            "game.py:29, in isTaken()",
        ),
    ];
    for (name, (old, new), _) in cases {
        assert!(PYTHON.contains(old), "{old}");
        shop.write(
            &format!("class/{name}/game.py"),
            PYTHON.replace(old, new) + "class Taken(Exception): pass\n",
        );
    }
    shop.referee("grade . class --layout folders --out out").exits(0);
    for (name, _, words) in cases {
        assert_eq!(shop.result(name)["score"] == 2, name == "right", "{name}");
        assert_has(&shop.read(&format!("out/students/{name}/feedback.txt")), words);
    }
}

#[test]
fn an_operation_has_its_own_time_limit() {
    let shop = Workshop::new();
    let operations = "operations: {think: {timeout: 1m}, hurry: {timeout: 100ms}}";
    shop.write("game.yaml", format!("name: a\n{operations}")).write(
        "assignment.yaml",
        "name: A\ngame: game.yaml\nsubmission: {python: {file: a.py}}\nchecks: [{name: A, points: 1, scenarios: a.yaml}]",
    );
    let scenarios = "[{name: a, steps: [{do: think}]}, {name: b, steps: [{do: hurry}]}]";
    shop.write("a.yaml", format!("game: game.yaml\nscenarios: {scenarios}"));
    shop.write(
        "ann/a.py",
        "import time\ndef think(): time.sleep(1.2)\ndef hurry():\n    while True: pass\n",
    );
    let said = shop.referee("run a.yaml --python ann --timeout 1s").exits(1).stdout;
    assert_has(&said, "no reply within 100ms: the program was still working: is it too slow");
    assert_has(&said, "1 passed, 1 failed");
}

#[test]
fn slips_in_types_and_fields_say_what_to_write() {
    let shop = Workshop::new();
    shop.write("solution/a.py", "").write(
        "game.yaml",
        "name: a
reference: {python: {dir: solution, file: a.py}}
types:
  cell: 0..2
  tree: {list: tree}
  huge: {list: {list: int, length: 1000}, length: 1000}
operations:
  a: {args: {pair: [0..2, 1..3], cells: [cell], board: {grid: [X]}, who: object}}
  b: {args: {n: {type: int, length: 2}, m: {map: int}, k: {type: int, call: f}}, any_of: fair}
  c: {args: {n: int}, keeps: m, errors: {bad: Sorry}, only_when: 'n > 0'}
state:
  one: {grid: int, call: tile(col, row), rows: 2, cols: 2}
  two: {type: int, call: count(player)}
  three: {grid: int, call: 'tile(col, row)'}
",
    );
    let said = shop.referee("games game.yaml").exits(2).stderr;
    for part in [
        "the type `tree` is inside itself",
        "would hold more than 100000",
        "write `{tuple: [0..2, 1..3]}`",
        "write `{list: cell}`",
        "give the grid `rows` and `cols`, or `from: HELPER`",
        "an object is made from a `tuple` with a `class`",
        "`length` goes only with",
        "like `{map: [text, int]}`",
        "only a state field can have `call`",
        "`any_of` lists results, and there is none",
        "write keys such as `returns: `",
        "write only the name of the function",
        "the call ends at its first comma",
        "`player` stands for nothing here",
        "`rows` is missing",
    ] {
        assert_has(&said, part);
    }
    shop.write("game.yaml", "name: a\noperations: {makeMove: {args: {pair: [0..2, 1..3]}}}");
    assert_has(
        &shop.referee("games game.yaml").exits(0).stderr,
        "warning: brackets list the words",
    );
}
