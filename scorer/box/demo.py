"""The virtual table's first address, kept for scripts. Nothing in the box imports this."""

from scorer.demo.serving import opened, serve

__all__ = ["opened", "serve"]
