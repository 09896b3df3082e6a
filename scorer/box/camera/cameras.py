"""Which camera watches the tray. The settings name one, and the welcome may choose another."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from hardware.phone import BadPicture, PhoneCamera, Taken, TooLarge
from hardware.picamera import PiCamera
from hardware.protocols import Camera, Frame
from hardware.stream import Stream
from hardware.webcam import Webcam
from scorer.box.camera.previews import Previews
from scorer.box.camera.tray_camera import TrayCamera
from scorer.box.inbox import Inbox
from scorer.box.scorekeeper import Scorekeeper
from scorer.box.settings.preferences import Preferences
from scorer.box.settings.settings import Settings, with_camera
from scorer.box.setup import SetUp
from scorer.core.errors import FarkleError, InvalidInput
from scorer.core.words import tr
from scorer.web.camera_desk import CameraStatus, Occupied

Opener = Callable[[], Camera]


def camera_opener(settings: Settings) -> Opener | None:
    """None also for a phone, which the box does not open: its frames come by themselves."""
    openers: dict[str, Opener] = {
        "pi": partial(PiCamera, settings.mains_hz),
        "usb": partial(Webcam, settings.camera_device),
        "stream": partial(Stream, str(settings.camera_device)),
    }
    return openers.get(settings.camera)


def as_chosen(settings: Settings, preferences: Preferences) -> Settings:
    """With the camera that was chosen in the welcome, if one was."""
    if preferences.camera == settings.camera_source:
        return settings
    try:
        return with_camera(settings, preferences.camera)
    except InvalidInput:
        preferences.fault = tr("The stored choice of camera is damaged, and is ignored")
        return settings


class Cameras:
    """Holds the camera in use and its set-up, and replaces both when another is chosen.

    `named` opens the camera that the settings name. What returns a future is for any thread.
    """

    def __init__(
        self,
        settings: Settings,
        preferences: Preferences,
        named: Opener | None,
        watch: Callable[[Opener], TrayCamera],
        keeper: Scorekeeper,
        inbox: Inbox,
    ) -> None:
        self.camera: TrayCamera | None = None
        self.first_run: SetUp | None = None
        self.before_phone: Callable[[], None] = lambda: None  # may refuse it
        self._settings, self._preferences, self._named = settings, preferences, named
        self._watch, self._keeper, self._inbox = watch, keeper, inbox
        self._phone, self._previews = PhoneCamera(), Previews()
        self._use(as_chosen(settings, preferences))

    def status(self) -> CameraStatus:
        camera, first_run = self.camera, self.first_run
        return CameraStatus(
            camera=self.in_force.camera if camera else "none",
            pi=self._settings.camera == "pi",
            picture=bool(camera and camera.frame is not None and not camera.thread.trouble),
            setting_up=bool(first_run and first_run.calibrating),
            welcomed=self._preferences.welcomed,
        )

    def choose(self, source: str) -> "Future[None]":
        chosen = with_camera(self._settings, source)
        self._previews.close()
        return self._inbox.call(partial(self._change_to, chosen))

    def set_up(self) -> "Future[None]":
        return self._inbox.call(lambda: self.needed_first_run().start_over())

    def leave_set_up(self) -> "Future[None]":
        return self._inbox.call(lambda: self.needed_first_run().leave())

    def finish_welcome(self) -> "Future[None]":
        return self._inbox.call(partial(setattr, self._preferences, "welcomed", True))

    def when_seen(self, post: Callable[[], None]) -> None:
        """As on the camera's thread; with no camera, at once."""
        if camera := self.camera:
            camera.thread.when_seen(post)
        else:
            post()

    def frames_seen(self) -> "Future[None]":
        seen: Future[None] = Future()
        seen.set_running_or_notify_cancel()  # so that it cannot be cancelled
        self.when_seen(partial(seen.set_result, None))
        return seen

    def webcams(self) -> tuple[dict[int, Frame], bool]:
        camera, device = self.camera, self.in_force.camera_device
        in_use = device if self.in_force.camera == "usb" and isinstance(device, int) else None
        pictures, looking = self._previews.pictures(in_use)
        if camera and in_use is not None and (frame := camera.frame) is not None:
            pictures[in_use] = frame
        return dict(sorted(pictures.items())), looking

    def receive(self, jpeg: bytes, stamp: float, sender: str) -> None:
        if self.in_force.camera != "phone":
            raise Occupied(tr("the box is using another camera; choose a phone in its welcome"))
        try:
            self._phone.receive(jpeg, stamp, sender)
        except BadPicture:
            raise InvalidInput(tr("the frame is not a whole JPEG picture")) from None
        except TooLarge:
            raise InvalidInput(tr("the frame is over the limit of 4096 by 3072 pixels")) from None
        except Taken:
            raise Occupied(tr("another phone is the camera; close its page first")) from None

    def close(self, exit_status: int) -> None:
        self._previews.close()
        if self.camera:
            self.camera.thread.stop(exit_status)

    def needed_first_run(self) -> SetUp:
        if not self.first_run:
            raise FarkleError(tr("this box has no camera"))
        return self.first_run

    def _change_to(self, chosen: Settings) -> None:
        """Another camera sees the tray from elsewhere, so it begins with set-up."""
        if chosen.camera_source == self.in_force.camera_source:
            return
        if chosen.camera == "phone":
            self.before_phone()
        if self.camera and self.first_run:
            self.first_run.leave()
            self.camera.thread.dismiss()
        self._preferences.camera = chosen.camera_source
        self._use(chosen)
        if self.camera and self.first_run:
            self.first_run.start_over()
            self.camera.thread.start()

    def _use(self, chosen: Settings) -> None:
        self.in_force, opener = chosen, self._opener(chosen)
        self.camera = opener and self._watch(opener)
        self.first_run = SetUp(self.camera, self._keeper, self._inbox) if self.camera else None
        self._keeper.has_camera, self._keeper.camera_trouble = opener is not None, ""

    def _opener(self, chosen: Settings) -> Opener | None:
        if chosen.camera == "phone":
            return lambda: self._phone
        is_named = chosen.camera_source == self._settings.camera_source
        return self._named if is_named else camera_opener(chosen)
