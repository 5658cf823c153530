"""The errors that the library raises. Each message names a cause and a remedy."""

from collections.abc import Collection
from importlib import import_module
from numbers import Integral
from typing import Any


class Error(Exception):
    """The base of every error that whichsense raises."""


class UsageError(Error, ValueError):
    """An argument or option is wrong, whatever the data."""


class DataError(Error, ValueError):
    """A file or text cannot be read as what it should be."""


class LimitError(DataError):
    """The input is past a documented limit."""


class UnknownError(Error, LookupError):
    """The lexicon has no such word or id."""


def check_choice(what: str, value: object, choices: Collection[str]) -> None:
    """Refuse a value that is not one of `choices`, listing them."""
    if not isinstance(value, str) or value not in choices:
        raise UsageError(f"unknown {what} {value!r}; choose one of: {', '.join(choices)}")


def check_not_string(what: str, value: object) -> None:
    """Refuse one string where several are due: it would be read a character at a time."""
    if isinstance(value, str | bytes):
        raise UsageError(f"{what} must be a list, not one string; put it in brackets")


def check_count(what: str, value: object, *, least: int, most: int | None = None) -> None:
    """Refuse a value that is not a whole number within bounds."""
    if not isinstance(value, Integral) or int(value) < least or (most and int(value) > most):
        bounds = f"from {least} to {most:,}" if most else f"of {least} or more"
        raise UsageError(f"{what} must be a whole number {bounds}, not {value!r}")


def import_extra(module: str, extra: str) -> Any:
    """A module that one of the package's extras installs."""
    try:
        return import_module(module)
    except ImportError:
        raise UsageError(
            f"this needs {module}; install whichsense with the extra [{extra}], or install {module}"
        ) from None
