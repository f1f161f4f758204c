"""Measures how well feedback finds one-line slips. docs/causes.md has the method."""

import argparse
import csv
import json
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]

# For each game: its assignment, its correct program, and the sources that the course supplies.
GAMES = {
    "connect4": ("connect4", "fixtures/connect4/java", ["specs/connect4/support"]),
    "nimmt": ("nimmt", "fixtures/nimmt/java", []),
    "jackaroo": ("jackaroo/milestone2", "fixtures/jackaroo/java", []),
    "mancala": ("mancala", "specs/mancala/solution", []),
}
COLUMNS = ["caught", "causes", "method", "line", "silent", "examples", "sound"]

Slip = dict[str, str]


def plant(game: str, slips: list[Slip], folder: Path) -> None:
    shutil.copytree(ROOT / GAMES[game][1], folder)
    for slip in slips:
        path, at = folder / slip["file"], int(slip["line"]) - 1
        lines = path.read_text().split("\n")
        if lines[at].count(slip["old"]) != 1:
            sys.exit(f"{slip['file']}:{slip['line']} no longer holds {slip['old']}")
        lines[at] = lines[at].replace(slip["old"], slip["new"])
        path.write_text("\n".join(lines))


def right_lines(slip: Slip, folder: Path) -> set[int]:
    """The changed line or, if nothing is left on it, the lines of code on each side."""
    lines = (folder / slip["file"]).read_text().split("\n")
    line = int(slip["line"])
    if lines[line - 1].strip():
        return {line}
    code = [at for at, text in enumerate(lines, 1) if text.strip()]
    return {max(at for at in code if at < line), min(at for at in code if at > line)}


def names_method(cause: dict[str, Any], slip: Slip) -> bool:
    methods = {place.get("method", "-") for place in cause["locations"]}
    return slip["method"] in methods or f"{slip['method']}()" in cause["title"].split()


def paste(game: str, jobs: list[tuple[Path, Path]]) -> list[str]:
    """What becomes of each example when it is run on a program."""
    if game != "mancala":
        supplied = [str(ROOT / folder) for folder in GAMES[game][2]]
        words = [":".join([str(code), str(work), *supplied]) for code, work in jobs]
        command = ["java", str(ROOT / "fixtures/paste/Paste.java"), *words]
        return subprocess.check_output(command, text=True).split()
    ends = []
    for code, work in jobs:
        command = ["timeout", "10", sys.executable, "-Bc", code.read_text()]
        ran = subprocess.run(command, cwd=work, capture_output=True, check=False)
        ends.append("fails" if ran.returncode else "passes")
    return ends


def measure(
    game: str, works: list[list[Slip]], args: argparse.Namespace
) -> Counter[str]:
    home = args.keep / game
    shutil.rmtree(home, ignore_errors=True)
    for number, slips in enumerate(works):
        plant(game, slips, home / f"class/m{number}")
    assignment = ROOT / "specs" / GAMES[game][0]
    grade = [args.referee, "grade", assignment, home / "class", "--out", home / "out"]
    # Some slips make endless loops, and each of those waits out the limit many times.
    grade += ["--timeout", "1s"]
    subprocess.run(grade, check=False, stdout=subprocess.DEVNULL)
    counts = Counter[str]()
    examples: list[tuple[Path, Path]] = []
    for number, slips in enumerate(works):
        work = home / f"class/m{number}"
        mark = json.loads((home / f"out/students/m{number}/result.json").read_text())
        of_play = {
            scenario["name"]
            for check in mark["checks"]
            for scenario in check.get("scenarios", [])
            if "diagnosis" in scenario.get("failure", {})
        }
        causes = [it for it in mark["causes"] if of_play & {*it["scenarios"]}]
        if not causes:
            continue
        places = {(it["file"], it["line"]) for one in causes for it in one["locations"]}
        lines = [{(it["file"], at) for at in right_lines(it, work)} for it in slips]
        found = {
            "caught": True,
            "causes": len(causes) == len(slips),
            "method": all(any(names_method(one, it) for one in causes) for it in slips),
            "line": all(own & places for own in lines),
            "silent": not places,
        }
        if len(slips) == 1:
            # With several causes, only the first is what a student reads first.
            first = {(it["file"], it["line"]) for it in causes[0]["locations"]}
            found["method"] = names_method(causes[0], slips[0])
            found["line"] = bool(lines[0] & first)
        counts.update(name for name, holds in found.items() if holds)
        if args.misses and not all(found[name] for name in COLUMNS[:4]):
            missed = [name for name in COLUMNS[:4] if not found[name]]
            print(game, number, missed, *(list(it.values())[1:] for it in slips))
        for cause in causes:
            if "reproduce" in cause and len(slips) == 1:
                code = home / f"example{len(examples)}"
                code.write_text(cause["reproduce"])
                examples.append((code, work))
    counts["examples"] = len(examples)
    if not args.no_examples:
        right = [(code, ROOT / GAMES[game][1]) for code, _ in examples]
        ends = zip(examples, paste(game, examples), paste(game, right))
        for (code, work), own, of_right in ends:
            counts["sound"] += (own, of_right) == ("fails", "passes")
            if args.misses and (own, of_right) != ("fails", "passes"):
                print(code, own, "on", work.name, "and", of_right, "on the solution")
    return counts


def in_pairs(slips: list[Slip]) -> list[list[Slip]]:
    """Pairs of slips in different methods."""
    half = len(slips) // 2
    pairs = list(zip(slips[:half], slips[half:]))[::2]
    return [[one, other] for one, other in pairs if one["method"] != other["method"]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("slips", type=Path, help="tuning.tsv or unseen.tsv")
    parser.add_argument("games", nargs="*", default=list(GAMES))
    parser.add_argument("--referee", default=str(ROOT / "target/release/referee"))
    parser.add_argument("--pairs", action="store_true", help="two slips a program")
    parser.add_argument("--misses", action="store_true", help="list each miss")
    parser.add_argument("--no-examples", action="store_true", help="do not run them")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the feedback")
    args = parser.parse_args()
    with args.slips.open(newline="") as file:
        slips = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    with tempfile.TemporaryDirectory() as folder:
        args.keep = (args.keep or Path(folder)).resolve()
        rows = {}
        for game in args.games:
            own = [slip for slip in slips if slip["game"] == game]
            works = in_pairs(own) if args.pairs else [[slip] for slip in own]
            rows[game] = measure(game, works, args)
    rows["all"] = sum(rows.values(), Counter[str]())
    print("game", *COLUMNS, sep="\t")
    for game, counts in rows.items():
        print(game, *(counts[name] for name in COLUMNS), sep="\t")


if __name__ == "__main__":
    main()
