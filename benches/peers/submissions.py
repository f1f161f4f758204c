"""Classes of Java submissions, derived from a correct solution by seeded edits.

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

SUFFIXES = ("Now", "Here", "Of", "For", "Impl", "Aux", "Step", "Fn", "Own", "Alt")
STATEMENTS = (
    "total = total * {a} + {b};",
    "total ^= total >>> {a};",
    "total += Math.max(total % {a}, {b});",
    "if (total > {b}) {{\n            total -= {a};\n        }}",
    "for (int i = 0; i < {a}; i++) {{\n            total += i * {b};\n        }}",
    'total += ("step " + total + " of {b}").length();',
)


def extra_method(number: int, ordinal: int, chance: random.Random) -> str:
    body = [f"int total = start + {number};"]
    for statement in chance.choices(STATEMENTS, k=chance.randint(1, 3)):
        body.append(statement.format(a=chance.randint(2, 30), b=chance.randint(2, 999)))
    body.append("return total;")
    name = f"tally{chance.choice(SUFFIXES)}{ordinal}"
    lines = "".join(f"        {line}\n" for line in body)
    return f"\n    private static int {name}(int start) {{\n{lines}    }}\n"


def vary(source: str, names: dict[str, str], number: int, chance: random.Random) -> str:
    source = re.sub(rf"\b({'|'.join(names)})\b", lambda name: names[name[0]], source)
    source = re.sub(
        r'Exception\("', lambda start: f"{start[0]}E{chance.randrange(100)} ", source
    )
    if re.search(r"^public (abstract )?class", source, re.MULTILINE):
        count = chance.randint(1, 3) if source.count("\n") > 100 else 1
        methods = "".join(extra_method(number, at, chance) for at in range(count))
        source = f"{source.rstrip().removesuffix('}')}{methods}}}\n"
    return f"// Submission {number}\n{source}"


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
            if path.suffix == ".java":
                source = content.decode()
                if has_bug(number) and path.name == bug.file:
                    source = source.replace(bug.right, bug.wrong)
                content = vary(source, names, number, chance).encode()
            target = into / student_id(number) / path
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content)
