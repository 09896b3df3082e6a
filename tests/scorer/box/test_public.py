"""A box among strangers."""

import random

import pytest

from scorer import FarkleError, Rules
from scorer.box.guests import Guests
from scorer.core import events
from scorer.core.history import History
from scorer.formats.codec import Saved
from scorer.referee.memory import Memory, Rival
from tests.support.presses import Kiosk

CODE = "0428"
INVITATION = "Fancy a game? Press a button"


@pytest.fixture
def pub(tmp_path):
    """Switches on a box on which the regulars have left a game unfinished."""
    home = Kiosk(tmp_path, players=("Wilma", "Xaver")).throw("111234").bank()
    home.menu("New game", "2 players").bank()
    return lambda **how: Kiosk(tmp_path, **{"public": True, "owner_code": CODE} | how)


def test_it_invites_and_a_throw_alone_begins_a_game(pub):
    table = pub()
    assert table.view.text == INVITATION
    assert table.throw("111234").bank().state.scores == {"Player 1": 1000, "Player 2": 0}


def test_the_code_opens_the_owners_pages_and_they_lock_again(pub):
    table = pub().menu("More")
    assert table.view.items == ("Scores", "Rules", "Change the target", "Owner", "Cancel")
    assert table.choose("Owner", *"042").view.title == "Code: ***_"
    assert table.choose("8").hold("bank").view.title == "More"
    assert table.choose("Owner", *CODE).wait(61).wait(1).view.text == INVITATION
    assert table.menu("More", "Owner", *CODE, "Shut down").bank().powered_off


def test_guessing_is_limited_by_button_and_by_keyboard_even_across_a_restart(pub):
    table = pub()
    for _ in range(3):
        assert table.menu("More", "Owner", *"1111").view.text == "That is not the code"
        table.roll()
    assert table.menu("More", "Owner").view.warning == "Try again in 1 minute"
    table.wait(61).menu("More", "Owner").keeper.console.type("2222")
    table = pub()
    assert table.menu("More", "Owner").view.warning == "Try again in 2 minutes"
    table.wait(121).menu("More", "Owner").keeper.console.type(CODE)
    assert "Shut down" in table.wait(0).view.items


def test_with_no_code_only_a_phone_gets_in_and_its_pages_stay_off_the_panel(pub):
    table = pub(owner_code="")
    assert "paired phone" in table.menu("More", "Owner").view.text
    console = table.keeper.console
    console.open_menu(owner=True)
    console.choose(5, "More")
    console.choose(3, "Resume a game")
    assert "Wilma" in table.keeper.view(table.now).items[0]
    assert (table.wait(0).view.title, table.view.items) == ("Player 1", ())
    table.bank()
    with pytest.raises(FarkleError, match="moved on"):
        console.choose(0, "Wilma")


def test_no_run_of_presses_shows_a_regular_or_reaches_the_owners_pages(pub):
    chance, table, seen = random.Random(1), pub(owner_code="90817263"), set()
    table.keeper.outputs.clear()
    for _ in range(1500):
        step = chance.random()
        table.press("roll" if step < 0.6 else "bank", held=1 if step < 0.12 or step > 0.93 else 0.1)
        view = table.keeper.view(table.now)
        seen |= {view.title, view.text, *view.items}
    assert {"Owner", "Name", "New game"} <= seen
    assert not [text for text in seen if "Wilma" in text or "Shut down" in text]


def test_guests_names_never_reach_the_disk_and_regulars_keep_their_records(pub, tmp_path):
    table = pub()
    table.keeper.new_game(["Zebedee", "wilma"], Rules(target=1000, final_round=False))
    assert table.wait(1).throw("111234").bank().wait(100).view.title == "Zebedee wins!"
    assert table.wait(30).view.text == INVITATION
    assert (table.names, table.state.rules) == (["Player 1", "Player 2"], Rules())
    assert table.box.library.archive.summaries()[0].scores == {"Guest": 1000, "wilma": 0}
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert not [path for path in files if b"Zebedee" in path.read_bytes()]


def test_an_abandoned_game_is_offered_and_then_cleared_with_a_name_half_entered(pub):
    table = pub().roll().choose("2 players").throw("111234").bank()
    table.menu("New game", "Players and rules", "Add a player").keeper.console.type("Zebedee")
    assert table.wait(600).wait(1).view.bank == "Carry on"
    assert table.wait(1200).view.text == INVITATION
    assert "Zebedee" not in str(table.roll().choose("Players and rules").view)


def test_a_notice_that_nobody_answers_gives_way_to_the_invitation(pub):
    table = pub()
    table.keeper.tell("Sorry", "A file is damaged")
    assert table.wait(1).wait(300).view.title == "Sorry"
    assert table.wait(400).view.text == INVITATION


def test_a_rival_history_names_no_guest_either():
    history = History.begin(["Zebedee", "Wilma"], Rules())
    rival = Rival(0, (events.Reassigned("Zebedee"),), 1.0, Memory())
    stored = Guests(lambda: ["Wilma"]).nameless(Saved(history, Memory(rivals=(rival,))))
    assert stored.memory.rivals[0].events == (events.Reassigned("Guest"),)
