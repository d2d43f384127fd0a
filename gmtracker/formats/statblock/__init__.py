"""Stat blocks pasted or saved as text."""
