"""Readers and writers of creatures, one format a file."""
