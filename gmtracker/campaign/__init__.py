"""What outlasts one fight: the library, the party and the list of encounters."""
