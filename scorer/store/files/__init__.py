"""Small files, and how they are read and written."""
