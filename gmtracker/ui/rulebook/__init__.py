"""The rules panel."""
