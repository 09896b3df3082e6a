"""What set-up learns about the tray, and how."""
