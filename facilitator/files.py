"""Every file that the program writes is replaced whole or not at all."""

import errno
import os
import shutil
from pathlib import Path
from secrets import token_hex


def replace_whole(path: Path, contents: bytes, mode: int = 0o666) -> None:
    """`mode` is for a new file. A device or a pipe has nothing to lose, and is only written to."""
    if path.exists() and not path.is_file():
        path.write_bytes(contents)
        return
    target = path.resolve()
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    draft = target.with_name(f".{token_hex(8)}.part")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(contents)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
