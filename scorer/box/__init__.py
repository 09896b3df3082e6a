"""Wires the game to its devices. It is the only package that imports `hardware`.

Start at `devices`, which opens what the settings name and hands it to `loop`.
"""
