"""Describes a student's values as JSON, at once, since a result may be a live list."""

from __future__ import annotations

from absent import Absent
from channel import quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

MAX_LENGTH = 700_000
# Each level may be three of JSON, of which referee reads 128.
MAX_DEPTH = 40
MAX_ROW = 10_000
LEAST, GREATEST = -(2**63), 2**63 - 1
VIEWS = ("range", "dict_keys", "dict_values", "dict_items")


class TooLarge(Exception):
    """A value is too long or too deep for a reply, or holds itself."""


def is_enum(value: object) -> bool:
    return hasattr(type(value), "_member_map_")


def is_from(kind: type, *modules: str) -> bool:
    return any(str(it.__module__).partition(".")[0] in modules for it in kind.__mro__)


def as_builtin(value: Any) -> Any:
    """A library's array, number or table as Python's own, without importing it."""
    kind = type(value)
    if is_from(kind, "pandas") and hasattr(kind, "to_numpy"):
        value = value.to_numpy()
    if is_from(type(value), "numpy", "array", "torch") and hasattr(value, "tolist"):
        plain = value.tolist()
        return float(plain) if type(plain) is kind else plain
    if is_from(kind, "fractions") and value.denominator == 1:
        return value.numerator
    if is_from(kind, "fractions", "decimal") and hasattr(kind, "__float__"):
        return float(value)
    if is_from(kind, "collections") or kind.__name__ == "mappingproxy":
        if hasattr(kind, "keys"):
            return dict(value)
        if hasattr(kind, "append"):
            return list(value)
    return value


def is_row_of_numbers(items: list[Any]) -> bool:
    """Whether Python's own text for a list is JSON, and is quick to make."""
    is_whole = len(items) <= MAX_ROW and {*map(type, items)} == {int}
    return is_whole and LEAST <= min(items) and max(items) <= GREATEST


def cell_text(cell: Any) -> str:
    if cell is None:
        return "."
    return str(cell.name[:1] if is_enum(cell) else cell).strip() or "."


class Writer:
    """Writes the values of one reply. `uses_up` lets it run through iterators."""

    def __init__(self, uses_up: bool = True) -> None:
        self.uses_up = uses_up
        self.room = MAX_LENGTH

    def whole(self, value: object) -> str:
        room = self.room
        try:
            return self.write(value, 0)
        except (TooLarge, OverflowError):
            self.room, name = room, type(value).__name__
            text = quote(f"<{name[:100]}: too large, endless or holding itself>")
            return f'{{"@":"object","class":{quote(name[:100])},"text":{text}}}'

    def grid(self, value: Any) -> str:
        """Rows in the notation of scenarios. What is no grid is described as it is."""
        rows = value if type(value) is list else as_builtin(value)
        if not isinstance(rows, (list, tuple)):
            return self.whole(value)
        texts = []
        for row in rows:
            cells = row if type(row) is list else as_builtin(row)
            is_row = isinstance(cells, (list, tuple))
            texts.append(" ".join(map(cell_text, cells)) if is_row else row)
        return self.whole(texts)

    def spend(self, text: str) -> str:
        self.room -= len(text) + 1
        if self.room < 0:
            raise TooLarge
        return text

    def write(self, value: Any, depth: int) -> str:
        kind = type(value)
        if kind is list and is_row_of_numbers(value):
            return self.spend(str(value))
        if kind is int and LEAST <= value <= GREATEST:
            return self.spend(str(value))
        if kind is str:
            return self.spend(quote(value[:MAX_LENGTH]))
        if value is None:
            return self.spend("null")
        if kind is bool:
            return self.spend("true" if value else "false")
        if depth > MAX_DEPTH:
            raise TooLarge
        if kind is list:
            return self.array(value, depth)
        if kind is tuple:
            return self.tagged("tuple", items=self.array(value, depth))
        return self.unusual(value, depth)

    def array(self, items: Iterable[object], depth: int) -> str:
        self.spend("[]")
        return "[" + ",".join([self.write(item, depth + 1) for item in items]) + "]"

    def unordered(self, items: Iterable[object], depth: int) -> str:
        return self.array(items, depth)

    def tagged(self, tag: str, of: type | None = None, **keys: str) -> str:
        head = f'{{"@":"{tag}"' + (f',"class":{quote(of.__name__)}' if of else "")
        self.spend(head + " " * 10 * len(keys))
        return head + "".join(f',"{key}":{text}' for key, text in keys.items()) + "}"

    def unusual(self, value: Any, depth: int) -> str:
        kind = type(value)
        if kind is Absent:
            value.refuse_use()
        if is_enum(value):
            name, inner = (
                self.write(str(value.name), 0),
                self.write(value.value, depth + 1),
            )
            return self.tagged("enum", name=name, value=inner)
        if isinstance(value, (int, float)):
            return self.number(value)
        if isinstance(value, str):
            return self.write(str.__str__(value), depth)
        if isinstance(value, tuple) and hasattr(kind, "_fields"):
            return self.tagged("record", kind, items=self.array(value, depth))
        if isinstance(value, (list, tuple)):
            return self.write(
                list(value) if isinstance(value, list) else tuple(value), depth
            )
        if isinstance(value, (set, frozenset)):
            return self.tagged("set", items=self.unordered(value, depth))
        if isinstance(value, dict):
            return self.tagged(
                "map", items=self.unordered(map(list, value.items()), depth)
            )
        if hasattr(kind, "__dataclass_fields__"):
            fields = kind.__dataclass_fields__.values()
            names = [it.name for it in fields if it._field_type.name == "_FIELD"]
            items = [getattr(value, name, None) for name in names]
            return self.tagged("record", kind, items=self.array(items, depth))
        is_view = kind.__name__.removeprefix("o") in VIEWS
        if is_view or (
            self.uses_up and hasattr(kind, "__next__") and hasattr(kind, "__iter__")
        ):
            return self.tagged("items", kind, items=self.array(value, depth))
        plain = as_builtin(value)
        return (
            self.opaque(value, depth)
            if plain is value
            else self.write(plain, depth + 1)
        )

    def number(self, value: float) -> str:
        if isinstance(value, int):
            whole = int.__index__(value)
            if LEAST <= whole <= GREATEST:
                return self.spend(str(whole))
            # Python refuses to write a number of more than 4,300 digits.
            if whole.bit_length() > 10_000:
                raise TooLarge
            return self.tagged("object", int, text=self.write(str(whole), 0))
        text = float.__repr__(value)
        if text in ("nan", "inf", "-inf"):
            return self.tagged("float", text=quote(text))
        return self.spend(text)

    def opaque(self, value: object, depth: int) -> str:
        """It has no text: `__str__` is the student's code, and `repr` has an address."""
        return self.tagged("object", type(value))


class Fingerprint(Writer):
    """Also looks inside objects, and gives equal sets and maps the same text."""

    def unordered(self, items: Iterable[object], depth: int) -> str:
        return str(sorted(self.write(item, depth + 1) for item in items))

    def opaque(self, value: object, depth: int) -> str:
        slots = [getattr(value, it, None) for it in getattr(value, "__slots__", ())]
        return self.array([getattr(value, "__dict__", None), slots], depth)


def fingerprint(value: object) -> str:
    """A text that differs once the value has been changed."""
    try:
        return Fingerprint(uses_up=False).whole(value)
    except BaseException:  # noqa: BLE001 - the call put something unreadable into it
        return ""
