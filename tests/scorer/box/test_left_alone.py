"""Walking up to a box that nobody has touched for a while."""

import pytest

from tests.support.presses import NEW_YEAR, Kiosk

HOUR, DAY = 3600, 86_400


def half_a_turn(folder, **how):
    return Kiosk(folder, **how).throw("111234").bank().sweep().throw("111534")


def test_after_hours_it_says_who_played_and_when_and_either_button_answers(tmp_path):
    table = half_a_turn(tmp_path).wait(2 * HOUR)
    assert table.view.total == 1050
    view = table.wait(3 * DAY).view
    assert (view.title, view.text) == ("Played 3 days ago", "Ann, Ben")
    assert (view.roll, view.bank) == ("New game", "Carry on")
    assert (table.bank().wait(HOUR).view.total, table.scores) == (1050, [1000, 0])


@pytest.mark.parametrize("count", range(1, 9))
def test_any_number_of_unnamed_players_start_in_three_presses(tmp_path, count):
    table = half_a_turn(tmp_path).wait(DAY).counted()
    table.roll().choose(f"{count} players" if count > 1 else "1 player")
    assert table.names == [f"Player {seat + 1}" for seat in range(count)]
    assert (table.view.title, table.presses) == ("Player 1", 3)
    assert [game.scores for game in table.keeper.unfinished_games()] == [{"Ann": 1000, "Ben": 0}]


def test_the_offer_comes_back_if_nobody_chooses_and_goes_if_they_just_throw(tmp_path):
    table = half_a_turn(tmp_path).wait(DAY).roll()
    assert table.wait(61).wait(1).view.bank == "Carry on"
    assert table.lift("34").throw("15").view.total == 1200


@pytest.mark.parametrize(
    ("before", "after", "title"),
    [
        (NEW_YEAR, NEW_YEAR + 60, "Ben"),
        (NEW_YEAR, NEW_YEAR + 7 * DAY, "Played 1 week ago"),
        (NEW_YEAR, None, "The last game"),
        (None, NEW_YEAR, "The last game"),
        (NEW_YEAR, NEW_YEAR - DAY, "The last game"),
    ],
)
def test_after_a_power_cut_a_clock_in_doubt_gives_no_date(tmp_path, before, after, title):
    half_a_turn(tmp_path, date=before)
    for _ in range(2):
        assert Kiosk(tmp_path, date=after).view.title == title


def test_the_date_is_filled_in_when_the_network_sets_the_clock(tmp_path):
    half_a_turn(tmp_path)
    table = Kiosk(tmp_path, date=None)
    table.date = NEW_YEAR + 2 * DAY
    assert table.wait(1).view.title == "Played 2 days ago"


def test_a_laptop_that_has_slept_offers_too(tmp_path):
    table = half_a_turn(tmp_path).wait(61)
    table.date += 5 * HOUR
    assert table.wait(1).view.title == "Played 5 hours ago"


def test_unnamed_players_follow_the_language_until_they_have_played(tmp_path):
    table = Kiosk(tmp_path, players=("Player 1", "Player 2"))
    assert table.menu("More", "Language: English", "Español").names == ["Jugador 1", "Jugador 2"]
    table.box.preferences.language = "de"
    table.wait(0).throw("111234").bank()
    assert Kiosk(tmp_path).state.scores == {"Spieler 1": 1000, "Spieler 2": 0}
