"""Renders hands, shadows and dice over any floor, and trains the network that tells them apart."""
