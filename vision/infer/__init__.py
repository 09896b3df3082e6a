"""What was seen, and the accounts that can be given of it."""
