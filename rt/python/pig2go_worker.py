"""Calls the functions of one registered file for a job.

The first request holds the modules, and each later one a function's name and a list of argument tuples.
Requests are pickles, which can build any type in C. A reply is a status byte and then either a message or one
marshalled result for each tuple, a form that Go reads with little work.
"""

from __future__ import annotations

import marshal
import numbers
import pickle
import reprlib
import sys
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal
from types import ModuleType
from typing import Any, Callable, Iterable, Mapping

import pig2go_host as host

SUCCESS, FAILURE = b"\0", b"\1"
# Later versions share and shorten objects, which would only make work for the reader.
MARSHAL_VERSION = 2
EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)


class ByteArray(bytes):
    """A bytearray of Pig's. Under Jython it is an array, which scripts read with tostring."""

    __slots__ = ()

    def tostring(self) -> str:
        return self.decode(errors="replace")

    __str__ = tostring


SCALARS = frozenset((type(None), bool, int, float, str, bytes, ByteArray))
CONTAINERS = frozenset((tuple, list, dict))


def make_datetime(milliseconds: int, offset: int) -> datetime:
    zone = timezone(timedelta(seconds=offset))
    return (EPOCH + timedelta(seconds=offset, milliseconds=milliseconds)).replace(tzinfo=zone)


def plain(value: Any) -> Any:
    """Return a value in the types that marshal takes. A tuple that starts with ... stands for one that it lacks."""
    if value is None or isinstance(value, (bool, bytes, bytearray)):
        return value
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, Decimal):
        return (..., str(value)) if value.is_finite() else None
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real):
        return float(value)
    if isinstance(value, date):
        return plain_date(value)
    if isinstance(value, tuple):
        return tuple(map(plain, value))
    if isinstance(value, Mapping):
        return {plain(key): plain(item) for key, item in value.items()}
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    if isinstance(value, Iterable):
        return list(map(plain, value))
    raise TypeError(f"the result holds a value of type {type(value).__name__}, which Pig does not have")


def plain_date(value: date) -> object:
    offset = value.utcoffset() if isinstance(value, datetime) else None
    if offset is None:
        return value.isoformat()  # the cast to datetime knows the script's time zone
    return (..., (value - EPOCH) // timedelta(milliseconds=1), int(offset.total_seconds()))


def call_each(function: Callable[..., object], rows: list[tuple[object, ...]]) -> bytes:
    parts = [SUCCESS]
    append, dumps, version = parts.append, marshal.dumps, MARSHAL_VERSION
    try:
        for arguments in rows:
            # Each result is written at once, as the next call may change it.
            result: Any = function(*arguments)
            # Marshal would take a number of NumPy's for bytes, as it does anything that has a buffer.
            if type(result) not in SCALARS and (type(result) not in CONTAINERS or "numpy" in sys.modules):
                result = plain(result)
            try:
                append(dumps(result, version))
            except ValueError:
                append(dumps(plain(result), version))
    except BaseException as error:
        return failure(error, "\nThe arguments were " + reprlib.repr(rows[len(parts) - 1]))
    return b"".join(parts)


def failure(error: BaseException, note: str = "") -> bytes:
    return FAILURE + (host.explain(error) + note).encode(errors="replace")


def load(request: bytes) -> ModuleType:
    importer = host.Importer(pickle.loads(request))
    module = importer.empty_main()
    importer.exec_module(module)
    return module


def main() -> None:
    requests, replies = host.take_channel()
    module = None
    while request := host.receive(requests):
        try:
            if module is None:
                module, reply = load(request), SUCCESS
            else:
                name, rows = pickle.loads(request)
                reply = call_each(getattr(module, name), rows)
        except BaseException as error:
            reply = failure(error)
        host.send(replies, reply)
