"""The main menu. Its rows never move: one that cannot be used now says why when it is chosen."""

from functools import partial

from scorer.core import events, sheet_names
from scorer.core.errors import FarkleError, IllegalMove
from scorer.core.phrases import labelled
from scorer.core.rules import RULE, sheet
from scorer.core.words import number, tr
from scorer.menu import fixes, lock
from scorer.menu.host import Host, Unfinished
from scorer.menu.new_game import NewGame
from scorer.menu.pages import CANCEL, Item, Page, back, confirm
from scorer.menu.players import Players
from scorer.menu.rule_pages import ask_value
from scorer.referee.referee import Referee


class Menu:
    def __init__(self, referee: Referee, host: Host) -> None:
        self.new_game = NewGame(referee, host)
        self._referee, self._host = referee, host

    def main(self, answers: tuple[str, ...], owner: bool) -> Page:
        """A question's answers that have no button come first. The `owner` needs no code."""
        referee = self._referee
        further = [(label, partial(referee.answer, n)) for n, label in enumerate(answers[2:], 2)]
        items: list[Item] = [
            (tr("Throw again"), partial(referee.play, events.Rethrown())),
            (tr("Fix a die"), partial(fixes.fix_a_die, referee)),
            (tr("Correct"), partial(fixes.page, referee)),
            (tr("Players"), Players(referee, self._host.known_names).page),
            (tr("New game"), self.new_game.page),
            (tr("More"), partial(self._more, owner)),
        ]
        return Page(tr("Menu"), (*further, *items))

    def _more(self, owner: bool) -> Page:
        items: list[Item] = [
            (tr("Scores"), self._scores),
            (tr("Rules"), self._rules),
            (tr("Change the target"), self._target),
        ]
        if self._host.lock and not owner:
            items.append((tr("Owner"), partial(self._host.lock.page, self._unlocked)))
        else:
            items += self._owners_items()
        return Page(tr("More"), (*items, CANCEL), key="more")

    def _unlocked(self) -> Page:
        return Page(tr("Owner"), (*self._owners_items(), CANCEL), key=lock.KEY)

    def _owners_items(self) -> list[Item]:
        return [(tr("Resume a game"), self._unfinished), *self._host.menu_items()]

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
        rules = self._referee.history.state.rules
        if rules.rounds:
            raise IllegalMove(
                tr("this game has no target: it ends after round {round}", round=rules.rounds)
            )
        return ask_value(
            RULE["target"], rules.target, lambda to: self._referee.play(events.Retargeted(int(to)))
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
            (*rows, (tr("Change for a new game"), self.new_game.in_full)),
        )
