"""Plays a film to a new user in Chromium, through each camera that is named.

A film is as benchmarks/film.py describes it, with the time `t` of each of its `throws`.
local  a camera with no delay, to compare with
phone  a second browser is the camera
iphone the same, behaving as WebKit does
lossy  as phone, with a fifth of the frames lost and the rest 0 to 300 ms late
mjpeg  a camera app's stream, to `farkle run`
rtsp   a network camera's, with key frames 10 s apart; it needs mediamtx
"""

import argparse
import statistics
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from tests.playthrough.newcomer import Newcomer
from tests.playthrough.projector import MISHAPS, Projector
from tests.playthrough.rigs import RIGS
from tests.support import installing
from tests.support.browser import WHOLE, chromium
from tests.support.iphone import AS_AN_IPHONE
from tests.support.lens import Lens
from tests.support.started import FARKLE

_MOST_TAPS, _LEAST_FPS, _MOST_DELAY = 12, 14.5, 0.25
_LAST_WORD = 6.0  # seconds after the film, for any question that is still due
_WIFI = """{
  const [send, lossy] = [fetch, %s];
  let seed = 1;
  const random = () => (seed = (seed * 48271) %% 2147483647) / 2147483647;
  window.taken = [];
  window.fetch = async (path, options) => {
    if (!path.startsWith("/api/frame")) return send(path, options);
    if (lossy) await new Promise((wake) => setTimeout(wake, 300 * random()));
    if (lossy && random() < 0.2) throw new TypeError("lost");
    const answer = await send(path, options);
    if (answer.ok) taken.push(Date.now() / 1000);
    return answer;
  };
}"""
_NOTES = """async () => {
  const { box, news } = await import("/static/shared/link.js");
  window.notes = [];
  news.addEventListener("change", () => notes.push({ at: Date.now() / 1000, ...box.game }));
}"""


@dataclass
class Outcome:
    verdict: str
    delays: dict[float, float]  # from each throw's rest to the page
    within_limits: bool


def watch(user, projector):
    """Presses the buttons when the film does, and returns every state that the page was given."""
    user.laptop.evaluate(_NOTES)
    projector.play()

    def wait_until(t):
        user.laptop.wait_for_timeout(max(projector.began + t - time.time(), 0) * 1000)

    for press in projector.film.presses:
        if not press.down:
            wait_until(press.t)
            user.laptop.keyboard.press(press.button[0])
    wait_until(projector.film.end + _LAST_WORD)
    user.look()
    return user.laptop.evaluate("notes")


def judge(notes, projector):
    truth, end = projector.film.truth, notes[-1]
    scores = {player["name"]: player["score"] for player in end["players"]}
    asked = list(dict.fromkeys(note["prompt"] for note in notes if note["phase"] == "question"))
    right = (scores, end["player"]) == (truth["scores"], truth["player"])
    print(f"  scores {scores}, truly {truth['scores']}; asked {asked}")
    print(f"  warned {sorted({note['warning'] for note in notes} - {''})}")
    return "asked" if asked else "clean" if right else "wrong"


def delays(notes, projector):
    found = {}
    for throw in projector.film.truth["throws"]:
        since = ((note["at"] - projector.began - throw["t"], note["dice"]) for note in notes)
        shown = [delay for delay, dice in since if delay > -1 and sorted(dice) == throw["faces"]]
        if shown:
            found[throw["t"]] = shown[0]
    print(f"  from rest to the page: {', '.join(f'{delay:.2f}' for delay in found.values())} s")
    return found


def frame_rate(user, projector):
    began, length = projector.began, projector.film.end
    fps = sum(0 < at - began < length for at in user.phone.evaluate("taken")) / length
    size = user.phone.evaluate("[video.videoWidth, video.videoHeight].join('x')")
    print(f"  {fps:.1f} frames a second at {size}")
    user.look(user.phone)
    return fps


def play(camera, folder, farkle, arguments):
    print(f"{camera}:")
    projector = Projector(arguments.film, arguments.mishap)
    lens = Lens(folder / "lens.y4m", projector.frame)
    with (
        closing(projector),
        RIGS[camera](folder, projector, lens, farkle) as address,
        chromium(*lens.flags, program=WHOLE) as browser,
    ):
        user = Newcomer(browser, address, arguments.pictures)
        if by_phone := camera in ("phone", "iphone", "lossy"):
            wifi = _WIFI % str(camera == "lossy").lower()
            user.lend_a_phone(wifi + (AS_AN_IPHONE if camera == "iphone" else ""))
        print("".join(f"  {page}\n" for page in user.set_up(projector.throw)), end="")
        projector.pick_up()
        user.begin(projector.film.truth["scores"])
        print(f"  {len(user.taps)} taps: {', '.join(user.taps)}")
        notes = watch(user, projector)
        fps = frame_rate(user, projector) if by_phone else None
    assert not user.errors, user.errors
    within_limits = len(user.taps) <= _MOST_TAPS and (
        not camera.endswith("phone") or fps >= _LEAST_FPS
    )
    verdict = judge(notes, projector)
    outcome = Outcome(verdict, delays(notes, projector), within_limits)
    print(f"  {verdict}{'' if within_limits else '; MISSED the taps or the frame rate'}")
    return outcome


def main():
    parser = argparse.ArgumentParser(
        "python -m tests.playthrough", None, __doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("film", type=Path)
    parser.add_argument("cameras", nargs="+", choices=RIGS)
    parser.add_argument("--mishap", choices=MISHAPS, help="for a stream")
    parser.add_argument("--install", choices=("wheel", "git"), help="into a new environment")
    parser.add_argument("--pictures", type=Path, help="a folder for a picture of each page")
    arguments, outcomes = parser.parse_args(), {}
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        farkle = [installing.install(arguments.install, scratch)] if arguments.install else FARKLE
        for camera in arguments.cameras:
            (scratch / camera).mkdir()
            outcomes[camera] = play(camera, scratch / camera, farkle, arguments)
    failed = any(
        outcome.verdict == "wrong"
        or not outcome.within_limits
        or (outcome.verdict == "asked" and camera != "lossy" and not arguments.mishap)
        for camera, outcome in outcomes.items()
    )
    if {"local", "phone"} <= set(outcomes):
        near, far = outcomes["local"].delays, outcomes["phone"].delays
        more = [far[throw] - near[throw] for throw in near.keys() & far.keys()]
        print(f"a phone adds {statistics.median(more):.2f} s, and at worst {max(more):.2f} s")
        failed |= max(more) > _MOST_DELAY
    return failed


sys.exit(main())
