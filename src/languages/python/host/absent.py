"""Stands in for what is not here, such as a library that only a window needs."""

from __future__ import annotations

# Operators whose result may be stored while a class or a function is defined.
DEFERRED = "call getitem add radd sub rsub mul rmul truediv floordiv neg or ror and"
# These need a real value.
REFUSED = (
    "bool int float index len iter contains str format hash eq ne lt le gt ge "
    "setitem enter exit instancecheck"
)


class Unavailable(BaseException):
    """The code needs something that did not load. The message says what."""


class Absent:
    """It can be named while modules load. Any use in play ends the scenario."""

    is_loading = False
    # Kept here too, since a bare `except` would hide the exception.
    first_use: Unavailable | None = None

    def __init__(self, why: str) -> None:
        self.__why = why

    def refuse_use(self, *_: object, **__: object) -> Absent:
        Absent.first_use = Absent.first_use or Unavailable(self.__why)
        raise Absent.first_use

    def defer_use(self, /, *_: object, **__: object) -> Absent:
        return self if Absent.is_loading else self.refuse_use()

    def __getattr__(self, name: str) -> Absent:
        if name.startswith("__"):
            raise AttributeError(name)
        return self.defer_use()

    def __mro_entries__(self, _: object) -> tuple[type]:
        """A base class that can be constructed, and that has no members to use."""
        members = {
            "__init__": lambda *_, **__: None,
            "__getattr__": lambda _, name: self.__getattr__(name),
        }
        return (type("Absent", (), members),)


for operator in DEFERRED.split():
    setattr(Absent, f"__{operator}__", Absent.defer_use)
for operator in REFUSED.split():
    setattr(Absent, f"__{operator}__", Absent.refuse_use)
