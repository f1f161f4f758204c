"""The usual way to mark Java: for each submission, `javac` and then precompiled JUnit tests."""

from __future__ import annotations

import os
import re
import shutil
from dataclasses import dataclass, replace
from pathlib import Path
from subprocess import TimeoutExpired

import connect_four_tests
import jackaroo_tests
from inputs import CONNECT_FOUR, JACKAROO, ROOT, Inputs
from measure import Command, require, run

JARS = os.pathsep.join(
    f"/usr/share/java/{name}.jar"
    for name in [
        "junit-jupiter-api",
        "junit-jupiter-engine",
        "junit-jupiter-params",
        "junit-platform-commons",
        "junit-platform-console",
        "junit-platform-engine",
        "junit-platform-launcher",
        "junit-platform-reporting",
        "opentest4j",
        "opentest4j-reporting-events",
        "opentest4j-reporting-schema",
        "apiguardian-api",
        "picocli",
        "univocity-parsers",
    ]
)
# How many seconds one submission's tests may take. A limit for each test would cost the baseline
# far more, though it would give a hanging program its marks, as referee does.
TIME_LIMIT = 10
TUNED_JVM = ("-XX:TieredStopAtLevel=1", "-XX:-UsePerfData")
TUNED_JAVAC = ("-proc:none", "-XDstringConcat=inline")


def tool(name: str) -> str:
    """From the JDK that referee would pick."""
    home = os.environ.get("JAVA_HOME")
    return f"{home}/bin/{name}" if home else name


def sources(folder: Path) -> list[Path]:
    return sorted(folder.rglob("*.java"))


@dataclass(frozen=True)
class Suite:
    """Compiled tests and supplied classes, and the flags with which a submission meets them."""

    folder: Path
    test_count: int
    data: tuple[Path, ...]
    javac_flags: tuple[str, ...] = ()
    java_flags: tuple[str, ...] = ()

    def passes(self, submission: Path) -> bool:
        work = self.folder / "work" / submission.name
        work.mkdir(parents=True)
        try:
            return self.passes_in(work, submission)
        except TimeoutExpired:
            return False
        finally:
            shutil.rmtree(work)

    def passes_in(self, work: Path, submission: Path) -> bool:
        for path in self.data:
            shutil.copy(path, work)
        supplied = self.folder / "supplied"
        javac: Command = [tool("javac"), *self.javac_flags, "-cp", supplied]
        if "error:" in run([*javac, "-d", work, *sources(submission)], exits=(0, 1)):
            return False
        java = [tool("java"), *self.java_flags, "-cp", JARS]
        launcher = [
            "org.junit.platform.console.ConsoleLauncher",
            f"--class-path={supplied}{os.pathsep}{work}",
            "--select-class=GamesTest",
            "--details=summary",
            "--disable-banner",
        ]
        output = run([*java, *launcher], exits=(0, 1), cwd=work, timeout=TIME_LIMIT)
        counts = re.findall(r"(\d+) tests (successful|failed)", output)
        ran = sum(int(count) for count, _ in counts)
        require(ran == self.test_count, f"JUnit ran {ran} tests:\n{output[-3000:]}")
        return ("0", "failed") in counts

    def tuned(self, sample: Path) -> Suite:
        """With class-data archives of javac and JUnit, recorded on one submission."""

        def with_archives(flag: str) -> Suite:
            javac = (*TUNED_JVM, f"{flag}={self.folder}/javac.jsa")
            return replace(
                self,
                javac_flags=(*TUNED_JAVAC, *(f"-J{each}" for each in javac)),
                java_flags=(*TUNED_JVM, f"{flag}={self.folder}/junit.jsa"),
            )

        with_archives("-XX:ArchiveClassesAtExit").passes(sample)
        archives = list(self.folder.glob("*.jsa"))
        require(len(archives) == 2, "the JVM wrote no class-data archive")
        return with_archives("-XX:SharedArchiveFile")


def compile_suite(
    folder: Path, tests: str, source_path: list[Path], data: tuple[Path, ...] = ()
) -> Suite:
    (folder / "GamesTest.java").write_text(tests)
    supplied = folder / "supplied"
    javac: Command = [tool("javac"), *TUNED_JAVAC, "-encoding", "UTF-8", "-cp", JARS]
    javac += ["-sourcepath", os.pathsep.join(map(str, source_path)), "-d", supplied]
    run([*javac, folder / "GamesTest.java"])
    return Suite(folder, tests.count("@Test"), data)


def connect_four(inputs: Inputs) -> Suite:
    suite = compile_suite(
        inputs.empty("junit-connect4"),
        connect_four_tests.source(inputs.java_games),
        [CONNECT_FOUR / "support", ROOT / "fixtures/connect4/java/src"],
    )
    # The solution was there only to compile against.
    shutil.rmtree(suite.folder / "supplied/cs1302/game")
    return suite


def jackaroo(inputs: Inputs) -> Suite:
    return compile_suite(
        inputs.empty("junit-jackaroo"),
        jackaroo_tests.source(),
        [
            JACKAROO / "adapter",
            Path(__file__).with_name("java"),
            ROOT / "src/languages/java/host",
        ],
        (JACKAROO / "Cards.csv",),
    )
