"""Signatures: one line that names everything which decides a score."""

import hashlib
import os
from collections.abc import Mapping
from pathlib import Path

from whichsense.files import content_hash

VERSION = "0.1.0"

_LONGEST_LIST = 200


def signature(name: str, /, **options: object) -> str:
    parts = [f"{key}:{_spell(value)}" for key, value in options.items() if value is not None]
    return "|".join([name, *parts])


def file_signature(path: Path) -> str:
    """A file's name and a hash of its content; a folder's name alone."""
    return f"{path.name}#{content_hash(path)[:8]}" if path.is_file() else path.name


def _spell(value: object) -> str:
    if isinstance(value, os.PathLike):
        return file_signature(Path(value))
    if label := getattr(value, "label", None):
        return f"({label})" if "|" in label else str(label)
    if isinstance(value, Mapping):
        return ",".join(f"{_spell(key)}={_spell(item)}" for key, item in value.items())
    if isinstance(value, list | tuple):
        text = ",".join(item if isinstance(item, str) else _spell(item) for item in value)
        digest = hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]
        return text if len(text) <= _LONGEST_LIST else f"{len(value)}-items#{digest}"
    return str(getattr(value, "__qualname__", value))
