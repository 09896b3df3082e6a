"""What the box says while it has no picture to trust."""

from scorer.core.words import phrase
from vision.infer.reports import Blindness

WARNINGS = {
    Blindness.DARK: phrase("Too dark"),
    Blindness.BLURRED: phrase("The picture is blurred"),
    Blindness.FROZEN: phrase("The picture is frozen"),
    Blindness.LOST: phrase("I cannot see the tray. Aim at it, or calibrate"),
    Blindness.OUT_OF_VIEW: phrase("Part of the tray is out of view"),
    Blindness.MISSING: phrase("No picture is coming"),
}
