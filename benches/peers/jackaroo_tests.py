"""Translates the bundled Jackaroo scenarios into a JUnit class, one test for each."""

from __future__ import annotations

import json
from typing import Any

import yaml  # type: ignore[import-untyped]

from inputs import MILESTONES
from measure import require

Node = dict[str, Any]

# The operations whose last parameter is a list, and how many parameters come before it.
LIST_AFTER = {"arrange": 0, "set_traps": 0, "set_pool": 0, "play": 1, "variety": 2}
# State fields and results that are lists, by whether their order counts.
ORDERED = [
    "home",
    "safe_cells",
    "zone_owners",
    "names",
    "colours",
    "hands",
    "hand_sizes",
    "copies",
    "load_cards",
    "load_rows",
]
UNORDERED = [
    "board",
    "traps",
    "bases",
    "entries",
    "cpus",
    "colour_set",
    "pool",
    "fire_pit",
    "draw_cards",
    "wrong_accessors",
    "wrong_managers",
    "get_actionable_marbles",
]
SCENARIO_KEYS = {"name", "steps", "repeat", "points", "tags", "hint", "needs"}
STEP_KEYS = {"do", "moves", "returns", "error", "expect", "one_of"}

HEADER = """\
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;
import referee.Scenario;

class GamesTest {
"""


def hands(text: str) -> list[list[str]]:
    return [hand.split() for hand in text.split("/")]


def literal(value: object) -> str:
    if isinstance(value, list):
        return f"List.of({', '.join(map(literal, value))})"
    word = str(value)
    if word == "null":
        return "(Object) null"
    is_bare = word.removeprefix("-").isdigit() or word in ("true", "false")
    return word if is_bare else json.dumps(word)


def parse_call(written: str | list[Any]) -> list[Any]:
    if isinstance(written, list):
        return written
    op, *args = written.split()
    if op == "set_hands":
        return [op, hands(" ".join(args))]
    if op in LIST_AFTER:
        return [op, *args[: LIST_AFTER[op]], args[LIST_AFTER[op] :]]
    return [op, *args]


def expand_move(move: str) -> list[list[Any]]:
    first, *rest = move.split(":")
    special: dict[str, list[list[Any]]] = {
        "skip": [],
        "cpu": [["cpu_play"]],
        "lose": [["select_card", *rest]],
    }
    action = special.get(first, [["play", first, rest]])
    return [*action, ["end_player_turn"], ["check_win"]]


def as_text(value: object, ordered: bool) -> str:
    """As `Scenario.text` writes it."""
    if not isinstance(value, list):
        return str(value)
    texts = [as_text(item, ordered=False) for item in value]
    return f"[{', '.join(texts if ordered else sorted(texts))}]"


def comparison(name: str, value: object) -> str:
    if isinstance(value, str) and name in ORDERED + UNORDERED:
        value = hands(value) if name == "hands" else value.split()
    ordered = name not in UNORDERED
    return f"{json.dumps(as_text(value, ordered))}, {json.dumps(ordered)}"


def condition(op: str, group: Node) -> str:
    """`op` is empty for a step that only looks."""
    error = group.get("error")
    if not op:
        parts = []
    elif error is None:
        parts = ["s.accepted()"]
    elif error == "any":
        parts = ["!s.accepted()"]
    else:
        parts = [f's.threw("{error.title().replace("_", "")}Exception")']
    if "returns" in group:
        parts.append(f"s.returned({comparison(op, group['returns'])})")
    for field, value in group.get("expect", {}).items():
        parts.append(f's.has("{field}", {comparison(field, value)})')
    return " && ".join(parts)


def statements(step: Node) -> list[str]:
    require(step.keys() <= STEP_KEYS, f"the JUnit tests cannot express {step}")
    calls = [parse_call(step["do"])] if "do" in step else []
    calls += [
        call for move in step.get("moves", "").split() for call in expand_move(move)
    ]
    lines: list[str] = []
    op = ""
    for call in calls:
        if op:
            running = {"returns": "null"} if op == "check_win" else {}
            lines.append(f"assertTrue({condition(op, running)});")
        lines.append(f"s.attempt({', '.join(map(literal, call))});")
        op = call[0]
    groups = [condition(op, step | group) for group in step.get("one_of", [{}])]
    return [*lines, f"assertTrue({' || '.join(groups)});"]


def test_method(name: str, scenario: Node) -> str:
    unknown = scenario.keys() - SCENARIO_KEYS
    require(not unknown, f"the JUnit tests cannot express {unknown}")
    steps = scenario["steps"]
    if parse_call(steps[0].get("do", "state"))[0] != "new":
        steps = [{"do": "new game"}, *steps]
    body = "".join(
        f"            {line}\n" for step in steps for line in statements(step)
    )
    return (
        f"    @Test\n    void {name}() throws Throwable {{\n"
        f"        for (int run = 0; run < {scenario.get('repeat', 1)}; run++) {{\n"
        "            Scenario s = new Scenario(new JackarooAdapter());\n"
        f"{body}        }}\n    }}\n"
    )


def source() -> str:
    methods = []
    for path in sorted(path for part in MILESTONES for path in part.glob("*.yaml")):
        # Every scalar stays text, since only its field says what type it has.
        file = yaml.load(path.read_text(), yaml.BaseLoader)
        for at, scenario in enumerate(file.get("scenarios", [])):
            steps = file.get("setup", []) + scenario["steps"]
            name = f"{path.parent.name}_{path.stem}_{at}"
            methods.append(test_method(name, scenario | {"steps": steps}))
    return HEADER + "\n".join(methods) + "}\n"
