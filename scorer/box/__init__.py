"""The wiring: joins the table to vision, storage and, here alone, hardware."""
