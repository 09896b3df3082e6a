"""A camera's address, as people type it."""

import pytest

from scorer.box.camera.address import hidden, restored, stream_url
from scorer.core.errors import InvalidInput


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("192.0.2.5:8080/video", "http://192.0.2.5:8080/video"),
        (' "RTSP://cam.example/live 1"\r\n', "rtsp://cam.example/live%201"),
        ("http://admin:8647#abc@192.0.2.5/video", "http://admin:8647%23abc@192.0.2.5/video"),
        ("admin:a/b?c@192.0.2.5:81/video", "http://admin:a%2Fb%3Fc@192.0.2.5:81/video"),
        ("rtsp://admin:a%23b#@cam/live", "rtsp://admin:a%23b%23@cam/live"),
        ("http://192.0.2.5:81/v?user=me@a.example", "http://192.0.2.5:81/v?user=me@a.example"),
        ("2", None),
        ("/dev/video2", None),
        ("http://cam.example:port/", None),
    ],
)
def test_what_people_type(typed, url):
    assert stream_url(typed) == url


def test_a_password_that_could_be_a_port_and_a_path_is_told_how_to_be_written():
    with pytest.raises(InvalidInput, match="%2F") as refusal:
        stream_url("http://admin:8647/abc@192.0.2.5/video")
    assert "8647" not in str(refusal.value)


def test_hidden_passwords_come_back_only_for_the_same_camera():
    url = "http://me:hunter2@192.0.2.5/videostream.cgi?user=me&pwd=sword@fish&rate=5"
    shown = hidden(url)
    assert shown == "http://me:***@192.0.2.5/videostream.cgi?user=me&pwd=***&rate=5"
    assert restored(shown.replace("rate=5", "rate=9"), url) == url.replace("rate=5", "rate=9")
    with pytest.raises(InvalidInput, match="another camera"):
        restored(shown.replace("2.5", "2.6"), url)
