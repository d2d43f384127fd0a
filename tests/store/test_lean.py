import subprocess
import sys

SCRIPT = """
import sys
from gmtracker.store import store
from sqlalchemy.util import concurrency
print("asyncio" in sys.modules, concurrency.is_exit_exception(OSError()), concurrency.is_exit_exception(TimeoutError()))
import asyncio, ssl
print(asyncio.run(asyncio.sleep(0, "whole")))
"""


def test_asyncio_is_left_out_until_sqlalchemy_or_anyone_else_uses_it():
    ran = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True, check=True)
    assert ran.stdout.split() == ["False", "False", "True", "whole"]
