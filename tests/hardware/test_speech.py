"""The real espeak-ng and aplay, with ALSA writing to a file in place of a speaker."""

import os
import wave
from contextlib import closing

import numpy as np
import pytest

from hardware import speech
from hardware.speech import Espeak
from scorer import languages
from tests.support.devices import until
from tests.support.programs import needs

pytestmark = needs("espeak-ng", "aplay")


def to_file(path):
    return closing(Espeak(f"file:FILE={path},FORMAT=wav"))


def heard(path):
    with wave.open(str(path)) as sound:
        return np.frombuffer(sound.readframes(sound.getnframes()), np.int16)


@pytest.fixture
def sound_of(tmp_path):
    def speak(text, language="en"):
        with to_file(tmp_path / "sound.wav") as speaker:
            speaker.say(text, language)
            speaker.finish(60)
        assert not speaker.fault
        return heard(tmp_path / "sound.wav")

    return speak


def test_a_call_reaches_alsa_as_sound(sound_of):
    short, long = sound_of("Farkle."), sound_of("Zoë banks 1,050, and has 4,200.")
    assert np.abs(short).max() > 5000
    assert len(long) > 2 * len(short)


def test_each_language_has_a_voice_of_its_own(sound_of):
    sounds = {sound_of("1050", code).tobytes() for code in languages.codes()}
    assert len(sounds) == len(languages.codes())


@pytest.mark.parametrize(
    ("name", "as_text"),
    [
        ("[[h@'loU]]", "  h@'loU  "),
        ("[[[_:_:_:]]", "   _:_:_:  "),
        ("\x01450SAnn", " 450SAnn"),
    ],
)
def test_phonemes_and_commands_in_a_name_are_spoken_as_text(sound_of, name, as_text):
    assert np.array_equal(sound_of(f"{name} banks"), sound_of(f"{as_text} banks"))


def test_options_and_markup_in_a_name_are_read_out(sound_of, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert np.abs(sound_of("-wstolen.wav")).max() > 5000
    assert [path.name for path in tmp_path.iterdir()] == ["sound.wav"]
    assert len(sound_of("<speak><mark/>Ann")) > 1.5 * len(sound_of("Ann"))


def test_a_newer_call_cuts_off_a_stale_one(tmp_path, sound_of):
    """Nobody drains the pipe, so the first call can end only by being cut off."""
    path = tmp_path / "speaker"
    os.mkfifo(path)
    with to_file(path) as speaker, open(os.open(path, os.O_RDWR), "rb", buffering=0) as pipe:
        speaker.say("Ann banks one thousand and fifty. " * 5)
        assert pipe.read(4) == b"RIFF"
        path.unlink()
        speaker.say("This one is overtaken too.")
        speaker.say("Farkle.")
        speaker.finish(60)
    assert np.array_equal(heard(path), sound_of("Farkle."))
    assert not speaker.fault


def test_a_missing_speaker_or_program_is_named(monkeypatch, tmp_path):
    with closing(Espeak("no-such-device")) as speaker:
        speaker.say("Farkle.")
        assert "check the speaker" in until(lambda: speaker.fault)
    monkeypatch.setenv("PATH", str(tmp_path))
    with closing(Espeak()) as speaker:
        speaker.say("Farkle.")
        assert "install espeak-ng" in until(lambda: speaker.fault)


def test_a_usb_speaker_is_preferred_to_hdmi_and_to_a_webcams_microphone(monkeypatch, tmp_path):
    """ALSA is set up to write to a file named after the card that its default would take."""
    card = "{ @func getenv vars [ ALSA_CARD ] default 0 }"
    file = f'{{ @func concat strings [ "{tmp_path}/played-on-" {card} ] }}'
    (tmp_path / ".asoundrc").write_text(f"pcm.probe {{ type file slave.pcm null file {file} }}")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("ALSA_CARD", raising=False)
    monkeypatch.setattr(speech, "SOUND_CARDS", tmp_path)
    with closing(Espeak("probe")) as speaker:
        for plugged_in in ("card0/pcm0p card2/usbid card2/pcm0c", "card3/usbid card3/pcm0p"):
            for name in plugged_in.split():
                (tmp_path / name).mkdir(parents=True)
            speaker.say("Farkle.")
            speaker.finish(60)
    assert sorted(path.name for path in tmp_path.glob("played*")) == ["played-on-0", "played-on-3"]
