"""GCS character files."""
