"""Classes of submissions, derived from a correct solution by seeded edits.

The bytecode of every class differs between any two submissions, so no cache can answer for one.
"""

from __future__ import annotations

import random
import re
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Bug:
    file: str
    right: str
    wrong: str


@dataclass(frozen=True)
class Solution:
    folder: str
    # Private methods and locals that the assignment does not name.
    free_names: str
    bugs: tuple[Bug, ...]


CONNECT_FOUR = Solution(
    "fixtures/connect4/java",
    "countMatches requirePlayer requireDrop tryDrop shouldWin won count",
    (
        Bug("ConnectFour.java", " || hasFour(1, -1)", ""),
        Bug("ConnectFour.java", ">= 4;", ">= 5;"),
        Bug("ConnectFour.java", "if (won || numDropped", "if (numDropped"),
        Bug("ConnectFour.java", 'StateException("column', 'ArgumentException("column'),
        Bug("ConnectFour.java", " + countMatches(-down, -right)", ""),
    ),
)
JACKAROO = Solution(
    "fixtures/jackaroo/java",
    "activePlayer seatAfter playerOf pathOnTrack pathInSafeZone seatOf isActive "
    "isProtected splitRow createCard rankOf suitOf occupant candidates",
    (
        Bug("Board.java", "jumped > 1", "jumped > 2"),
        Bug("Board.java", "TRAP_COUNT = 8", "TRAP_COUNT = 7"),
        Bug("Game.java", "MAX_SPLIT = 6", "MAX_SPLIT = 7"),
    ),
)
MANCALA = Solution(
    "specs/mancala/solution",
    "_PITS _STORE _board _players _seeds _has_ended _sown in_hand place last lead",
    (
        Bug("Mancala.py", "and board[last] == 1:", "and board[last] == 0:"),
        Bug("Mancala.py", "if not 1 <= pit <= 6:", "if not 0 <= pit <= 6:"),
        Bug("Mancala.py", "if place != _STORE[3 - player]:", "if place >= 0:"),
        Bug("Mancala.py", " or not any(self._seeds(2))", ""),
        Bug("Mancala.py", "1 if lead > 0 else 2", "2 if lead > 0 else 1"),
    ),
)

SUFFIXES = ("Now", "Here", "Of", "For", "Impl", "Aux", "Step", "Fn", "Own", "Alt")
JAVA_STATEMENTS = (
    "total = total * {a} + {b};",
    "total ^= total >>> {a};",
    "total += Math.max(total % {a}, {b});",
    "if (total > {b}) {{\n            total -= {a};\n        }}",
    "for (int i = 0; i < {a}; i++) {{\n            total += i * {b};\n        }}",
    'total += ("step " + total + " of {b}").length();',
)
PYTHON_STATEMENTS = (
    "total = total * {a} + {b}",
    "total ^= total >> {a}",
    "total += max(total % {a}, {b})",
    "if total > {b}:\n            total -= {a}",
    "for i in range({a}):\n            total += i * {b}",
    'total += len(f"step {{total}} of {b}")',
)


def statements(templates: tuple[str, ...], chance: random.Random) -> list[str]:
    return [
        template.format(a=chance.randint(2, 30), b=chance.randint(2, 999))
        for template in chance.choices(templates, k=chance.randint(1, 3))
    ]


def java_method(number: int, ordinal: int, chance: random.Random) -> str:
    body = [f"int total = start + {number};"]
    body += [*statements(JAVA_STATEMENTS, chance), "return total;"]
    name = f"tally{chance.choice(SUFFIXES)}{ordinal}"
    lines = "".join(f"        {line}\n" for line in body)
    return f"\n    private static int {name}(int start) {{\n{lines}    }}\n"


def python_method(number: int, ordinal: int, chance: random.Random) -> str:
    body = [f"total = start + {number}"]
    body += [*statements(PYTHON_STATEMENTS, chance), "return total"]
    name = f"_tally_{chance.choice(SUFFIXES).lower()}{ordinal}"
    lines = "".join(f"        {line}\n" for line in body)
    return f"\n    def {name}(self, start: int) -> int:\n{lines}"


def rename(source: str, names: dict[str, str]) -> str:
    return re.sub(rf"\b({'|'.join(names)})\b", lambda name: names[name[0]], source)


def vary_java(source: str, number: int, chance: random.Random) -> str:
    source = re.sub(
        r'Exception\("', lambda start: f"{start[0]}E{chance.randrange(100)} ", source
    )
    if re.search(r"^public (abstract )?class", source, re.MULTILINE):
        count = chance.randint(1, 3) if source.count("\n") > 100 else 1
        methods = "".join(java_method(number, at, chance) for at in range(count))
        source = f"{source.rstrip().removesuffix('}')}{methods}}}\n"
    return f"// Submission {number}\n{source}"


def vary_python(source: str, number: int, chance: random.Random) -> str:
    """The file must end inside a class. Its messages stay, since the assignment fixes them."""
    count = chance.randint(1, 3)
    methods = "".join(python_method(number, at, chance) for at in range(count))
    return f"# Submission {number}\n{source}{methods}"


VARY = {".java": vary_java, ".py": vary_python}


def student_id(number: int) -> str:
    return f"s{number:04}"


def first(students: Path) -> Path:
    """It has no bug."""
    return students / student_id(0)


def has_bug(number: int) -> bool:
    """One in ten, placed early so that a small trial has one too."""
    return number % 10 == 1


def write_class(root: Path, solution: Solution, count: int, into: Path) -> None:
    folder = root / solution.folder
    files = {
        path.relative_to(folder): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file()
    }
    for number in range(count):
        chance = random.Random(number)
        names = {
            name: name + chance.choice(SUFFIXES) for name in solution.free_names.split()
        }
        bug = solution.bugs[number // 10 % len(solution.bugs)]
        for path, content in files.items():
            if vary := VARY.get(path.suffix):
                source = content.decode()
                if has_bug(number) and path.name == bug.file:
                    source = source.replace(bug.right, bug.wrong)
                content = vary(rename(source, names), number, chance).encode()
            target = into / student_id(number) / path
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content)
