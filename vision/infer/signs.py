"""The signs that speak against an account of an episode, and the one function that weighs them.

A sign is a named amount, such as `{"face": 6}` for six dice that fell as they did. Its weight is
what one unit costs: minus the natural logarithm of a chance, so 3 is one time in twenty. `GUESSES`
only starts the fit, and holds a weight in place where the simulator says little about it.
"""

from collections.abc import Mapping

from vision.infer.fitted import FITTED

Signs = Mapping[str, float]
Weights = Mapping[str, float]

GUESSES = {
    # Dice that are thrown.
    "throw": 1.0,
    "face": 1.4,  # for each: it had to fall on the very face that it shows
    "unseen_flight": 3.0,  # the share of the sightings to be expected that is lacking
    "never_clear": 2.0,  # no die was seen clear of the hand
    "never_seen": 1.5,  # ... nor even moving beside it
    "same_faces": 1.4,  # for each of several that, unseen, show just the faces that were picked up
    "no_approach": 0.8,  # for each that was not seen to roll to its place
    "led_in": 0.8,  # ... but to come there touching a hand
    "landed_unseen": 1.0,  # for each whose place was hidden from before the throw
    "in_line": 2.5,  # ... and that lies in the row of keepers at the side
    "landed_early": 2.0,  # for each that lay still before any was seen to move
    "taken_at_once": 0.5,  # for each that is already gone again
    "fewer_landed": 1.5,  # for each die that was seen to fly, and is not among them
    "snatched": 3.0,  # some were gone before they could be read
    "none_landed": 1.5,  # ... and none was seen to stop
    "glimpsed": 3.0,  # ... and yet the throw is taken to be whole
    "all_read": 4.0,  # ... though as many were read as were seen to fly
    # Dice that come from under a cup. Each also has its face.
    "first_cup": 3.5,  # most players use none
    "switch_to_a_cup": 7.5,  # this player's last throw was by hand
    "no_cup_there": 2.0,  # for each on just-bare floor or far from the rest, and for no hand
    # Dice that were seen moving, though nothing was thrown.
    "false_flight": 0.8,  # for each sighting clear of the hand, up to a dozen
    "long_flight": 1.5,  # for the logarithm of any more
    "glimpse_ignored": 3.5,  # one of them even stopped, and was read before a hand took it
    "dropped_in": 0.7,  # for each die but one on floor that was bare a moment before
    "rolled_in": 2.0,  # for each that a hand or a cup brought, yet was seen to roll to its place
    # A die that is an old one, in a new place.
    "slid": 0.0,
    "slid_far": 0.01,  # for each die edge
    "held": 4.0,  # for each second out of sight beyond a slide, up to one
    "raked": 1.6,  # the same, for each of several dice that arrive together
    "held_to_keep": 0.5,  # in place of those, if it was left at the side
    "carried_off": 2.0,  # the hand went away with it, and came back
    "still_covered": 0.5,  # its old place has not been seen empty
    "turning": 4.6,  # once, if a hand turned any over
    "turned": 1.4,  # for each
    "twiddled": 2.5,  # in place of all those, if it was turned over where it lay
    "knocked": 0.8,  # by another die, or by a bump
    "knocked_far": 0.3,  # for each die edge
    "knocked_over": 4.5,  # and on to this very face
    "skated": 0.8,  # for each die edge beyond a nudge, if it kept its face
    "knocked_by_nothing": 2.5,  # once, if a hand is there and yet threw nothing
    "knocked_unseen": 2.6,  # it lay under the hand, which may as well have picked it up
    "fell_flat": 0.5,  # it was leaning, or had only just stopped
    # Dice that a hand brings in.
    "put_down": 4.0,
    "put_back": 0.5,  # for each that shows the face of a die that was picked up
    "put_new": 3.0,  # for each other
    "put_at_once": 1.3,  # for each that appears along with another: dice are set down one by one
    "put_suddenly": 1.5,  # for each whose place was hardly hidden
    # A die that came by hand, though it was first seen along with a throw.
    "while_throwing": 7.0,  # its place was bare as the throw began: a hand does one thing at a time
    "before_throwing": 1.0,  # ... or was hidden, and has been ever since the hand left it there
    "out_of_line": 3.5,  # ... and lies neither next to a keeper nor, as the first, at the side
    # Dice that are gone.
    "vanished": 5.0,  # no hand came near
    "hasty": 3.0,  # it lay there too late to have been picked up before the throw
    "in_the_throw": 2.0,  # ... even while the dice flew
    "jerked": 0.5,  # in place of those three, if all the dice flew at once, as when the tray jerks
    "gone_unseen": 0.5,  # a hand still covers its place
    "just_set_down": 3.0,  # ... and had only just left it there
    # What may be no die on the floor at all.
    "no_die": 4.0,  # what could not be read is a shadow or a mark
    "read_twice": 6.0,  # it overlaps another die, and is that one
    "faint": 1.0,  # the reader's odds against a die, for one that is taken to be there
    "on_a_hand": 1.0,  # the tracker's odds against its lying on a hand, for one that is left out
    "on_the_floor": 1.0,  # ... and for its doing so, for one that is counted
    # What a later look holds against an earlier account.
    "gone_long_ago": 4.5,  # it was taken to lie under the hand at a throw, but is not there
    "there_after_all": 6.0,  # it was taken to be gone, or to be no die
    "never_a_die": 6.0,  # what could not be read has vanished
}
WEIGHTS: Weights = GUESSES | FITTED


def cost(signs: Signs, weights: Weights) -> float:
    return sum(weights[name] * amount for name, amount in signs.items())


def together(*several: Signs) -> dict[str, float]:
    total: dict[str, float] = {}
    for signs in several:
        for name, amount in signs.items():
            if amount:
                total[name] = total.get(name, 0) + amount
    return total
