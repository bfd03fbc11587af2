"""Reading and writing a file that other programs may be writing too, so that no failure harms it.

Readers and writers take turns under a lock file. A writer either renames a finished draft over the
file or, where that would mean copying much to add little, amends its last lines in place.
"""

import errno
import glob
import os
import shutil
import stat
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import IO, NamedTuple

_PATIENCE = 5  # seconds; a lock is held for one read or write
_NO_LOCKS = (errno.ENOSYS, errno.ENOLCK, errno.ENOTSUP)  # as some network drives answer
_PAGE = 4096  # a kill can come between the pages of one write, but not within a page
_WORTH_AMENDING = 8 * _PAGE


class Stamp(NamedTuple):
    """Tells one version of a file from another. Times can be coarse, so it holds the end too."""

    size: int
    modified: int
    end: bytes


def stamp(file: Path) -> Stamp | None:
    """None if there is nothing in the file to lose, as when `mktemp` or `touch` has made it."""
    try:
        found = file.stat()
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(found.st_mode):
        raise OSError(errno.EINVAL, "Not an ordinary file", str(file))
    if not found.st_size:
        return None
    with file.open("rb") as stream:
        stream.seek(max(0, found.st_size - _PAGE))
        return Stamp(found.st_size, found.st_mtime_ns, stream.read(_PAGE))


@contextmanager
def locked(file: Path) -> Iterator[Path]:
    """Yields the file's real path. A failure within names the file as it was given."""
    from filelock import FileLock, Timeout

    target = Path(os.path.realpath(file))
    try:
        if target.exists() and not target.is_file():
            raise OSError(errno.EINVAL, "Not an ordinary file")
        target.parent.stat()  # filelock would make the folder
        lock = _hidden(target, "lock")
        with ExitStack() as stack:
            try:
                stack.enter_context(FileLock(lock, _PATIENCE, fallback_to_soft=False))
            except Timeout:
                raise OSError(errno.EBUSY, "Another program is writing to it") from None
            except OSError as failure:
                if failure.errno not in _NO_LOCKS:
                    raise
            # Removed while still held: whoever was waiting sees that, and makes a new one.
            stack.callback(_remove, lock)
            _remove(_hidden(target, "tmp"))  # what a kill left
            yield target
    except OSError as failure:
        raise OSError(failure.errno, failure.strerror, str(file)) from failure


def read(file: Path, most: int) -> tuple[bytes, Stamp | None]:
    with ExitStack() as stack:
        with suppress(OSError):  # a pipe, or a file in a folder that may only be read
            stack.enter_context(locked(file))
        found = stamp(file) if file.is_file() else None
        with file.open("rb") as stream:
            return stream.read(most), found


def rewrite(target: Path, data: bytes) -> None:
    """Under the lock. Whatever happens, the file holds either all that it held or all of `data`."""
    draft = _hidden(target, "tmp")
    try:
        with draft.open("xb") as stream:
            if target.exists():
                shutil.copymode(target, draft)
            _write(stream, data)
        draft.replace(target)
    finally:
        _remove(draft)
    # A new name lasts through a power cut only once its folder is synced. Windows cannot do that.
    with suppress(OSError), ExitStack() as stack:
        folder = os.open(target.parent, os.O_RDONLY)
        stack.callback(os.close, folder)
        os.fsync(folder)


def amend(target: Path, start: int, data: bytes) -> bool:
    """Under the lock. Puts `data` in place of all from `start` on, if that is safe and worth it.

    The last line is first padded with spaces to make room, so a full disk can spoil only padding.
    One write within one page then changes the text.
    """
    found, end = target.stat(), start + len(data)
    safe = start // _PAGE == (end - 1) // _PAGE and found.st_nlink == 1 and found.st_size <= end
    if not (safe and start >= _WORTH_AMENDING and os.access(target, os.W_OK)):
        return False
    with target.open("r+b") as stream:
        stream.seek(found.st_size - 1)
        _write(stream, b" " * (end - found.st_size) + b"\n")
        stream.seek(start)
        _write(stream, data)
    return True


def sweep(target: Path) -> None:
    """Removes the numbered drafts that release 1.0 left when it was killed."""
    stem = glob.escape(_hidden(target, "tmp").stem)
    for litter in target.parent.glob(f"{stem}.{'[0-9a-f]' * 8}.tmp"):
        _remove(litter)


def claim(name: Callable[[int], Path], like: Path) -> Path:
    """Makes an empty file, as private as `like`, under the first of the names that is free."""
    mode = stat.S_IMODE(like.stat().st_mode) | stat.S_IRUSR | stat.S_IWUSR
    for file in map(name, count()):
        with suppress(FileExistsError):
            file.touch(mode, exist_ok=False)
            break
    return file


def copy(source: Path, to: Path) -> None:
    with source.open("rb") as original, to.open("wb") as stream:
        shutil.copyfileobj(original, stream)
        _write(stream, b"")


def _write(stream: IO[bytes], data: bytes) -> None:
    stream.write(data)
    stream.flush()
    os.fsync(stream.fileno())


def _hidden(target: Path, suffix: str) -> Path:
    return target.with_name(f".{target.name[:40]}.{suffix}")


def _remove(file: Path) -> None:
    with suppress(OSError):
        file.unlink()
