"""One game as it is stored: an outline for lists, and the play itself."""

import zlib
from dataclasses import dataclass

import msgspec
from msgspec import Struct

from scorer.core import sheet_names
from scorer.core.history import History
from scorer.core.sheet import score_sheet
from scorer.formats import codec, notation
from scorer.formats.codec import Saved, StoredPlay
from scorer.formats.notation import NewerRelease, checking
from scorer.store.games.damage import Damaged, noticing_damage


class Entry(Struct, frozen=True, array_like=True, gc=False):
    """A line of the score sheet, under the name that its player ended with."""

    turn: int | None
    name: str
    points: int
    farkle: bool
    total: int


class GameOutline(Struct, frozen=True, forbid_unknown_fields=True):
    """What a list or an export shows of a game, known without playing it through."""

    uid: str  # the same on every box that has this game
    started: float
    last_played: float
    scores: dict[str, int]
    winner: str | None
    played: bool
    rules: str  # their name
    sheet: tuple[Entry, ...] | None = None  # None if an upgrade had no time to work it out
    drawn: bool = False
    tied: tuple[str, ...] = ()

    @staticmethod
    def of(history: History, uid: str, started: float, last_played: float) -> "GameOutline":
        state = history.state
        sheet = tuple(
            Entry(line.turn, line.name, line.points, line.farkle, line.total)
            for line in score_sheet(history)
        )
        return GameOutline(
            uid,
            started,
            last_played,
            state.scores,
            state.winner,
            bool(history.events),
            sheet_names.called(state.rules),
            sheet,
            state.drawn,
            state.tied,
        )

    @property
    def departed(self) -> dict[str, int]:
        """The scores of those who left after a turn."""
        return {line.name: line.total for line in self.sheet or () if line.name not in self.scores}

    @property
    def names(self) -> set[str]:
        return {*self.scores, *self.departed}

    def check_against(self, history: History) -> None:
        """Where two players share a name, the stored score may be that of either."""
        state = history.state
        scored = {(player.name, player.score) for player in state.contenders}
        same_scores = self.scores.keys() == state.scores.keys() and self.scores.items() <= scored
        if not same_scores or state.winner != self.winner:
            raise Damaged("the game no longer adds up to its scores")


class _PlayOpening(Struct):
    game: notation.Versioned


@dataclass(frozen=True)
class Row:
    """One game, as the JSON that is stored."""

    id: int
    outline_json: bytes
    play_json: bytes

    @staticmethod
    def of(game_id: int, outline: GameOutline, play: StoredPlay) -> "Row":
        return Row(game_id, msgspec.json.encode(outline), msgspec.json.encode(play))

    @property
    def checksum(self) -> int:
        return zlib.crc32(b"%d %b %b" % (self.id, self.outline_json, self.play_json))

    def outline(self) -> GameOutline:
        with noticing_damage(), checking(f"game {self.id}"):
            return msgspec.json.decode(self.outline_json, type=GameOutline)

    def play(self) -> StoredPlay:
        with noticing_damage(), checking(f"game {self.id}"):
            version = msgspec.json.decode(self.play_json, type=_PlayOpening).game.version
            if version > notation.VERSION:  # whose new words are no damage
                raise NewerRelease(f"game {self.id}")
            return msgspec.json.decode(self.play_json, type=StoredPlay)

    def saved(self) -> Saved:
        with noticing_damage():
            saved = codec.restored(self.play())
        self.outline().check_against(saved.history)
        return saved

    def with_saved(self, saved: Saved) -> "Row":
        """The same game, with the same dates."""
        was = self.outline()
        outline = GameOutline.of(saved.history, was.uid, was.started, was.last_played)
        return Row.of(self.id, outline, codec.stored(saved))
