"""What the compiler's reader and the job's worker share: the channel to Go, and the user's embedded modules."""

from __future__ import annotations

import builtins
import functools
import linecache
import os
import sys
import traceback
from importlib.machinery import ModuleSpec
from importlib.util import decode_source, module_from_spec
from types import ModuleType
from typing import BinaryIO, Iterable

import pig_util  # noqa: F401 (it installs the decorators)

# Jython gives a registered file this name, and scripts test for it.
MAIN = "__lib__"

PYTHON2_NAMES = {
    "basestring": str,
    "long": int,
    "reduce": functools.reduce,
    "unichr": chr,
    "unicode": str,
    "xrange": range,
}

PYTHON2_METHODS = {"has_key": "the in operator", "iteritems": "items", "iterkeys": "keys", "itervalues": "values"}


def take_channel() -> tuple[BinaryIO, BinaryIO]:
    """Move the pipes out of the reach of the user's code and its children, which print to standard error instead."""
    sys.stdout.flush()
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    replies.write(b"\npig2go is ready\n")
    replies.flush()
    return requests, replies


def receive(requests: BinaryIO) -> bytes:
    """Return the next message, which is empty once Go has no more."""
    return requests.read(int.from_bytes(requests.read(8), "little"))


def send(replies: BinaryIO, message: bytes) -> None:
    sys.stdout.flush()
    replies.write(len(message).to_bytes(8, "little") + message)
    replies.flush()


class Importer:
    """Imports modules from their text, given as (name, path, source). The first is the registered file."""

    def __init__(self, modules: Iterable[tuple[str, str, bytes]]) -> None:
        self.modules: dict[str, tuple[str, bytes]] = {name or MAIN: (path, source) for name, path, source in modules}
        vars(builtins).update(PYTHON2_NAMES)
        sys.argv = [self.modules[MAIN][0]]
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, _path: object = None, _target: object = None, /) -> ModuleSpec | None:
        is_package = any(other.startswith(name + ".") for other in self.modules)
        if name not in self.modules and not is_package:
            return None
        path, _ = self.modules.setdefault(name, (name, b""))
        spec = ModuleSpec(name, self, origin=path, is_package=is_package or path.endswith("__init__.py"))  # type: ignore[arg-type]
        spec.has_location = True
        return spec

    def create_module(self, _spec: ModuleSpec) -> None:
        """Leave the making of a module to Python."""

    def exec_module(self, module: ModuleType) -> None:
        exec(
            compile(self.text(module.__name__), self.modules[module.__name__][0], "exec", dont_inherit=True),
            vars(module),
        )

    def text(self, name: str) -> str:
        """Return the source of a module, and keep it for tracebacks, as the file may not be on this machine."""
        path, source = self.modules[name]
        text = decode_source(source)
        linecache.cache[path] = (len(text), None, [line + "\n" for line in text.split("\n")], path)
        return text

    def empty_main(self) -> ModuleType:
        """Return the module of the registered file, with none of its code run."""
        spec = self.find_spec(MAIN)
        assert spec is not None
        sys.modules[MAIN] = module_from_spec(spec)
        return sys.modules[MAIN]


def explain(error: BaseException) -> str:
    """Return an error, followed by the part of its traceback that is the user's."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith("<pig2go")]
    text = "".join(report.format_exception_only()).strip()
    if report.stack:
        text = text.splitlines()[0] + "\n" + "".join(report.format()).rstrip()
    for old, new in PYTHON2_METHODS.items():
        if isinstance(error, AttributeError) and repr(old) in str(error):
            text += f"\n{old} is Python 2, and pig2go runs Python 3: use {new}"
    return text
