//! Game files with helpers: what the handout leaves open, and whose fault a bad reference is.

use std::fs;

use crate::workshop::{Workshop, assert_has};

const NIM: &str = "
def take(piles, pile, count):
    if not 0 <= pile < 3 or not 1 <= count <= piles[pile]:
        raise ValueError
    return piles[:pile] + [piles[pile] - count] + piles[pile + 1:]
def best_move(piles):
    return winning_moves(piles)[0]
def winning_moves(piles):
    total = piles[0] ^ piles[1] ^ piles[2]
    return [(at, size - (size ^ total)) for at, size in enumerate(piles) if size ^ total < size]
def can_win(piles):
    return piles[0] ^ piles[1] ^ piles[2] != 0
def some_piles():
    return [[a, b, c] for a in range(4) for b in range(4) for c in range(4)]
";

const GAME: &str = "name: nim
reference: {python: {dir: solution, file: nim.py}}
types:
  piles: {list: 0..3, length: 3, from: some_piles}
operations:
  take: {args: {piles: piles, from: 0..2, count: 1..3}, returns: piles, errors: any, keeps: piles}
  best_move:
    args: {piles: piles}
    returns: {tuple: [0..2, 1..3]}
    any_of: winning_moves
    only_when: can_win
";

fn nim(steps: &str) -> Workshop {
    let shop = Workshop::new();
    shop.write("hw/solution/nim.py", NIM).write("hw/game.yaml", GAME).write(
        "hw/assignment.yaml",
        "name: Nim
game: game.yaml
submission: {python: {file: nim.py}}
checks:
  - {name: Rules, points: 6, scenarios: rules.yaml}
  - {name: Calls, points: 4, fuzz: {games: 4}}
",
    );
    shop.write(
        "hw/rules.yaml",
        format!("game: game.yaml\nscenarios:\n- name: a\n  steps:\n{steps}"),
    );
    shop
}

fn changed(old: &str, new: &str) -> String {
    assert!(NIM.contains(old), "{old}");
    NIM.replace(old, new)
}

const ANY_PILE: &str = "one_of: [{returns: [0, 1]}, {returns: [1, 1]}, {returns: [2, 1]}]";

#[test]
fn every_fair_answer_earns_full_marks_and_no_other() {
    let shop = nim(&format!("  - {{do: best_move 1 1 1, {ANY_PILE}}}"));
    let cases = [
        ("another_move", changed("(piles)[0]", "(piles)[-1]"), 10, ""),
        ("another_error", changed("ValueError", "Exception('no')"), 10, ""),
        (
            "lost_is_open",
            changed("    return winning", "    while not can_win(piles): pass\n    return winning"),
            10,
            "",
        ),
        (
            "a_list",
            changed("return winning_moves(piles)[0]", "return list(winning_moves(piles)[0])"),
            0,
            "returned the list [0, 1]",
        ),
        (
            "greedy",
            changed("return winning_moves(piles)[0]", "return piles.index(max(piles)), max(piles)"),
            6,
            "best_move",
        ),
        ("from_the_end", changed("0 <= pile < 3", "pile < 3"), 6, "should raise an exception"),
        (
            "in_place",
            changed("    return piles[:pile]", "    piles[pile] -= count\n    return piles #"),
            6,
            "changed its argument `piles`",
        ),
    ];
    for (name, code, ..) in &cases {
        shop.write(&format!("class/{name}/nim.py"), code);
    }
    shop.grade("--layout folders").exits(0);
    for (name, _, score, words) in cases {
        assert_eq!(shop.result(name)["score"], score, "{name}");
        assert_has(&shop.read(&format!("out/students/{name}/feedback.txt")), words);
    }
}

#[test]
fn one_answer_of_several_is_never_accepted_and_is_blessed_into_all() {
    let shop =
        nim("  - do: best_move 1 1 1\n    returns: 0,1\n  - {do: best_move 1 0 0, returns: }\n");
    let blank = shop.read("hw/rules.yaml");
    shop.write("hw/rules.yaml", blank.replace("returns: }", "returns: [0, 1]}"));
    assert_has(&shop.referee("audit hw").exits(1).stdout, "1 of 1 scenario unfair");
    for command in ["run hw", "check hw hw/solution"] {
        assert_has(&shop.referee(command).exits(2).stderr, "a correct program could fail `a`");
    }
    shop.write("hw/rules.yaml", &blank).referee("run hw --bless").exits(0);
    let blessed = blank.replace("returns: 0,1", ANY_PILE).replace("returns: }", "returns: [0, 1]}");
    assert_eq!(shop.read("hw/rules.yaml"), blessed);
    shop.referee("audit hw").exits(0);
}

#[test]
fn an_unspecified_call_is_unfair_and_is_not_blessed() {
    let shop = nim("  - {do: best_move 1 1 0, returns: }\n");
    let before = shop.read("hw/rules.yaml");
    assert_has(
        &shop.referee("run hw --bless").exits(2).stderr,
        "`best_move [1, 1, 0]` unspecified",
    );
    assert_eq!(shop.read("hw/rules.yaml"), before);
    shop.write("hw/rules.yaml", before.replace("returns: ", "error: any"));
    assert_has(&shop.referee("audit hw").exits(1).stdout, "1 of 1 scenario unfair");
    assert_has(&shop.referee("run hw").exits(2).stderr, "any answer to it is fair");
}

#[test]
fn a_bad_helper_is_the_instructors_error_with_its_cause_and_a_short_game() {
    let shop = nim("  - {do: [take, 1 1 1, 0, 1], returns: 0 1 1}");
    shop.write("class/ann/nim.py", NIM);
    let can_win = "def can_win(piles):\n";
    for (code, said) in [
        (changed("def can_win", "def can_lose"), "its helper `can_win` is missing"),
        (
            changed(can_win, &format!("{can_win}    assert piles != [3, 2, 2]\n")),
            "`new; best_move [3, 2, 2]`: its helper `can_win` gave error assertion_error at can_win(nim.py:12)",
        ),
        (
            changed(can_win, &format!("{can_win}    return 'yes'\n")),
            "is \"yes\", but is declared as true or false",
        ),
        (
            changed(
                "return winning_moves(piles)[0]",
                "return winning_moves(piles)[0] if piles != [3, 2, 2] else (1, 2)",
            ),
            "`new; best_move [3, 2, 2]`: it returns (1, 2), but its helper `winning_moves` allows only",
        ),
        (
            changed("[[a, b, c] for", "[[a, b, None] for"),
            "the result of its helper `some_piles` has an item",
        ),
        (changed("for c in range(4)", "for c in []"), "its helper `some_piles` gives no value"),
    ] {
        shop.write("hw/solution/nim.py", code);
        assert_has(
            &shop.referee("fuzz hw/game.yaml --games 8 --python class/ann").exits(2).stderr,
            said,
        );
    }

    shop.write("hw/solution/nim.py", changed("def can_win", "def can_lose"));
    assert_has(&shop.grade("").exits(3).stdout, "its helper `can_win` is missing");
    assert_eq!(shop.result("ann")["status"], "not_graded");
    assert_has(&shop.read("out/grades.csv"), "has no function `can_win`");
    assert_names_no_helper(&shop, "out/students");
}

#[track_caller]
fn assert_names_no_helper(shop: &Workshop, folder: &str) {
    let files = walkdir::WalkDir::new(shop.path(folder)).into_iter();
    let texts: Vec<_> =
        files.filter_map(|it| fs::read_to_string(it.unwrap().path()).ok()).collect();
    assert!(texts.len() >= 3);
    for text in texts {
        let helpers = ["can_win", "winning_moves", "some_piles"];
        assert!(!helpers.iter().any(|helper| text.contains(helper)), "{text}");
    }
}

#[test]
fn a_kit_names_no_helper_and_still_takes_every_fair_answer() {
    let steps = format!("  - {{do: best_move 1 1 1, {ANY_PILE}}}\n  - {{do: [take, 1 1 1, 0, 1]}}");
    let shop = nim(&steps);
    shop.referee("pack student hw kit").exits(0);
    assert_names_no_helper(&shop, "kit");
    shop.write("ann/nim.py", changed("(piles)[0]", "(piles)[-1]"));
    assert_eq!(shop.referee("check kit ann --format json").exits(0).json()["score"], 6);
}

const RACE: &str = "
class Game:
    def __init__(self):
        self.total = 0
    def add(self, step):
        if self.total >= 6:
            raise ValueError
        self.total += step
    def reply(self):
        self.total += self.replies()[0]
        return self.replies()[0]
    def replies(self):
        return [1, 2]
    def goes_on(self):
        return self.total < 6
";

fn race() -> Workshop {
    let shop = Workshop::new();
    shop.write("solution/game.py", RACE).write(
        "game.yaml",
        "name: race
reference: {python: {dir: solution, file: game.py, class: Game}}
operations:
  add: {args: {step: 1..2}, errors: any}
  reply: {returns: 1..2, any_of: replies, only_when: goes_on}
move: [add, reply]
state: {total: int}
",
    );
    shop
}

#[test]
fn a_game_ends_where_a_fair_move_parts_from_the_references() {
    let shop = race();
    let fuzz = |code: String| {
        shop.write("ann/game.py", code).referee("fuzz game.yaml --games 1 --python ann")
    };
    fuzz(RACE.replace("[1, 2]", "[2]")).exits(0);
    assert_has(&fuzz(RACE.replace("[1, 2]", "[3]")).exits(1).stdout, "expected 1 or 2, got 3");

    let steps = "[{do: reply, one_of: [{returns: 1}, {returns: 2}]}, {expect: {total: 1}}]";
    shop.write("a.yaml", format!("game: game.yaml\nscenarios: [{{name: a, steps: {steps}}}]"));
    assert_has(&shop.referee("run a.yaml").exits(2).stderr, "nothing after it is certain");
}

#[test]
fn a_helper_that_changes_the_game_is_named() {
    let shop = race();
    let counting = RACE.replace(
        "        return self.total < 6",
        "        self.total += 1\n        return self.total < 6",
    );
    shop.write("ann/game.py", RACE).write("solution/game.py", counting);
    let said = shop.referee("fuzz game.yaml --games 1 --python ann").exits(2).stderr;
    assert_has(&said, "; reply`: it answers differently");
    assert_has(&said, "Its helper `goes_on` must change nothing");
}

#[test]
fn the_reference_is_not_blamed_for_a_value_that_referee_made_up() {
    let shop = Workshop::new();
    let right = "def top(rows):\n    return max(rows[0][1], rows[-1][0])\n";
    let game = |args: &str| {
        let reference = "reference: {python: {dir: solution, file: a.py}}";
        format!(
            "name: a\n{reference}\noperations: {{top: {{args: {{rows: {args}}}, returns: int}}}}"
        )
    };
    shop.write("solution/a.py", right).write("game.yaml", game("{list: {list: int}}"));
    shop.write("bo/a.py", right.replace("max", "min"));
    shop.referee("fuzz game.yaml --games 2 --python solution").exits(0);
    let found = shop.referee("fuzz game.yaml --games 2 --python bo").exits(1).stdout;
    assert_has(&found, "top returns a wrong value");

    shop.write("game.yaml", game("{list: int}"));
    let said = shop.referee("fuzz game.yaml --games 2 --python solution").exits(2).stderr;
    assert_has(&said, "does not say enough about the arguments of `top`");
    assert!(!said.contains("at fault"), "{said}");

    shop.write("solution/a.py", format!("{right}def fair(rows):\n    return [9]\n"));
    shop.write(
        "game.yaml",
        game("{list: {list: int}}").replace("returns", "any_of: fair, returns"),
    );
    let said = shop.referee("fuzz game.yaml --games 2 --python solution").exits(2).stderr;
    assert_has(&said, "needs narrower types or another helper, since referee made up the values");

    shop.write("game.yaml", game("{list: {list: 0..9, length: 1}, length: 1}"));
    let said = shop.referee("fuzz game.yaml --games 2 --python solution").exits(2).stderr;
    assert_has(&said, "is at fault in `new; top ");
}
