"""What the table is told through: the panel, the buzzer, the voice and the pages."""
