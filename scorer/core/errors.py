class FarkleError(Exception):
    """The base of every error whose message is meant for a person."""


class InvalidInput(FarkleError, ValueError):
    """A face, name, rule, setting or file that makes no sense."""


class IllegalMove(FarkleError, ValueError):
    """A move that the rules do not allow now. The game is unchanged."""
