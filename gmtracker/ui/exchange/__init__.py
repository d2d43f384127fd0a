"""The exchange panel and the rolls that wait."""
