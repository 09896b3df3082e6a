"""The ways to begin another game: the same players, regulars, any number unnamed, or a rematch."""

from collections.abc import Mapping, Sequence
from functools import partial

from scorer.core import moves
from scorer.core.computer import Computer
from scorer.core.errors import IllegalMove
from scorer.core.rules import Rules
from scorer.core.seating import MAX_PLAYERS
from scorer.core.sheet import score_sheet
from scorer.core.state import State
from scorer.core.words import tr, trn
from scorer.menu.entry import spell_name
from scorer.menu.host import Host
from scorer.menu.pages import CANCEL, Item, Page, confirm
from scorer.menu.players import free_names, guest_name, unnamed
from scorer.menu.rule_pages import RuleEditor
from scorer.menu.setup import Setup, starting_with
from scorer.referee.referee import Referee


class NewGame:
    """Makes those pages, and keeps a game that is half set up."""

    def __init__(self, referee: Referee, host: Host) -> None:
        self._referee, self._host = referee, host
        self._draft: tuple[object, Setup] | None = None
        self._sure = False

    def page(self, sure: bool = False) -> Page:
        """`sure`: they have already chosen to leave the game on the table."""
        self._sure = sure
        names = [player.name for player in self._game.players]
        items: list[Item] = []
        if not self._host.lock:
            same = partial(self._ask_to_start, names, self._game.rules, self._computers())
            items += [(tr("Same players"), same), (tr("Pick names"), partial(self._pick, ()))]
        for count in (*range(2, MAX_PLAYERS + 1), 1):
            start = partial(self._ask_to_start, unnamed(count), self._game.rules, {})
            items.append((trn("{count} player", "{count} players", count), start))
        return Page(tr("New game"), (*items, (tr("Players and rules"), self._set_up), CANCEL))

    def in_full(self) -> Page:
        self._sure = False
        return self._set_up()

    def rematch(self) -> Page:
        order = self._rematch_order()
        play = partial(self._host.new_game, order, self._game.rules, self._computers())
        items = (tr("Yes, play"), play), (tr("Make changes"), self._who_starts)
        text = tr("{name} goes first", name=order[0])
        return Page(tr("Play again?"), items, prompt=True, text=text)

    def forget(self) -> None:
        self._draft = None

    @property
    def _game(self) -> State:
        return self._referee.history.state

    def _pick(self, chosen: tuple[str, ...], cursor: int = 1) -> Page:
        """Whoever is picked takes the next seat, and leaves the list."""

        def add(cursor: int, name: str) -> Page:
            names = (*chosen, name)
            moves.start(names, self._game.rules)  # refuses a name that is taken
            return self._pick(names, cursor)

        def start() -> Page | None:
            if not chosen:
                raise IllegalMove(tr("pick a name first"))
            return self._ask_to_start(chosen, self._game.rules, {})

        items: list[Item] = [(tr("Start"), start)]
        room = len(chosen) < MAX_PLAYERS
        free = free_names(self._host.known_names(), chosen) if room else []
        if room:
            items += [(name, partial(add, row, name)) for row, name in enumerate(free, 1)]
            items.append((tr("Add a guest"), partial(add, 0, guest_name(chosen))))
            items.append((tr("Spell a name"), partial(spell_name, partial(add, 0))))
        if chosen:
            items.append((tr("Erase"), partial(self._pick, chosen[:-1])))
        title = f"{len(chosen)}. {chosen[-1]}" if chosen else tr("Who is playing?")
        return Page(title, (*items, CANCEL), min(cursor, len(free)) if chosen else 1, key="pick")

    def _rematch_order(self) -> list[str]:
        """The start passes to the next player round the table."""
        names = [player.name for player in self._game.players]
        turns = (line for line in score_sheet(self._referee.history) if line.turn is not None)
        starter = next((line.name for line in turns if line.name in names), names[0])
        return starting_with(names, names.index(starter) + 1)

    def _who_starts(self) -> Page:
        order, rules, computers = self._rematch_order(), self._game.rules, self._computers()
        items: list[Item] = [
            (
                tr("{name} starts", name=name),
                partial(self._host.new_game, starting_with(order, seat), rules, computers),
            )
            for seat, name in enumerate(order)
        ]
        items.append((tr("Other players or rules"), self.page))
        return Page(tr("Play again"), (*items, CANCEL), cursor=1)

    def _set_up(self) -> Page:
        """What was set up and left is kept until the players, the rules or the turn change."""
        game, host = self._game, self._host
        names = [player.name for player in game.players]
        moment = names, self._computers(), game.rules, game.turns
        if self._draft is None or self._draft[0] != moment:
            rules = RuleEditor(game.rules, host.sheets)
            setup = Setup(names, self._computers(), rules, host.known_names, self._ask_to_start)
            self._draft = moment, setup
        return self._draft[1].page()

    def _computers(self) -> dict[str, Computer]:
        return {player.name: player.computer for player in self._game.players if player.computer}

    def _ask_to_start(
        self, names: Sequence[str], rules: Rules, computers: Mapping[str, Computer]
    ) -> Page | None:
        start = partial(self._host.new_game, names, rules, computers)
        under_way = self._referee.history.started or any(self._game.scores.values())
        if self._sure or self._game.winner or not under_way:
            start()
            return None
        text = tr("This one is not over. You can resume it later.")
        if self._host.lock:
            text = tr("This one is not over.")
        return confirm(tr("New game?"), text, tr("New game"), start)
