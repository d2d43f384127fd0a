"""Remembering what pure functions have worked out, within a bound that suits the process."""

from collections.abc import Callable
from functools import cache, update_wrapper
from typing import Any, cast

# Answers for each function. A screenful of rows needs far fewer; thousands of simulated fights need more.
_limit = 300


def allow(answers: int) -> None:
    global _limit
    _limit = answers


def remembered[Function: Callable[..., Any]](function: Function) -> Function:
    """Like `lru_cache`, but it starts afresh when full, which leaves a hit nothing to keep in order."""
    held = 0

    def work_out(*arguments: Any, **named: Any) -> Any:
        nonlocal held
        held += 1
        if held > _limit:
            answers.cache_clear()
            held = 1
        return function(*arguments, **named)

    answers = cache(work_out)
    return cast(Function, update_wrapper(answers, function, updated=()))
