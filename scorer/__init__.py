"""Farkle rules and games. The names listed here are the whole public Python API."""

from scorer.core.errors import FarkleError, IllegalMove, InvalidInput
from scorer.core.keeps import Keep, legal_keeps
from scorer.core.rules import Rules
from scorer.game import Game
from scorer.store.files.rulefile import load_rules

__all__ = [
    "FarkleError",
    "Game",
    "IllegalMove",
    "InvalidInput",
    "Keep",
    "Rules",
    "legal_keeps",
    "load_rules",
]
