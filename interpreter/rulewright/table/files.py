"""Reading a saved game however it was stored, and writing one so that no failure damages it."""

import codecs
import errno
import os
import shutil
from contextlib import suppress
from pathlib import Path


def decode(data: bytes) -> str:
    """Bytes that are no text become U+FFFD, so that the damage is found on its own line."""
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if wide else "utf-8-sig", errors="replace")


def write_atomically(file: Path, text: str) -> None:
    """Whatever happens, `file` holds either all that it held or all of `text`."""
    target = Path(os.path.realpath(file))
    draft = target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}.tmp")
    try:
        if target.exists() and not target.is_file():
            raise OSError(errno.EINVAL, "Not an ordinary file")
        with draft.open("xb") as stream:
            if target.exists():
                shutil.copymode(target, draft)
            stream.write(text.encode(errors="replace"))
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except OSError as failure:
        raise OSError(failure.errno, failure.strerror, str(file)) from failure
    finally:
        with suppress(OSError):
            draft.unlink()


def refuse_existing(file: Path) -> None:
    """An empty file has nothing to lose: it is what `mktemp` and `touch` leave."""
    if file.exists() and not (file.is_file() and file.stat().st_size == 0):
        raise FileExistsError(errno.EEXIST, "There is such a file already", str(file))
