"""Text, TOML, calibration, preferences and saved rule sheets."""

import itertools
import json
import shutil
import sys
import tomllib

import pytest

from scorer import FarkleError, Rules
from scorer.box.settings.preferences import Preferences
from scorer.box.settings.settings import Settings
from scorer.store.files.sheets import MAX_SHEETS
from scorer.store.files.textfile import read_text
from scorer.store.files.tomlfile import read_toml
from scorer.store.state_dir import StateDir
from tests.scorer.store.games import flip
from tests.support.paths import FIXTURES
from vision.calibrate.calibration import Calibration

SETTINGS = Settings()
O_NEIL, LEFT, RIGHT = "O\u2019Neil", "\u201c", "\u201d"


@pytest.fixture
def state(tmp_path):
    return StateDir(tmp_path)


@pytest.fixture
def toml(tmp_path):
    def read(text):
        (tmp_path / "a.toml").write_text(text, encoding="utf-8")
        return read_toml(tmp_path / "a.toml")

    return read


@pytest.mark.parametrize(
    "text", ["\n", "\u00e9", f"Zo\u00eb\n{O_NEIL} \u20ac5", "<meta charset=koi8-r>\u00e9"]
)
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("", "cp1252"), *(("\ufeff", e) for e in ("utf-8", "utf-16-le", "utf-16-be"))],
)
def test_text_is_the_same_however_it_was_saved(tmp_path, text, mark, encoding):
    (tmp_path / "a").write_bytes((mark + text.replace("\n", "\r\n")).encode(encoding))
    assert read_text(tmp_path / "a", 100) == text


VALID = [
    f'players = [\n  "{O_NEIL}",\n  "Ann {LEFT}Ace{RIGHT} Lee",\n  "Mary\u00a0Jo",\n]',
    f'name = """\nhouse rule = 10,000 {LEFT}or so{RIGHT}\n"""',
    f"name = '''\nkey = {O_NEIL}\n''' # {LEFT}why{RIGHT}",
    'a.b = 1_000\n"c" = { d = "#" }\ne = "\\"x\\" = y"\nf = 1979-05-27 07:32:00',
]


@pytest.mark.parametrize("text", VALID)
def test_valid_toml_is_never_altered_even_beside_a_slip(toml, text):
    assert toml(text) == tomllib.loads(text)
    assert toml(f"target = 10,000\n{text}") == {"target": "10,000"} | tomllib.loads(text)


@pytest.mark.parametrize(
    ("text", "table"),
    [
        (f"players = [\n{LEFT}{O_NEIL}{RIGHT},\n'Ben\u2019]", {"players": [O_NEIL, "Ben"]}),
        (f'players = ["Ann{RIGHT}, "Ben{RIGHT}]', {"players": ["Ann", "Ben"]}),
        (f"name = \u2018{O_NEIL}\u2019 # ours", {"name": O_NEIL}),
        (f"name = {O_NEIL}'s rules # ours", {"name": f"{O_NEIL}'s rules"}),
        ("Final Round\u00a0=\u00a0No", {"final_round": "No"}),
        ("target\u00a0=\u202f5\u00a0000", {"target": "5 000"}),
        ("[Game]\nmin bank = 300", {"game": {"min_bank": 300}}),
    ],
)
def test_slips_are_mended(toml, text, table):
    assert toml(text) == table


def test_a_slip_on_every_line_is_mended(toml):
    assert len(toml("".join(f"key {n} = 1,000\n" for n in range(3000)))) == 3000


def test_what_cannot_be_mended_is_refused_with_its_line(toml):
    with pytest.raises(FarkleError, match="line 3"):
        toml("target = 5,000\n\nnonsense\n")


def test_the_calibration_keeps_the_logo_face(state):
    state.save_calibration(Calibration(60.0, symbol_face=6))
    assert state.calibration() == Calibration(60.0, symbol_face=6)


@pytest.mark.parametrize(
    "values",
    [{"symbol_face": 9}, {"die_px": 1}, {"tray": [0, 0, 2, 1]}, {"strip": 3}, {"focus": "nan"}],
)
def test_a_bad_calibration_is_refused(state, values):
    (state.folder / "calibration.json").write_text(json.dumps(values))
    with pytest.raises(FarkleError, match="bad calibration"):
        state.calibration()


@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("calibration.json", lambda state: state.save_calibration(Calibration())),
        ("sheets.json", lambda state: state.save_sheet(Rules(name="Ours"))),
    ],
)
def test_a_newer_file_is_never_overwritten(state, name, save):
    (state.folder / name).write_text('{"version": 9}')
    with pytest.raises(FarkleError, match="newer release"):
        save(state)
    assert (state.folder / name).read_text() == '{"version": 9}'


@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("calibration.json", lambda state: state.save_calibration(Calibration(57.5))),
        ("preferences.json", lambda state: setattr(Preferences(state, SETTINGS), "coach", "off")),
    ],
)
def test_no_flipped_bit_changes_a_small_file_in_silence(state, name, save):
    def read():
        preferences = Preferences(state, SETTINGS)
        if preferences.fault:
            raise FarkleError(preferences.fault)
        return state.calibration(), preferences.coach

    save(state)
    path, truth = state.folder / name, read()
    sound = path.read_bytes()
    for at, bit in itertools.product(range(len(sound)), (1, 2)):
        data = bytearray(sound)
        data[at] ^= bit
        path.write_bytes(data)
        try:
            assert read() == truth
        except FarkleError as error:
            assert "newer" not in str(error)


def test_a_file_edited_by_hand_says_what_to_do_and_is_never_lost(state):
    state.save_calibration(Calibration(57.5))
    path = state.folder / "calibration.json"
    edited = path.read_text().replace("57.5", "60")
    path.write_text("\n".join(line for line in edited.splitlines() if '"crc"' not in line))
    assert state.calibration() == Calibration(60)
    path.write_text(edited)
    with pytest.raises(FarkleError, match='If you edited it, delete its "crc" line'):
        state.calibration()
    state.save_calibration(Calibration())
    assert (state.folder / "calibration.json.damaged-1").read_text() == edited


def test_newer_preferences_are_left_alone(state):
    state.preferences.write_text('{"version": 9}')
    preferences = Preferences(state, SETTINGS)
    assert "preferences.json is from a newer release" in preferences.fault
    preferences.coach = "off"
    assert (preferences.coach, state.preferences.read_text()) == ("off", '{"version": 9}')
    assert "until the next start" in preferences.fault


@pytest.mark.parametrize(
    "entry", [{"x": {}}, {"x": None}, {"phone": {"value": "yes", "instead_of": False}}]
)
def test_a_bad_preference_is_named_and_the_rest_hold(state, entry):
    good = {"coach": {"value": "off", "instead_of": "odds"}}
    state.preferences.write_text(json.dumps(entry | good))
    preferences = Preferences(state, SETTINGS)
    assert f"preferences.json: {next(iter(entry))!r} is damaged" in preferences.fault
    assert (preferences.coach, preferences.phone) == ("off", False)


def test_preferences_keep_unknown_keys_and_yield_to_an_edited_setting(state):
    volume = {"value": 7, "instead_of": 3}
    state.preferences.write_text(json.dumps({"volume": volume}))
    Preferences(state, SETTINGS).coach = "off"
    later = Preferences(state, Settings(coach="coach"))
    assert (later.coach, later.fault) == ("coach", "")
    assert json.loads(state.preferences.read_text())["volume"] == volume
    if sys.platform != "win32":  # where the user's folder is what keeps it private
        assert state.preferences.stat().st_mode & 0o077 == 0


def test_a_sheets_name_is_text_and_never_a_path(state):
    names = ["../escape", "/etc/x", "a\\b", "version", "Zo\u00eb's"]
    for target, name in enumerate(names, 1000):
        state.save_sheet(Rules(name=name, target=target))
    found = [(name, rules.name, rules.target) for name, rules in state.sheets().items()]
    assert found == [(name, name, target) for target, name in enumerate(names, 1000)]
    assert [path.name for path in state.folder.iterdir()] == ["sheets.json"]


def test_sheets_are_replaced_by_name_and_limited(state):
    for number in range(MAX_SHEETS):
        state.save_sheet(Rules(name=f"ours {number}"))
    state.save_sheet(Rules(name="OURS 0", entry=0))
    assert (len(state.sheets()), state.sheets()["OURS 0"].entry) == (MAX_SHEETS, 0)
    for name, cause in [("one more", "at most"), ("Zilch", "is a preset")]:
        with pytest.raises(FarkleError, match=cause):
            state.save_sheet(Rules(name=name))


def test_a_changed_digit_in_a_sheet_is_noticed_and_the_file_kept(state):
    state.save_sheet(Rules(name="Ours"))
    flip(state.folder / "sheets.json", b'"single_five": 5')
    with pytest.raises(FarkleError, match="damaged"):
        state.sheets()
    state.save_sheet(Rules(name="New"))
    assert list(state.sheets()) == ["New"]
    assert "Ours" in (state.folder / "sheets.json.damaged-1").read_text()


@pytest.mark.parametrize("version", ["v1", "v2"])
def test_saved_sheets_of_every_format_open_and_take_another(state, version):
    shutil.copy(FIXTURES / "formats" / version / "sheets.json", state.folder)
    state.save_sheet(Rules(name="New"))
    assert state.sheets() == {"Gran's": Rules(target=5000), "New": Rules()}
