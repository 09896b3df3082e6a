"""The room round a rendered tray: its floors, its people, its lamp and its camera."""
