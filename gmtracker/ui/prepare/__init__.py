"""Getting ready for a game: the library, the party, the encounters and imports."""
