"""The log, its chart and the players' screen."""
