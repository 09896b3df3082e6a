"""Faults of the computer itself, in the table's language. The system's own words are English."""

import errno

from scorer.core.words import tr


def disk_trouble(error: OSError) -> str:
    """Why a file could not be written, to follow a colon."""
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return tr("the disk is full")
    if error.errno in (errno.EROFS, errno.EACCES, errno.EPERM):
        return tr("the disk is read-only")
    return tr("the disk has failed")
