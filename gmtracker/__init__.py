"""GM Tracker: a combat tracker for GURPS 4th edition."""
