"""The phone page and the virtual table's page."""
