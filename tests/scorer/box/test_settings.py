import re

import pytest

from hardware.boards import BOARDS
from scorer.box.settings import settings
from scorer.box.settings.settings import BadSettings, Settings, load_settings
from tests.support.paths import ROOT


def loaded_from(folder, text, overrides=None):
    (folder / "s.toml").write_text(text)
    return load_settings(folder / "s.toml", overrides)


def test_the_sample_settings_show_every_key_and_its_default(tmp_path):
    sample = re.sub(r"(?m)^#(?=\w)", "", (ROOT / "systemd" / "settings.toml").read_text())
    (tmp_path / "s.toml").write_text(sample)
    assert load_settings(tmp_path / "s.toml") == Settings()
    assert len(re.findall(r"(?m)^\w+ =", sample)) == len(settings.keys(tmp_path)) + 1


def test_settings_as_people_type_them(tmp_path):
    (tmp_path / "ours.toml").write_text("target = 5,000")
    text = "\ufeff[Display]\r\nModel = SSD1306\r\n[game]\r\nplayers = Ann, Zoë\r\n"
    text += "rules = ours.toml\r\n[buzzer]\r\npin = GPIO12\r\n[kiosk]\r\ncode = 0428"
    (tmp_path / "s.toml").write_bytes(text.encode())
    loaded = load_settings(tmp_path / "s.toml")
    assert (loaded.board.size, loaded.players, loaded.rules.target, loaded.buzzer) == (
        (128, 64),
        ("Ann", "Zoë"),
        5000,
        12,
    )
    assert loaded.owner_code == "0428"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[buttons]\nrol = 4", "did you mean buttons.roll"),
        ("[buttons]\nroll = 40", "buttons.roll .* from 0 to 27"),
        ("[buttons]\nroll = 9", "GPIO 9 is used by both display.dc and buttons.roll"),
        ("[buttons]\nbank = none", "buttons.bank needs a pin"),
        ("[buzzer]\npin = 8", "SPI CE0 and buzzer.pin"),
        ("[display]\nrotate = 45", "valid: 0, 90, 180, 270"),
        ("[camera]\nmains_hz = 55", "valid: 0, 50, 60"),
        ("[game]\nplayers = [1]", "must be text"),
        ("[game", "s.toml"),
        ("[voice]\nlevel = loud", "valid: off, turns, every roll"),
        ("[camera]\nkind = stream", "camera.device must be its address"),
        ("[camera]\ndevice = 'file:///etc/passwd'", "a stream's http:// or rtsp:// address"),
        ("[kiosk]\ncode = 12", "kiosk.code must be 4 to 12 digits$"),
        ("[phone]\nport = 80", "from 1,024"),
        ("[phone]\nhosts = ['http://farkle.lan']", "must be a bare name"),
        ("[phone]\norigins = ['*']", "must name one site"),
        ("[display]\nmodel = none\n[buttons]\nroll = 4\nbank = 4", "GPIO 4 is used by both"),
    ],
)
def test_bad_settings_are_named(tmp_path, text, message):
    (tmp_path / "s.toml").write_text(text)
    with pytest.raises(BadSettings, match=message):
        load_settings(tmp_path / "s.toml")


def test_the_manual_names_every_key(tmp_path):
    manual = (ROOT / "docs/builders/settings.md").read_text()
    assert [key for key in settings.keys(tmp_path) if f"`{key}`" not in manual] == []


def test_a_file_from_the_first_release_means_what_it_did(tmp_path):
    text = "version = 1\n[display]\nmodel = 'waveshare-1.3'\nrotate = 90\n[buttons]\nroll = 16\n"
    loaded = loaded_from(tmp_path, text + "[camera]\ndevice = 2\n[game]\ncoach = false")
    assert loaded.board.rotate == (BOARDS["waveshare-1.3"].rotate + 1) % 4
    assert loaded.buttons == {"roll": 16, "bank": 20}
    assert (loaded.camera, loaded.camera_device, loaded.coach) == ("pi", 2, "off")


def test_with_no_panel_only_named_pins_are_used(tmp_path):
    assert loaded_from(tmp_path, "[display]\nmodel = none").buttons == {}
    loaded = loaded_from(tmp_path, "[display]\nmodel = none\n[buttons]\nbank = 9")
    assert (loaded.board, loaded.buttons) == (None, {"bank": 9})


def test_an_address_makes_the_camera_a_stream_and_flags_win_over_the_file(tmp_path):
    text = "[camera]\ndevice = 'HTTP://127.0.0.1:8080/Video'\n[phone]\nhosts = a.lan, b.lan"
    loaded = loaded_from(tmp_path, text)
    assert (loaded.camera, loaded.stream_url) == ("stream", "http://127.0.0.1:8080/Video")
    assert loaded.hosts == ("a.lan", "b.lan")
    loaded = loaded_from(tmp_path, text, {"camera.kind": "usb", "camera.device": "1"})
    assert (loaded.camera, loaded.camera_device) == ("usb", 1)


@pytest.mark.parametrize("url", ["htp://me:hunter2@cam/", "me:hunter2@cam", "http://me:hunter2@[x"])
def test_a_refused_address_is_not_repeated(tmp_path, url):
    with pytest.raises(BadSettings, match=r"camera\.device") as refusal:
        loaded_from(tmp_path, f"[camera]\ndevice = '{url}'")
    assert "hunter2" not in str(refusal.value)
