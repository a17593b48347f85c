"""Runs first in every Python process of the server, and appends to the trace who writes to stdout.

The streams stay the objects that they were, and keep their buffering: only their `write` is observed. Nothing is
imported that a module of the server's could shadow.
"""

import gc
import io
import os
import sys
from _json import encode_basestring_ascii
from _weakref import ref

MAX_TRACE_BYTES = 16 * 1024 * 1024
MAX_WRITES = 20_000
MAX_WRITE_LENGTH = 16 * 1024
MAX_FRAMES = 50

HERE = __file__
TRACE = os.environ.get("MCP_STDIO_TRACE", "")
PID = os.getpid()
STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep
EVENT_LOOP = os.path.join(STANDARD_LIBRARY, "asyncio", "events.py")
# Where installers put the scripts that only start a package.
SCRIPTS = os.path.join(sys.prefix, "Scripts" if os.name == "nt" else "bin") + os.sep

# The server may replace these later.
os_open, os_write, os_close, os_fstat = os.open, os.write, os.close, os.fstat

writes = 0


class Observed:
    """Shows each call to an observer first. Like a built-in function, it does not become a method in a class."""

    def __init__(self, get_original: "Callable[[], Callable]", observer: "Callable[..., None]") -> None:
        self._get_original = get_original
        self._observer = observer

    def __call__(self, *args: object, **options: object) -> object:
        quietly(self._observer, *args)
        return self._get_original()(*args, **options)

    def __getattr__(self, name: str) -> object:
        return getattr(object.__getattribute__(self, "_get_original")(), name)


def observe(holder: object, name: str, observer: "Callable[..., None]") -> None:
    original = getattr(holder, name)
    setattr(holder, name, Observed(lambda: original, observer))


def quietly(action: "Callable[..., None]", *args: object) -> None:
    """A fault in the recording must never reach the server."""
    try:
        action(*args)
    except Exception:
        pass


def record(**event: "str | int") -> None:
    fields = "".join(
        f',"{key}":{encode_basestring_ascii(value) if isinstance(value, str) else value}' for key, value in event.items()
    )
    # Opened each time, since the server may close descriptors that it does not know.
    trace = os_open(TRACE, os.O_WRONLY | os.O_APPEND)
    try:
        os_write(trace, f'{{"pid":{PID}{fields}}}\n'.encode())
    finally:
        os_close(trace)


def capture_stack() -> str:
    """In the form of Node's stacks, and like those without the runtime and what started the event loop."""
    lines = []
    frame = sys._getframe()
    while frame and frame.f_code.co_filename != EVENT_LOOP and len(lines) < MAX_FRAMES:
        file = frame.f_code.co_filename
        is_standard = file.startswith(STANDARD_LIBRARY) and "-packages" not in file[len(STANDARD_LIBRARY) :]
        if not (is_standard or file == HERE or file.startswith(("<", SCRIPTS))):
            lines.append(f"at {os.path.abspath(file)}:{frame.f_lineno}:1")
        frame = frame.f_back
    return "\n".join(lines)


def is_stdout(descriptor: int) -> bool:
    return os_fstat(descriptor).st_ino == STDOUT


def record_write(descriptor: int, data: bytes, **place: "str | int") -> bool:
    global writes
    if not data or writes >= MAX_WRITES or not is_stdout(descriptor) or os.stat(TRACE).st_size > MAX_TRACE_BYTES:
        return False
    writes += 1
    text = bytes(data[:MAX_WRITE_LENGTH]).decode("utf-8", "replace")
    record(type="write", text=text, stack=capture_stack(), **place)
    return True


class TextLayer:
    """A text stream, which holds what it is given until it passes that to its buffer."""

    def __init__(self, stream: io.TextIOWrapper) -> None:
        self.held = bytearray()
        self.passed = 0
        # A stream that nothing refers to closes stdout, and must still do so.
        self.stream = weak = ref(stream)
        write = type(stream).write
        stream.write = Observed(lambda: write.__get__(weak()), self.take)

    @property
    def name(self) -> str:
        return f"{os.getpid()}:{id(self)}"

    def take(self, text: str) -> None:
        stream = self.stream()
        data = text.encode(stream.encoding, stream.errors)
        if record_write(stream.fileno(), data, stream=self.name, offset=self.passed + len(self.held)):
            # Windows adds carriage returns on the way.
            self.held += data.replace(b"\r", b"")

    def release(self, data: bytes) -> bool:
        """Whether what reaches the buffer is this layer's text, which is recorded already."""
        data = bytes(data).replace(b"\r", b"")
        size = min(len(data), len(self.held))
        if size == 0 or data[:size] != self.held[:size]:
            return False
        del self.held[:size]
        self.passed += size
        record(type="flush", stream=self.name, offset=self.passed)
        return True


def observe_stream(stream: io.IOBase) -> None:
    """Observes the binary stream at the bottom, and each text stream that is ever put on it."""
    buffer = getattr(stream, "buffer", stream)
    layers = []

    def take(data: bytes) -> None:
        descriptor = buffer.fileno()
        if not any(layer.release(data) for layer in layers):
            record_write(descriptor, data)

    def find_layers() -> None:
        for holder in gc.get_referrers(buffer):
            if isinstance(holder, io.TextIOWrapper) and "write" not in vars(holder):
                layers.append(TextLayer(holder))

    if stream is not buffer:
        layers.append(TextLayer(stream))
    observe(buffer, "write", take)
    # A new text stream asks this of its buffer, and can be found in no other way.
    observe(buffer, "seekable", find_layers)


def observe_reopening() -> None:
    original = os.fdopen

    def observe_if_stdout(stream: io.IOBase) -> None:
        if is_stdout(stream.fileno()):
            observe_stream(stream)

    def fdopen(*args: object, **options: object) -> io.IOBase:
        stream = original(*args, **options)
        quietly(observe_if_stdout, stream)
        return stream

    os.fdopen = fdopen


def start() -> None:
    global STDOUT
    STDOUT = os_fstat(1).st_ino
    record(type="start", stdout=STDOUT)
    observe_stream(sys.stdout)
    observe_reopening()
    observe(os, "write", record_write)


quietly(start)

# Step aside for the server's own sitecustomize. If it has none, Python ignores the error.
sys.path[:] = [folder for folder in sys.path if folder != os.path.dirname(HERE)]
del sys.modules[__name__]
__import__(__name__)
