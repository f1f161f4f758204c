"""Classes of submissions, derived from a correct solution by seeded edits.

The bytecode of every class differs between any two submissions, so no cache can answer for one.
"""

from __future__ import annotations

import random
import re
from dataclasses import dataclass
from pathlib import Path

from faults import Bug, Mix, Solution
from measure import require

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


@dataclass(frozen=True)
class Class:
    folder: Path
    solution: Solution
    # Each student's bugs, by their id.
    bugs: dict[str, tuple[Bug, ...]]

    def __len__(self) -> int:
        return len(self.bugs)

    @property
    def first(self) -> Path:
        return self.folder / student_id(0)

    @property
    def first_with_bugs(self) -> Path:
        return self.folder / min(self.faulty)

    @property
    def faulty(self) -> set[str]:
        return {student for student, bugs in self.bugs.items() if bugs}

    @property
    def caught_by_the_baseline(self) -> set[str]:
        """Those that it must fail. Its tests need not see the further bugs."""
        further = set(self.solution.further_bugs)
        return {student for student, bugs in self.bugs.items() if set(bugs) - further}


def write_class(
    root: Path, solution: Solution, mix: Mix, count: int, into: Path
) -> Class:
    folder = root / solution.folder
    files = {
        path.relative_to(folder): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file()
    }
    bugs = {student_id(number): mix(solution, number) for number in range(count)}
    for number, (student, own) in enumerate(bugs.items()):
        chance = random.Random(number)
        names = {
            name: name + chance.choice(SUFFIXES) for name in solution.free_names.split()
        }
        for path, content in files.items():
            if vary := VARY.get(path.suffix):
                source = content.decode()
                for bug in (bug for bug in own if bug.file == path.name):
                    require(bug.right in source, f"{path} lacks {bug.right!r}")
                    source = source.replace(bug.right, bug.wrong)
                content = vary(rename(source, names), number, chance).encode()
            target = into / student / path
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content)
    return Class(into, solution, bugs)
