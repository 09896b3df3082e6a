"""Which camera watches the tray. The settings name one, and the welcome may choose another."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from hardware import webcam
from hardware.phone import BadPicture, BadSize, Claim, PhoneCamera, Taken
from hardware.protocols import Camera, Frame
from scorer.box.camera import address
from scorer.box.camera.previews import Previews
from scorer.box.camera.sources import Opener, camera_opener
from scorer.box.camera.tray_camera import TrayCamera
from scorer.box.inbox import Inbox
from scorer.box.scorekeeper import Scorekeeper
from scorer.box.settings.preferences import Preferences
from scorer.box.settings.settings import Settings, with_camera
from scorer.box.setup import SetUp
from scorer.core import parsing
from scorer.core.errors import FarkleError, InvalidInput
from scorer.core.words import tr
from scorer.web.camera_desk import AnotherPhone, CameraStatus, Occupied
from vision.read.reader import Reader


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
        self._may_use_webcams = False
        self._candidate: TrayCamera | None = None  # at a new address, until it gives a picture
        self._use(chosen := as_chosen(settings, preferences), self._camera_for(chosen))

    def status(self) -> CameraStatus:
        camera, first_run, candidate = self.camera, self.first_run, self._candidate
        kind, latest = self.in_force.camera if camera else "none", candidate or camera
        return CameraStatus(
            camera=kind,
            address=address.hidden(self.in_force.camera_source) if kind == "stream" else "",
            trying=candidate is not None,
            trouble=(latest.thread.trouble if latest else None) or "",
            pi=self._settings.camera == "pi",
            picture=bool(camera and camera.frame is not None and not camera.thread.trouble),
            setting_up=bool(first_run and first_run.calibrating),
            check_due=kind == "phone" and bool(first_run and not first_run.checked),
            welcomed=self._preferences.welcomed,
        )

    def choose(self, source: str) -> "Future[None]":
        if url := address.stream_url(source):
            source = address.restored(url, self.in_force.camera_source)
        chosen = with_camera(self._settings, source)
        self._previews.close()
        return self._inbox.call(partial(self._choose, chosen))

    def set_up(self) -> "Future[None]":
        return self._inbox.call(lambda: self.needed_first_run().start_over())

    def check(self) -> "Future[None]":
        return self._inbox.call(lambda: self.needed_first_run().check())

    def leave_set_up(self) -> "Future[None]":
        return self._inbox.call(lambda: self.needed_first_run().leave())

    def keep_camera(self) -> "Future[None]":
        return self._inbox.call(self._drop_candidate)

    def finish_welcome(self) -> "Future[None]":
        return self._inbox.call(partial(setattr, self._preferences, "welcomed", True))

    def when_seen(self, post: Callable[[], None], ends_a_press: bool = False) -> None:
        """Calls `post`, on any thread, once the frames captured until now have been seen."""
        if camera := self.camera:
            camera.thread.presses.hold(post, ends_a_press)
            camera.thread.release_presses()
        else:
            post()

    def frames_seen(self) -> "Future[None]":
        seen: Future[None] = Future()
        seen.set_running_or_notify_cancel()  # so that it cannot be cancelled
        self.when_seen(partial(seen.set_result, None))
        return seen

    def webcams(self) -> tuple[dict[int, Frame], bool]:
        if not self._may_use_webcams:
            self._may_use_webcams = True
            self._inbox.post(webcam.ask_permission)
        camera, device = self.camera, self.in_force.camera_device
        in_use = device if self.in_force.camera == "usb" and isinstance(device, int) else None
        pictures, looking = self._previews.pictures(in_use)
        if camera and in_use is not None and (frame := camera.frame) is not None:
            pictures[in_use] = frame
        return dict(sorted(pictures.items())), looking

    def receive(self, jpeg: bytes, stamp: float, sender: str, claim: str) -> None:
        if self.in_force.camera != "phone":
            raise Occupied(tr("the box is using another camera; choose a phone in its welcome"))
        claimed = Claim(parsing.one_of("claim", claim, [each.value for each in Claim]))
        try:
            self._phone.receive(jpeg, stamp, sender, claimed)
        except BadPicture:
            raise InvalidInput(tr("the frame is not a whole JPEG picture")) from None
        except BadSize:
            problem = tr("a frame must have a camera's shape, and 4096 by 3072 pixels at most")
            raise InvalidInput(problem) from None
        except Taken:
            raise AnotherPhone(tr("another phone is the camera; close its page first")) from None

    def close(self, exit_status: int) -> None:
        self._previews.close()
        for camera in filter(None, (self._candidate, self.camera)):
            camera.thread.stop(exit_status)

    def needed_first_run(self) -> SetUp:
        if not self.first_run:
            raise FarkleError(tr("this box has no camera"))
        return self.first_run

    def _choose(self, chosen: Settings) -> None:
        """An address may be mistyped, so the old camera stays until it has given a picture."""
        self._drop_candidate()
        if chosen.camera_source == self.in_force.camera_source:
            return
        if chosen.camera == "phone":
            self.before_phone()
        camera = self._camera_for(chosen)
        if camera and chosen.camera == "stream" and self.camera:
            self._candidate, camera.thread.on_trial = camera, True
            adopt = partial(self._adopt, chosen, camera)
            camera.lend(_FirstPicture(lambda: self._inbox.post(adopt)))
        else:
            self._change_to(chosen, camera)
        if camera:
            camera.thread.start()

    def _adopt(self, chosen: Settings, camera: TrayCamera) -> None:
        if camera is self._candidate:
            self._candidate = None
            self._change_to(chosen, camera)

    def _drop_candidate(self) -> None:
        if self._candidate:
            self._candidate.thread.dismiss()
        self._candidate = None

    def _change_to(self, chosen: Settings, camera: TrayCamera | None) -> None:
        """Another camera sees the tray from elsewhere, so it begins with set-up."""
        if self.camera and self.first_run:
            self.first_run.leave()
            self.camera.thread.dismiss()
        self._preferences.camera = chosen.camera_source
        self._use(chosen, camera)
        if self.first_run:
            self.first_run.start_over()

    def _use(self, chosen: Settings, camera: TrayCamera | None) -> None:
        self.in_force, self.camera = chosen, camera
        self.first_run = SetUp(camera, self._keeper, self._inbox) if camera else None
        self._keeper.has_camera, self._keeper.camera_trouble = camera is not None, ""

    def _camera_for(self, chosen: Settings) -> TrayCamera | None:
        if chosen.camera == "phone":
            return self._watch(lambda: self._phone)
        is_named = chosen.camera_source == self._settings.camera_source
        opener = self._named if is_named else camera_opener(chosen)
        return self._watch(opener) if opener else None


class _FirstPicture:
    """The job of a camera on trial: to say that it works."""

    def __init__(self, tell: Callable[[], None]) -> None:
        self._tell = tell

    def begin(self, camera: Camera, reader: Reader) -> None:
        pass

    def see(self, frame: Frame, now: float) -> None:
        self._tell()
