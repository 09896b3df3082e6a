"""The changes that only the owner may ask for: to what is stored, the language and the camera."""

from typing import Annotated

from msgspec import Meta

from scorer import languages
from scorer.core import names
from scorer.core.errors import InvalidInput
from scorer.core.words import tr
from scorer.web import sheets
from scorer.web.commands import Action, Change, Values, by_route
from scorer.web.guard import NameTaken
from scorer.web.snapshot import Controls, Table
from vision.calibrate.calibration import Box, Corners, box_around

GameId = Annotated[int, Meta(ge=1, le=2**40)]
Share = Annotated[float, Meta(ge=0, le=1)]
_LEAST_TRAY = 0.05  # of the picture, across and down


class OwnersChange(Change):
    pass


class ResumeGame(OwnersChange):
    game: GameId

    def apply(self, controls: Controls) -> None:
        controls.resume_game(self.game)


class SaveSheet(OwnersChange):
    rules: Values
    replace: bool | None = None

    def action(self, table: Table, _by_owner: bool) -> Action:
        rules = sheets.rules_from(self.rules, sheets.offered(table, sheets.readable(table)))
        if not rules.name or not self.rules.get("name"):
            raise InvalidInput(tr("give these rules a name"))

        def save(controls: Controls) -> None:
            held = names.find(rules.name, sheets.readable(table))
            if held and not (held == rules.name if self.replace is None else self.replace):
                raise NameTaken(held)
            controls.save_sheet(rules)

        return save


class DeleteSheet(OwnersChange):
    name: str

    def apply(self, controls: Controls) -> None:
        controls.delete_sheet(self.name)


class Tray(OwnersChange):
    tray: tuple[Share, Share, Share, Share] | None = None
    corners: Corners | None = None

    def apply(self, controls: Controls) -> None:
        left, top, right, bottom = box = self._box()
        if not min(right - left, bottom - top) >= _LEAST_TRAY:
            raise InvalidInput(
                tr(
                    "the tray must span at least {share:.0%} of the picture each way",
                    share=_LEAST_TRAY,
                )
            )
        controls.set_tray(box, self.corners)

    def _box(self) -> Box:
        if self.corners:
            try:
                return box_around(self.corners)
            except ValueError:
                problem = tr("the four corners must go clockwise round the tray")
                raise InvalidInput(problem) from None
        if not self.tray:
            raise InvalidInput("give the tray or its corners")
        return self.tray


class Language(OwnersChange):
    language: str

    def apply(self, controls: Controls) -> None:
        controls.set_language(languages.known(self.language))


class SaveTurn(OwnersChange):
    def apply(self, controls: Controls) -> None:
        controls.save_turn()


CHANGES = by_route(*OwnersChange.__subclasses__())
