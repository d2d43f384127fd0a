"""The campaign file."""

from gmtracker.store.lean import import_sqlalchemy

import_sqlalchemy()
