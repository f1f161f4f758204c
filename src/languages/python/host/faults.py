"""Turns what a student's code raises into the protocol's error."""

from __future__ import annotations

from absent import Absent, Unavailable
from loader import Loader
from members import Missing
from ran import OutOfFuel

FATAL = ("@crash", "@memory", "@class")
MAX_FRAMES = 6
MAX_MESSAGE = 1000

USUAL_KINDS: dict[type, str] = {
    ValueError: "illegal_argument",
    RuntimeError: "illegal_state",
    IndexError: "index_out_of_bounds",
    KeyError: "no_such_element",
    StopIteration: "no_such_element",
    TypeError: "null_pointer",
}

# What the standard library has gained since Python 3.9, and students use.
NEWER_NAMES = "pairwise batched bit_count cbrt exp2 sumprod fma binomialvariate"


def snake_case(name: str) -> str:
    letters = []
    for at, letter in enumerate(name):
        follows_a_word = not name[at - 1].isupper() or name[at + 1 : at + 2].islower()
        if at and letter.isupper() and follows_a_word and name[at - 1] != "_":
            letters.append("_")
        letters.append(letter.lower())
    return "".join(letters)


def short_name(kind: type) -> str:
    return snake_case(kind.__name__).removesuffix("_error").removesuffix("_exception")


def kind_of(error: BaseException, kinds: list[str]) -> str:
    """A subclass counts as its parent, and the nearest one that the game names wins."""
    if isinstance(error, NotImplementedError):
        return "unsupported_operation"
    for kind in type(error).__mro__:
        for name in (
            short_name(kind),
            snake_case(kind.__name__),
            USUAL_KINDS.get(kind),
        ):
            if name in kinds:
                return name
    return snake_case(type(error).__name__)[:MAX_MESSAGE]


def message_of(error: BaseException) -> str:
    try:
        return str(error)[:MAX_MESSAGE]
    except BaseException:  # noqa: BLE001 - the student's own `__str__` is broken
        return ""


def frames_of(error: BaseException, own_files: set[str]) -> list[str]:
    """The student's own lines, innermost first."""
    frames, link = [], error.__traceback__
    while link is not None:
        code = link.tb_frame.f_code
        if code.co_filename in own_files:
            frames.append(f"at {code.co_name}({code.co_filename}:{link.tb_lineno})")
        link = link.tb_next
    return list(dict.fromkeys(reversed(frames)))[:MAX_FRAMES]


def may_work_elsewhere(error: BaseException, message: str) -> bool:
    """Whether the code asks for a library, a screen or a newer Python than this one."""
    if type(error).__name__ == "TclError":
        return True
    if isinstance(error, AttributeError):
        return message.rstrip("'").rpartition("'")[2] in NEWER_NAMES.split()
    return (
        isinstance(error, ImportError) or message == "zip() takes no keyword arguments"
    )


def describe(error: BaseException, kinds: list[str], loader: Loader) -> dict[str, str]:
    error = Absent.first_use or error
    name, message = type(error).__name__[:MAX_MESSAGE], message_of(error)
    frames = frames_of(error, loader.own_files)
    place = f" ({frames[0]})" if frames else ""
    if isinstance(error, (Missing, OutOfFuel)):
        return {"error": "@member", "message": message}
    if isinstance(error, MemoryError):
        kind = "@memory"
    elif isinstance(error, Unavailable):
        kind, message = "@class", message + place
    elif loader.main is None:
        kind, message = "@class", f"importing the code raised {name}: {message}{place}"
    elif may_work_elsewhere(error, message):
        kind, message = "@class", f"{name}: {message}{place}"
    elif isinstance(error, SystemExit):
        kind, message = "@crash", f"the code called exit({message})"
    elif isinstance(error, RecursionError):
        kind = "@crash"
        message = "the stack overflowed: does a function call itself without end?"
    else:
        kind = kind_of(error, kinds)
    keys = {"error": kind, "message": message, "class": name}
    if frames:
        keys["trace"] = "".join(f"{frame}\n" for frame in frames)
    return keys
