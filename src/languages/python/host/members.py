"""Finds methods and fields under the names that students give them."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NONE = object()
SPELLINGS: dict[str, tuple[str, ...]] = {}


class Missing(Exception):
    """A function or a field is not there, or cannot take the arguments."""


def spellings(name: str) -> tuple[str, ...]:
    """A name as it is, and in camel case."""
    if name not in SPELLINGS:
        first, *rest = name.split("_")
        camel = first + "".join(word.capitalize() for word in rest)
        SPELLINGS[name] = (name, camel) if rest else (name,)
    return SPELLINGS[name]


def title(owner: object) -> str:
    if isinstance(owner, type):
        return owner.__name__
    if type(owner).__name__ == "module":
        return str(vars(owner)["__file__"]).rpartition("/")[2]
    return type(owner).__name__


def find(owner: object, name: str) -> Any:
    """The member of this name in either spelling, or `NONE`."""
    for spelling in spellings(name):
        try:
            return getattr(owner, spelling)
        except AttributeError:
            # Inside a property it is the student's own error, and must be seen.
            if isinstance(getattr(type(owner), spelling, None), property):
                raise
    return NONE


def call(function: Any, name: str, args: list[Any]) -> Any:
    try:
        return function(*args)
    except TypeError as error:
        # With no frame below this one, the function was never entered.
        if error.__traceback__ is None or error.__traceback__.tb_next is not None:
            raise
        count = "1 argument" if len(args) == 1 else f"{len(args)} arguments"
        raise Missing(f"`{name}` cannot be called with {count}: {error}") from None


def is_method(member: object) -> bool:
    return type(member).__name__ in ("method", "function", "builtin_function_or_method")


def find_field(owner: object, name: str) -> tuple[str, Any]:
    """The name and the value of a field, however private it is, or else of its getter."""
    classes = (it.__name__.lstrip("_") for it in type(owner).__mro__[:-1])
    getters = []
    for prefix in ("", "_", *(f"_{it}__" for it in classes), "__"):
        for spelling in spellings(name):
            private = prefix + spelling
            value = getattr(owner, private, NONE) if prefix else find(owner, spelling)
            if is_method(value):
                getters.append(private)
            elif value is not NONE:
                return private, value
    for getter in (*getters, *spellings(f"get_{name}"), *spellings(f"is_{name}")):
        if callable(member := find(owner, getter)):
            return getter + "()", member
    raise Missing(f"{title(owner)} has no `{name}`, `_{name}` or `get_{name}()`")


def field(owner: object, name: str) -> Any:
    """A field, or else what its getter returns."""
    found, value = find_field(owner, name)
    return call(value, name, []) if found.endswith("()") else value
