//! Unmodified Python: files as students hand them in, and what their code may do in play.

use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use crate::workshop::{REFEREE, Run, Workshop, assert_has, python};

const GAME: &str = "
name: till
operations:
  add_up: {args: {amount: int}, returns: int, errors: [illegal_argument, too_much]}
state: {total: int}
";

const RULES: &str = "
game: game.yaml
scenarios:
  - {name: adds, steps: [{do: add_up 2, returns: 2}, {do: add_up 3, expect: {total: 5}}]}
  - {name: refuses, steps: [{do: add_up -1, error: illegal_argument}, {do: add_up 1, returns: 1}]}
";

/// A right answer with no class, so that whatever a demo leaves behind shows.
const TILL: &str = "total = 0
def add_up(amount):
    global total
    if amount < 0:
        raise ValueError('négatif')
    total += amount
    return total
";

fn course(keys: &str) -> Workshop {
    let shop = Workshop::new();
    let checks = "checks: [{name: Rules, points: 10, scenarios: rules.yaml}]";
    shop.write("hw/game.yaml", GAME).write("hw/rules.yaml", RULES).write(
        "hw/assignment.yaml",
        format!("name: Till\ngame: game.yaml\nsubmission: {{python: {{{keys}}}}}\n{checks}"),
    );
    shop
}

/// One student: their files, their score with its status, and words in their result.
type Case<'a> = (&'a [(&'a str, &'a str)], &'a str, &'a str);

/// Marks them all as one class, since that prepares Python only once.
#[track_caller]
fn assert_marks(shop: &Workshop, cases: &[Case<'_>]) {
    for (at, (files, ..)) in cases.iter().enumerate() {
        for (name, text) in *files {
            shop.write(&format!("class/s{at}/{name}"), text.replace("TILL\n", TILL));
        }
    }
    let run = shop.grade("--layout folders");
    assert!(shop.path("out/grades.csv").exists(), "{run:?}");
    for (at, (files, standing, words)) in cases.iter().enumerate() {
        let mark = shop.result(&format!("s{at}"));
        let found = format!("{} {}", mark["score"], mark["status"].as_str().unwrap());
        assert_eq!(found, *standing, "{files:?}\n{mark:#}");
        assert_has(&mark.to_string(), words);
    }
}

const FULL: &str = "10 graded";
const LEFT_OUT: &str = "was left out";

#[test]
fn code_that_plays_as_it_is_imported_is_left_out_and_set_up_is_kept() {
    let till = |text| [("till.py", text)];
    #[rustfmt::skip]
    assert_marks(&course("file: till.py"), &[
        (&till("TILL\nadd_up(7)\nprint(add_up(-1))\n"), FULL, "with 1 more up to line 9"),
        (&till("TILL\nwhile True:\n    add_up(int(input()))\n"), FULL, LEFT_OUT),
        (&till("TILL\ndef main():\n    add_up(1)\n    quit()\nmain()\n"), FULL, LEFT_OUT),
        (&till("import sys\nname = input()\nprint(name)\nsys.exit()\nTILL\n"), FULL, LEFT_OUT),
        (&till("while True:\n    pass\nundefined\nraise SystemExit\nTILL\n"), FULL, LEFT_OUT),
        (&till("TILL\nassert add_up(1) == 2\nimport unittest\nunittest.main()\n"), FULL, LEFT_OUT),
        (&till("TILL\nif __name__ == '__main__':\n    add_up(int(input()))\n"), FULL, ""),
        (&till("TILL\ntotal = None\ndef start():\n    global total\n    print('hi')\n    total = 0\nstart()\n"), FULL, ""),
        (&till("TILL\nplain = add_up\nsame = {}\ndef fill(table):\n    table.update({n: n for n in range(-9, 9)})\n\
                fill(same)\nadd_up = lambda n: plain(same[n])\n"), FULL, ""),
        (&till("TILL\ntotal = int(input())\n"), FULL, LEFT_OUT),
        (&till("import sys\ninput = sys.stdin.readline\nwho = sys.argv[1]\nTILL\nx = add_up(1)\ndel x\n"), FULL, "up to line 12"),
        (&till("TILL\nadd_up = add_up(1)\n"), FULL, LEFT_OUT),
        (&till("TILL\nlist(map(add_up, [1, 2]))\n"), FULL, LEFT_OUT),
        // A fault is final beside a harmless demo, but not where a guess may have caused it.
        (&till("TILL\ntotal = 1\nprint('hello')\n"), "0 needs_review", "no scenario passed"),
        (&till("def add_up(n):\n    return 1 if n > 0 else int('x')\nprint(add_up(1))\n"), "5 graded", LEFT_OUT),
        (&till("TILL\ntotal = 1\nprint(add_up(1))\n"), "0 needs_review", "it changes `total`"),
        (&till("STEP = int(input())\ndef add_up(n):\n    return n * STEP\n"), "0 needs_review", "a value from till.py:1"),
        (&till("TILL\ntotal = 1 // 0\n"), "0 needs_review", "ZeroDivisionError"),
    ]);
}

#[test]
fn a_missing_library_costs_nothing_unless_it_is_used_and_is_never_final() {
    let till = |text| [("till.py", text)];
    let hidden = "import no_such\nTILL\nplain = add_up\ndef add_up(n):\n    try:\n        \
                  n < 0 and no_such.beep()\n    except:\n        pass\n    return plain(n)\n";
    #[rustfmt::skip]
    assert_marks(&course("file: till.py"), &[
        (&till("import pygame, math\npygame.init()\nw, h = pygame.display.size()\n\
                class Coin(pygame.sprite.Sprite):\n    size = w * 2\nTILL\n"), FULL, "`pygame` needs a screen"),
        (&till("from tkinter import *\nTILL\nroot = Tk()\nButton(root, command=add_up).pack()\nroot.mainloop()\n"), FULL, "`tkinter`"),
        (&till("try:\n    import no_such\nexcept ImportError:\n    no_such = 0\nTILL\ntotal = no_such\n"), FULL, ""),
        (&till(hidden), "5 needs_review", "the code uses `no_such`, which is not installed here"),
        (&till("def add_up(n):\n    import no_such\n"), "0 needs_review", "No module named 'no_such'"),
    ]);
}

#[test]
fn the_work_is_found_under_other_names_and_in_several_modules() {
    let shop = course("file: till.py, support: given");
    shop.write("hw/given/limits.py", "START = 0\n");
    let right = "TILL\n";
    #[rustfmt::skip]
    assert_marks(&shop, &[
        (&[("Till.PY", right)], FULL, "was taken as till.py"),
        (&[("till (1).py", right)], FULL, "was taken as till.py"),
        (&[("till.py.txt", right)], FULL, "was taken as till.py"),
        (&[("hw-3 final.py", right), ("notes.py", "oops(")], FULL, "was taken as till.py"),
        (&[("a/b/till.py", "from a.b.values import ZERO\nTILL\ntotal = ZERO\n"), ("a/b/values.py", "ZERO = 0")], FULL, "in the folder a/b/"),
        (&[("till.py", "from .parts.io import add_up, get_total\n"),
           ("parts/io.py", "TILL\ndef get_total():\n    return total\nadd_up(4)\n")], FULL, "parts/io.py"),
        (&[("till.py", "import json, loader\nTILL\ntotal = json.ZERO + loader.ZERO\n"),
           ("json.py", "ZERO = 0\n"), ("loader.py", "ZERO = 0\n")], FULL, ""),
        (&[("till.py", "import limits\nTILL\ntotal = limits.START\n"), ("limits.py", "START = 9\n")],
            FULL, "the assignment supplies limits.py"),
        (&[("till.py", "TILL\ntotal = int(open('Start.txt').read())\n"), ("start.txt", "0")], FULL, "Start.txt"),
        (&[("one.py", right), ("two.py", "TILL\ntotal = 1\n")], "10 needs_review", "two.py is another copy"),
        (&[("till.ipynb", "{}")], "0 needs_review", "there is till.ipynb instead"),
    ]);
}

#[test]
fn a_syntax_error_is_final_only_if_any_python_would_give_it() {
    let shop = course("file: till.py");
    let windows = format!("\u{feff}{}", TILL.replace('\n', "\r\n"));
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin = |text: &str| text.chars().map(|c| c as u8).collect::<Vec<u8>>();
    shop.write("class/s0/till.py", wide).write("class/s1/till.py", latin(TILL));
    shop.write("class/s2/till.py", latin("é = 1 ¤ 2\n"));
    #[rustfmt::skip]
    assert_marks(&shop, &[
        (&[], FULL, "was read as UTF-16"),
        (&[], FULL, "was read as Windows-1252"),
        (&[], "0 needs_review", "may have been read wrongly"),
        (&[("till.py", &windows)], FULL, ""),
        (&[("till.py", "TILL\ndef more(n)\n    pass\n")], "0 graded", "def more(n)"),
        (&[("till.py", "import part\n"), ("part.py", "\nreturn 1\n")], "0 graded", "part.py:2: SyntaxError"),
    ]);
    let version = shop.command(python()).args(["-c", "type T = int"]).output().unwrap();
    let expected = if version.status.success() { FULL } else { "0 needs_review" };
    let run = shop.write("work/till.py", format!("type Cents = int\n{TILL}")).check("");
    assert_eq!(run.standing(), expected);
}

#[test]
fn a_class_keeps_its_secrets_and_nothing_else() {
    let class = |body: &str| {
        format!(
            "import functools, os, sys
class Bad(ValueError): pass
class Base:
    def __init__(self): self.__total = 0
    def bump(self, n):
        if n < 0: raise Bad
        self.__total += n
        return self.__total
@functools.lru_cache
def once(): return []
class Till(Base):
    made = []
    {body}
Till().bump(5)
"
        )
    };
    #[rustfmt::skip]
    let cases = [
        ("def addUp(self, n): return self.bump(n)", FULL, LEFT_OUT),
        ("def add_up(self, n, seen=[]):\n        for it in (seen, once(), Till.made): it.append(n)\n        \
          return self.bump(n) + len(seen + once() + Till.made) // 7", FULL, ""),
        ("def add_up(self, n):\n        os.write(1, b'{\"id\":4,\"ok\":9}\\n'); os.read(0, 99); sys.stdin.read()\n        \
          print('a'); sys.stdout.close(); sys.stderr.detach(); sys.stdout = None\n        return self.bump(n)", FULL, ""),
        ("def add_up(self, n): return self.bump(n) if n > 0 else [][n]", "5 graded", "at add_up(till.py:13)"),
        ("def add_up(self, n): return self.bump(n) if n > 0 else self.add_up(n)", "5 graded", "the stack overflowed"),
        ("def add_up(self, n): return self.bump(n) if n > 0 else os._exit(0)", "5 graded", "\"crash\""),
        ("def add_up(self, n): return self.bump(n) if n > 0 else [0] * 10**15", "5 graded", "\"memory_limit\""),
        ("def add_up(self, n): raise NotImplementedError", "0 graded", "not implemented"),
        ("def add_up(n): return n", "0 needs_review", "`add_up` cannot be called with 1 argument"),
    ];
    let texts = cases.map(|(body, ..)| class(body));
    let files = texts.each_ref().map(|text| [("till.py", &**text)]);
    let cases = files.iter().zip(cases).map(|(files, it)| (&files[..], it.1, it.2));
    assert_marks(&course("file: till.py, class: Till"), &cases.collect::<Vec<_>>());
}

/// Runs `work` with the `python3` of this folder.
fn check_with(shop: &Workshop, folder: &str) -> Run {
    let path = format!("{}:{}", shop.path(folder).display(), std::env::var("PATH").unwrap());
    Run::of(shop.command(REFEREE).args(["check", "hw", "work", "--format=json"]).env("PATH", path))
}

#[test]
fn the_packages_of_a_virtual_environment_and_of_the_system_can_be_used() {
    let shop = course("file: till.py");
    shop.shell(
        "/usr/bin/python3 -m venv --without-pip --system-site-packages env && \
         cd env/lib/python3*/site-packages && echo 'ZERO = 0' > course_kit.py",
    )
    .exits(0);
    let start = "total = numpy.zeros(2, int)[course_kit.ZERO]";
    shop.write("work/till.py", format!("import numpy, course_kit\n{TILL}{start}\n"));
    assert_eq!(check_with(&shop, "env/bin").standing(), FULL);
}

#[test]
fn an_old_python_or_broken_support_is_not_the_students_fault() {
    let shop = course("file: till.py, support: given.py");
    shop.write("work/till.py", TILL).write("hw/given.py", "def (\n");
    assert_has(&shop.check("").exits(2).stderr, "own Python does not compile: given.py:1");
    shop.write("old/python3", "#!/bin/sh\nprintf '\\000%s\\000/bin/sh\\000' 3.8.10\n");
    std::fs::set_permissions(shop.path("old/python3"), PermissionsExt::from_mode(0o755)).unwrap();
    let mark = check_with(&shop, "old").json();
    assert_eq!(mark["status"], "not_graded");
    assert_has(&mark.to_string(), "is Python 3.8.10: install Python 3.9 or newer");
}

const VALUES: &str = "
import collections, dataclasses, enum, fractions, itertools
X = 'cross'
class Side(enum.Enum): UP = 1
@dataclasses.dataclass
class Tile: value: int; side: object
board = [[None, 'X'], [' ', Side.UP]]
def same(value): return value
def is_x(cell): return cell is X
def tile(value): return Tile(value, None) if value else None
def spoil(row, other):
    row.append(1)
    raise KeyError
def make(text): return eval(text)
def loop():
    row = []
    row += [row, row]
    return row
def flood(): print('\\0' * 10**6); return 'x' * 690000
";

/// The host's replies to these calls, as they are on the wire.
fn replies(calls: &[(&str, Value)]) -> Vec<Value> {
    let shop = Workshop::new();
    let talk = |folder: &str, module: &str, requests: Vec<(&str, Value)>| {
        let folder = crate::workshop::repository(&format!("src/languages/python/{folder}"));
        let code =
            format!("import sys; sys.path[0] = {folder:?}; import {module}; {module}.main()");
        let line = |(id, (op, args))| format!("{}\n", json!({"id": id, "op": op, "args": args}));
        let lines: String = requests.into_iter().enumerate().map(line).collect();
        let run = Run::fed(shop.command(python()).args(["-SB", "-c", &code]), &lines);
        assert!(run.code == Some(0) && run.stdout.lines().all(|line| line.len() < 1 << 20));
        Vec::from_iter(run.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()))
    };
    let ask = ["-Sc", "import json, sys; print(json.dumps(sys.path[1:]))"];
    let path = Run::of(shop.command(python()).args(ask)).json();
    let job = json!({
        "sources": [{"path": "a.py", "text": VALUES}], "root": "", "file": "a.py", "supplied": [],
        "operations": null, "names": [], "path": path,
    });
    talk("survey", "survey", vec![("survey", json!([job]))]);
    let hello = json!({
        "class": null, "code": "code", "path": path, "errors": [], "fields": {"board": true},
        "operations": {"spoil": {"keeps": [0, 1]}, "other": {"method": "same"}},
    });
    talk("host", "serve", [&[("@hello", json!([hello]))], calls].concat()).split_off(1)
}

#[test]
fn the_host_builds_and_describes_tagged_values() {
    let tagged = |tag: &str, items: Value| json!({"@": tag, "items": items});
    let of =
        |tag: &str, class: &str, items: Value| json!({"@": tag, "class": class, "items": items});
    let nested =
        tagged("map", json!([[tagged("tuple", json!([1, 2.5])), tagged("set", json!(["a"]))]]));
    let up = json!({"@": "enum", "class": "Side", "name": "UP"});
    let too_large = |class: &str| {
        let text = format!("<{class}: too large, endless or holding itself>");
        json!({"@": "object", "class": class, "text": text})
    };
    let make = |text: &str, expected: Value| ("make", json!([text]), expected);
    #[rustfmt::skip]
    let cases = [
        ("other", json!([nested]), nested.clone()),
        ("same", json!([of("tuple", "Tile", json!([2, up]))]),
            of("record", "Tile", json!([2, {"@": "enum", "name": "UP", "value": 1}]))),
        ("is_x", json!(["cross"]), json!(true)),
        ("tile.value", json!([4]), json!(4)),
        ("tile.value", json!([0]), Value::Null),
        ("state", json!([]), json!({"board": [". X", ". U"]})),
        ("loop", json!([]), too_large("list")),
        make("itertools.count()", too_large("count")),
        make("10 ** 5000", too_large("int")),
        make("(n for n in range(2))", of("items", "generator", json!([0, 1]))),
        make("{1: 2}.keys()", of("items", "dict_keys", json!([1]))),
        make("collections.namedtuple('P', 'x y')(1, True)", of("record", "P", json!([1, true]))),
        make("collections.deque([fractions.Fraction(1, 2), '\\ud800'])", json!([0.5, "?"])),
        make("-float('inf')", json!({"@": "float", "text": "-inf"})),
        make("object()", json!({"@": "object", "class": "object"})),
    ];
    let mut calls: Vec<_> = cases.iter().map(|(op, args, _)| (*op, args.clone())).collect();
    calls.extend([("flood", json!([])), ("spoil", json!([[], []]))]);
    let replies = replies(&calls);
    for ((op, args, expected), reply) in cases.iter().zip(&replies) {
        assert_eq!(reply.get("ok"), Some(expected), "{op} {args}: {reply}");
    }
    let spoilt = replies.last().unwrap();
    assert_eq!((&spoilt["error"], &spoilt["changed"]), (&json!("key_error"), &json!([0])));
}
