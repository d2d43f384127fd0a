"""The windows. No arithmetic of the game belongs here."""
