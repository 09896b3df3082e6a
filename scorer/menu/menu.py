"""The main menu: all that can be done with two buttons, in the order that fits the moment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from scorer.core import events, sheet_names
from scorer.core.computer import Computer
from scorer.core.errors import FarkleError
from scorer.core.moves import MAX_PLAYERS
from scorer.core.phrases import labelled
from scorer.core.rules import RULE, Rules, sheet
from scorer.core.sheet import score_sheet
from scorer.core.words import number, tr
from scorer.menu import fixes
from scorer.menu.pages import CANCEL, Item, Page, back, close, confirm
from scorer.menu.players import Players
from scorer.menu.rule_pages import RuleEditor, ask_value
from scorer.menu.setup import Setup, starting_with
from scorer.referee.referee import Referee


@dataclass(frozen=True)
class Unfinished:
    """A stored game that has no winner yet."""

    id: int
    day: str  # when it was played, short enough for a menu line: "24 Dec"
    scores: Mapping[str, int]  # by name, in seat order


class Host(Protocol):
    """What the menu needs from the box around it. A FarkleError is shown to the player."""

    def new_game(
        self, names: Sequence[str], rules: Rules, computers: Mapping[str, Computer]
    ) -> None: ...

    def known_names(self) -> Sequence[str]:
        """People who have played before, the most recent first."""

    def sheets(self) -> Sequence[Rules]:
        """The house rules and the saved sheets, without the presets."""

    def unfinished_games(self) -> Sequence[Unfinished]:
        """All but the one in play, the most recent first."""

    def resume_game(self, game_id: int) -> None: ...

    def menu_items(self) -> list[Item]:
        """The box's own items, which come after the game's."""


class Menu:
    """Makes the first page of each way into the menu, and keeps a new game that is half set up."""

    def __init__(self, referee: Referee, host: Host) -> None:
        self._referee, self._host = referee, host
        self._draft: tuple[object, Setup] | None = None

    def main(self) -> Page:
        """The order sets how many presses each chore takes, which the tests count."""
        referee, history, game = self._referee, self._referee.history, self._referee.history.state
        players = Players(referee, self._host.known_names)
        playing, several = not game.winner, len(game.players) > 1
        fresh, under_way = not history.started, playing and history.started
        may_join = playing and not game.roll and len(game.players) < MAX_PLAYERS
        thrown = not game.player.draws
        enter: Item = (tr("Enter a roll"), partial(fixes.enter_roll, referee))
        correct: Item = (tr("Correct a turn"), partial(fixes.correct_a_turn, referee))
        redo: Item = (tr("Redo"), referee.redo)
        offered: list[tuple[object, Item]] = [
            (game.winner, (tr("Play again"), self._who_starts)),
            (history.undone and not fresh, redo),
            (history.last_roll, (tr("Fix a die"), partial(fixes.fix_a_die, referee))),
            (
                len(game.keeps) > 1 and not game.player.computer,
                (tr("Change keep"), partial(fixes.change_keep, referee)),
            ),
            ((game.roll and thrown) or referee.question, enter),
            (not under_way, (tr("New game"), self._new_game)),
            (fresh and several, (tr("Who starts"), partial(players.give_turn, tr("Who starts?")))),
            (may_join and fresh, (tr("Add a player"), players.add)),
            (playing and several, (tr("Move a player"), players.move)),
            (may_join, (tr("Add a player"), players.add)),
            (may_join, (tr("Add a guest"), players.add_guest)),
            (history.undone, redo),
            (game.turns and not game.roll, correct),
            (not game.rules.rounds, (tr("Change the target"), self._target)),
            (game.turns, correct),
            (playing and thrown, enter),
            (
                under_way and several,
                (tr("Reassign the turn"), partial(players.give_turn, tr("Whose turn?"))),
            ),
            (True, (tr("Adjust a score"), partial(fixes.adjust_a_score, referee))),
            (True, (tr("Players"), players.page)),
            (True, (tr("Scores"), self._scores)),
            (True, (tr("Rules"), self._rules)),
            (True, (tr("New game"), self._new_game)),
            (True, (tr("Resume a game"), self._unfinished)),
        ]
        # An item that is offered twice takes the earlier place.
        items = dict(item for wanted, item in offered if wanted)
        return Page(tr("Menu"), (*items.items(), *self._host.menu_items(), (tr("Close"), close)))

    def rematch(self) -> Page:
        order = self._rematch_order()
        play: Item = (
            tr("Yes, play"),
            partial(self._start, order, self._referee.history.state.rules, self._computers()),
        )
        change: Item = (tr("Make changes"), partial(self._who_starts, first_choice=1))
        return Page(
            tr("Play again?"),
            (play, change),
            prompt=True,
            text=tr("{name} goes first", name=order[0]),
        )

    def _rematch_order(self) -> list[str]:
        """The start passes to the next player round the table."""
        history = self._referee.history
        names = [player.name for player in history.state.players]
        turns = (line for line in score_sheet(history) if line.turn is not None)
        starter = next((line.name for line in turns if line.name in names), names[0])
        return starting_with(names, names.index(starter) + 1)

    def _who_starts(self, first_choice: int = 0) -> Page:
        order, rules = self._rematch_order(), self._referee.history.state.rules
        items: list[Item] = [
            (
                tr("{name} starts", name=name),
                partial(self._start, starting_with(order, seat), rules, self._computers()),
            )
            for seat, name in enumerate(order)
        ]
        items.append((tr("Other players or rules"), self._new_game))
        return Page(tr("Play again"), (*items, CANCEL), first_choice)

    def _new_game(self) -> Page:
        return self._setup().page()

    def _setup(self) -> Setup:
        """What was set up and left is kept until the players, the rules or the turn change."""
        game, host = self._referee.history.state, self._host
        names = [player.name for player in game.players]
        moment = names, self._computers(), game.rules, game.turns
        if self._draft is None or self._draft[0] != moment:
            rules = RuleEditor(game.rules, host.sheets)
            setup = Setup(names, self._computers(), rules, host.known_names, self._ask_to_start)
            self._draft = moment, setup
        return self._draft[1]

    def _computers(self) -> dict[str, Computer]:
        return {p.name: p.computer for p in self._referee.history.state.players if p.computer}

    def _ask_to_start(
        self, names: Sequence[str], rules: Rules, computers: Mapping[str, Computer]
    ) -> Page | None:
        history = self._referee.history
        scored = any(player.score for player in history.state.players)
        if history.state.winner or not (history.started or scored):
            self._start(names, rules, computers)
            return None
        text = tr("This one is not over. You can resume it later.")
        return confirm(
            tr("New game?"), text, tr("New game"), partial(self._start, names, rules, computers)
        )

    def _start(self, names: Sequence[str], rules: Rules, computers: Mapping[str, Computer]) -> None:
        self._host.new_game(names, rules, computers)
        self._draft = None

    def _unfinished(self) -> Page:
        def preview(game: Unfinished) -> Page:
            text = ", ".join(f"{name} {number(score)}" for name, score in game.scores.items())
            return confirm(game.day, text, tr("Resume"), partial(self._host.resume_game, game.id))

        items = tuple(
            (labelled(game.day, ", ".join(game.scores)), partial(preview, game))
            for game in self._host.unfinished_games()
        )
        if not items:
            raise FarkleError(tr("no other game is unfinished"))
        return Page(tr("Resume"), (*items, CANCEL))

    def _target(self) -> Page:
        now = self._referee.history.state.rules.target
        return ask_value(
            RULE["target"], now, lambda target: self._referee.play(events.Retargeted(int(target)))
        )

    def _scores(self) -> Page:
        game = self._referee.history.state
        ranked = sorted(game.players, key=lambda player: (-player.score, player.scored_at))
        rows = tuple((f"{number(player.score)}  {player.name}", back) for player in ranked)
        return Page(tr("Scores, round {round}", round=game.round), rows)

    def _rules(self) -> Page:
        rules = self._referee.history.state.rules
        rows = ((labelled(label, value), back) for label, value in sheet(rules))
        return Page(
            labelled(tr("Rules"), sheet_names.title(sheet_names.called(rules))),
            (*rows, (tr("Change for a new game"), self._new_game)),
        )
