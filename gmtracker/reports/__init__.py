"""The log as documents, for the GM and for the players."""
