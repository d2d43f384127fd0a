"""One fight: its state, the actions that change it, and the rolls that wait in it."""
