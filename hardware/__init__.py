"""Camera, buttons, display, buzzer and systemd: a small protocol, a driver and a stand-in each."""
