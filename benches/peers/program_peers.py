"""The games as prysk tests, as check50 checks, and as a plain file of requests."""

from __future__ import annotations

import json
import shlex
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from games import COLS, ROWS, Game
from inputs import JOBS, PYTHON, TOOLS
from measure import require, run, words

# prysk starts a shell for each file, and its comparison slows down on long files.
GAMES_A_FILE = 10

Message = dict[str, object]

CHECKS_HEADER = """\
import json

import check50


def play(command, expected):
    lines = check50.run(command).stdout().splitlines()
    replies = [json.loads(line) for line in lines]
    for reply in replies:
        reply.pop("message", None)
        reply.pop("read_ahead", None)
    state = replies[-1]["ok"]
    replies[-1]["ok"] = {"phase": state["phase"], "grid": state["grid"]}
    if replies != json.loads(expected):
        raise check50.Mismatch(expected, json.dumps(replies))
"""


def exchanges(game: Game) -> list[tuple[Message, Message]]:
    """Each request that referee sends for a game, and what is checked of its reply."""
    done: Message = {"ok": None}
    pairs: list[tuple[Message, Message]] = [
        ({"op": "new", "args": [ROWS, COLS]}, done),
        ({"op": "set_player_tokens", "args": ["RED", "BLUE"]}, done),
    ]
    for at, col in enumerate(game.moves):
        drop: Message = {"op": "drop_token", "args": [at % 2, col]}
        is_last = at == len(game.moves) - 1
        if is_last and game.refusal:
            pairs.append((drop, {"error": game.refusal}))
        else:
            win_check: Message = {"op": "is_last_drop_connect_four", "args": []}
            pairs += [(drop, done), (win_check, {"ok": is_last and game.won})]
    state = {"phase": game.phase, "grid": list(game.grid)}
    pairs.append(({"op": "state", "args": []}, {"ok": state}))
    return [
        ({"id": number} | request, {"id": number} | reply)
        for number, (request, reply) in enumerate(pairs, 1)
    ]


def requests(game: Game) -> str:
    lines = (json.dumps(sent, separators=(",", ":")) for sent, _ in exchanges(game))
    return "\n".join(lines) + "\n"


def reply_patterns(game: Game) -> list[str]:
    """In prysk's notation. Messages, `read_ahead` and the other state fields are left open."""
    patterns = []
    for request, reply in exchanges(game):
        line = json.dumps(reply)
        is_open = "error" in reply or request["op"] in ("new", "state")
        patterns.append(f"{line.rstrip('}')}* (glob)" if is_open else line)
    return patterns


def play_command(game: Game, program: Path, folder: Path) -> str:
    path = folder / f"{game.name}.jsonl"
    path.write_text(requests(game))
    return f"{words([PYTHON, program])} < {shlex.quote(str(path))}"


class Prysk:
    def __init__(self, games: list[Game], program: Path, folder: Path) -> None:
        self.files: list[Path] = []
        for start in range(0, len(games), GAMES_A_FILE):
            lines = []
            for game in games[start : start + GAMES_A_FILE]:
                lines.append(f"$ {play_command(game, program, folder)}")
                lines += reply_patterns(game)
            self.files.append(folder / f"games{start:04}.t")
            self.files[-1].write_text("".join(f"  {line}\n" for line in lines))

    def passes(self) -> bool:
        """prysk has no jobs of its own, so each job is a prysk with a share of the files."""
        shares = [self.files[job::JOBS] for job in range(min(JOBS, len(self.files)))]
        with ThreadPoolExecutor(JOBS) as pool:
            return all(list(pool.map(self.share_passes, shares)))

    @staticmethod
    def share_passes(files: list[Path]) -> bool:
        output = run([TOOLS / "prysk", "--quiet", *files], exits=(0, 1))
        ran = f"Ran {len(files)} tests, 0 skipped, "
        require(ran in output, f"prysk did not run every test:\n{output}")
        return f"{ran}0 failed" in output


class Check50:
    def __init__(self, games: list[Game], program: Path, folder: Path) -> None:
        self.count = len(games)
        self.folder = folder
        source = CHECKS_HEADER
        for game in games:
            command = play_command(game, program, folder)
            expected = json.dumps([reply for _, reply in exchanges(game)])
            source += (
                f'\n\n@check50.check()\ndef {game.name}():\n    """{game.name}"""\n'
            )
            source += f"    play({command!r}, {expected!r})\n"
        for part in ("checks", "student"):
            (folder / part).mkdir()
        (folder / "checks/__init__.py").write_text(source)
        (folder / "checks/.cs50.yml").write_text("check50: true\n")
        # check50 refuses an empty folder, and copies this one for every check.
        (folder / "student" / program.name).write_bytes(program.read_bytes())

    def passes(self) -> bool:
        report = self.folder / "report.json"
        flags = ["--log-level=warning", "--output=json", f"--output-file={report}"]
        run(
            [TOOLS / "check50", "--offline", "--dev", self.folder / "checks", *flags],
            exits=(0, 1),
            cwd=self.folder / "student",
            env={"CHECK50_WORKERS": str(JOBS)},
        )
        results = json.loads(report.read_text()).get("results", [])
        report.unlink()
        verdicts = [result["passed"] for result in results]
        finished = len(verdicts) == self.count and None not in verdicts
        require(finished, "check50 did not finish every check")
        return all(verdicts)


class Piped:
    """The least that any tester could cost: one process, and nobody reads the replies."""

    def __init__(self, games: list[Game], program: Path, folder: Path) -> None:
        path = folder / "requests.jsonl"
        path.write_text("".join(map(requests, games)))
        self.command = f"exec {words([PYTHON, program])} < {shlex.quote(str(path))}"
        replies = run(["sh", "-c", self.command]).splitlines()
        patterns = [pattern for game in games for pattern in reply_patterns(game)]
        starts = (pattern.removesuffix("* (glob)") for pattern in patterns)
        is_right = all(map(str.startswith, replies, starts))
        require(is_right and len(replies) == len(patterns), "a piped reply is wrong")

    def run(self) -> None:
        run(["sh", "-c", f"{self.command} > /dev/null"])
