"""GURPS arithmetic: pure functions over frozen values. B is a Basic Set page, MA Martial Arts, P Powers."""
