from collections.abc import Iterable, Mapping

from scorer.core.words import tr


class FarkleError(Exception):
    """The base of every error whose message is meant for a person."""


class InvalidInput(FarkleError, ValueError):
    """A face, name, rule, setting or file that makes no sense."""


class InvalidRules(InvalidInput):
    """Names rules by key, for someone editing a file. `labelled` is the same for a form or menu.

    The keys of `labels` fill {rule}, {second} and {third}, in that order.
    """

    def __init__(
        self, sentence: str, labels: Mapping[str, str] | None = None, **values: object
    ) -> None:
        def naming(rules: Iterable[str]) -> str:
            return tr(
                sentence, **dict(zip(("rule", "second", "third"), rules, strict=False)), **values
            )

        self.keys = tuple(labels or ())
        self.labelled = naming(tr('"{label}"', label=label) for label in (labels or {}).values())
        super().__init__(naming(self.keys))


class IllegalMove(FarkleError, ValueError):
    """A move that the rules do not allow now. The game is unchanged."""
