"""How unlikely each part of an account is. A new habit of play is a new line here.

A cost is roughly minus the natural logarithm of a chance, so 3 is one time in twenty. The costs of
an account's parts are added up, in `vision.infer.pricing`.
"""

CLOSE = 3.0  # accounts that differ by less than this cannot be told apart
AGAINST_THE_RULES = 4.0  # the referee's: players seldom miscount, or keep what does not score

# Dice that are thrown.
THROW = 1.0
FACE = 1.4  # for each: it had to fall on the very face that it shows
UNSEEN_FLIGHT = 1.0  # for each sighting too few: thrown dice are seen on their way
NEVER_SEEN = 2.5  # ... and if there was none at all
LANDED_UNSEEN = 1.0  # for each whose place was hidden from before the throw
IN_LINE = 2.5  # ... and that lies in the row of keepers at the side
LANDED_EARLY = 2.0  # for each that lay still before any was seen to move
TAKEN_AT_ONCE = 0.5  # for each that is already gone again
FEWER_LANDED = 1.5  # for each die that was seen to fly, and is not among them
SNATCHED = 3.0  # some were gone before they could be read
ALL_READ = 4.0  # ... though as many were read as were seen to fly

# Dice that come from under a cup. Each also has its FACE.
FIRST_CUP = 3.5  # most players use none
SWITCH_TO_A_CUP = 7.5  # this player's last throw was by hand
NO_CUP_THERE = 2.0  # for each that lies on just-bare floor or far from the rest, and for no hand

# Dice that were seen moving, though nothing was thrown.
FALSE_FLIGHT = 1.5  # for each sighting

# A die that is an old one, in a new place.
HELD = 4.0  # for each second out of sight beyond A_SLIDE
RAKED = 0.4  # of that, for each of several dice that arrive together
HELD_AT_MOST = 4.0
HELD_TO_KEEP = 0.5  # at most, if it was left at the side
CARRIED_OFF = 2.0  # the hand went away with it, and came back
STILL_COVERED = 0.5  # its old place has not been seen empty
TURNED = 4.6  # once, as by a rake that tumbles dice; each that it turns also has its FACE
KNOCKED = 0.8  # by another die, or by a bump
KNOCKED_FAR = 0.3  # for each die edge
KNOCKED_OVER = 5.0  # and on to this very face
KNOCKED_BY_NOTHING = 2.5  # once, if a hand is there and yet threw nothing
KNOCKED_UNSEEN = 2.6  # it lay under the hand, which may as well have picked it up
FELL_FLAT = 0.5  # it was leaning, or had only just stopped

# Dice that a hand brings in.
PUT_DOWN = 4.0
PUT_BACK = 0.5  # for each that shows the face of a die that was picked up
PUT_NEW = 3.0  # for each other
PUT_AT_ONCE = 1.3  # for each that appears along with another: dice are set down one by one
PUT_SUDDENLY = 1.5  # for each whose place was hardly hidden

# A die that came by hand, though it was first seen along with a throw.
WHILE_THROWING = 7.0  # its place was bare as the throw began: a hand does one thing at a time
BEFORE_THROWING = 1.0  # ... or was hidden, and has been ever since the hand left it there
OUT_OF_LINE = 3.5  # ... and lies neither next to a keeper nor, as the first, at the side

# Dice that are gone.
VANISHED = 5.0  # no hand came near
HASTY = 3.0  # it lay there too late to have been picked up before the throw
IN_THE_THROW = 2.0  # ... even while the dice flew
JERKED = 0.5  # in place of those three, if all the dice flew at once, as when the tray is jerked
GONE_UNSEEN = 0.5  # a hand still covers its place
JUST_SET_DOWN = 3.0  # ... and had only just left it there

NO_DIE = 4.0  # what could not be read is a shadow or a mark

# What a later look holds against an earlier account.
GONE_LONG_AGO = 3.5  # it was taken to lie under the hand, but has never been seen again
THERE_AFTER_ALL = 6.0  # it was taken to be gone, or to be no die
NEVER_A_DIE = 6.0  # what could not be read has VANISHED

# What counts as a sighting. A die on its way and clear of the hand counts 1.
BY_THE_HAND = 0.5  # one that touches the hand's outline
ARRIVING = 0.5  # one that is clear, but already where it stops
DROPPED_IN = 1.0  # each die but one that appears on floor that was bare a moment before
# How many to expect.
OF_A_THROW = 2.5
OF_EACH_DIE = 0.5
OF_A_KNOCK = 3.0
OF_A_DRAG = 1.5  # for each die that a hand has just had hold of, by the hand
OF_A_DRAG_CLEAR = 0.5  # ... and clear of it

# Seconds.
A_FRAME = 0.07  # a longer gap may hide something
A_LULL = 0.3  # between two movements; also between two dice that are set down
A_SLIDE = 0.6  # from one side of the tray to the other
A_FLIGHT = 0.7
TOGETHER = 0.8  # within which a cup uncovers its dice, or a die may rock and fall flat
LONGEST_THROW = 2.0
TO_FETCH_A_CUP = 1.1

# Die edges.
OVERLAPPING = 0.7  # two readings this near are of one die
NEXT_TO = 1.5  # while one die is in view, so would another be that lay this near
A_ROW = 2.5  # between keepers
A_CUP = 6.0
