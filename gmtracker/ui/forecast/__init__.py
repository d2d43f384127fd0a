"""The forecast panel."""
