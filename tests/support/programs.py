"""Skips a test, by name, when a program that it needs is missing."""

import shutil

import pytest


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"not on PATH: {', '.join(missing)}")
