"""The printable parts, as code. `make parts` writes them as STL files.

Lengths are in millimetres. The origin is on the board, under the middle of the tray. X runs along
the tray, Y towards the post, and Z up.
"""
