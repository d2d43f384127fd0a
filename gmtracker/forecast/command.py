"""`gmtracker forecast`. Its options can be listed without loading the game."""

import argparse
import sys
lazy import json

lazy from gmtracker.encounter.state import Encounter
lazy from gmtracker.forecast.question import ask, rule_changes
lazy from gmtracker.forecast.run import Run
lazy from gmtracker.forecast.tactics import Tactics
lazy from gmtracker.forecast.telling import as_json, as_text
lazy from gmtracker.rules.value import Refusal

_BAR = 24


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--fights", metavar="N", type=int, help="how many to play; by default 2000")
    add("--seed", metavar="N", type=int, help="the same seed gives the same result, on any number of cores")
    add("--json", action="store_true", help="print one JSON object")
    add("--workers", metavar="N", type=int, help="processes to use; by default one for each core")

    add = parser.add_argument_group("what if").add_argument
    add("--compare", metavar="RULES", action="append", help="beside other rules: basic, house, or such as stun=flat")
    add("--each-rule", action="store_true", help="beside every change of one rule")
    add("--count", metavar="FOE", help="as the number of this foe grows")
    add("--up-to", metavar="N", type=int, help="the most of that foe to try")

    add = parser.add_argument_group("tactics").add_argument
    add("--party", choices=("spread", "focus"), help="how the party shares out its attacks; by default spread")
    add("--foes", choices=("spread", "focus"), help="the same for the foes")
    add("--no-retreat", dest="retreat", action="store_false", help="nobody retreats when defending")
    add("--flee", metavar="PERCENT", type=int, help="the foes run when so many of them are down; by default never")
    add("--yards", metavar="N", type=int, help="the range of every missile; by default 5")
    add("--reserves", metavar="ROUND", type=int, help="when reserves join; by default never")
    add("--rounds", metavar="N", type=int, help="a fight that lasts longer is a draw; by default 50")


def _watch(run: Run) -> None:
    """Wait for the end, with a progress bar if someone is looking."""
    shown = ""
    try:
        while not run.wait(0.1):
            if sys.stderr.isatty():
                tally, fights = run.forecast.tally, run.forecast.question.fights
                bar = ("#" * (_BAR * tally.fights // fights)).ljust(_BAR, ".")
                wins = f"  party wins {tally.chance_of('win').value:.0%}" if tally.fights else ""
                shown = f"[{bar}] {tally.fights:,} of {fights:,}{wins}".ljust(len(shown))
                print(f"\r{shown}", end="", file=sys.stderr, flush=True)
    finally:
        run.cancel()
        run.wait()
        if shown:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)


def run_command(encounter: Encounter, options: argparse.Namespace) -> None:
    given = {key: value for key, value in vars(options).items() if value is not None}
    if "up_to" in given and "count" not in given:
        raise Refusal("--up-to goes with --count, which names the foe.")
    tactics = Tactics(**{key: given[key] for key in Tactics.__struct_fields__ if key in given})
    compare = [*given.get("compare", ()), *(rule_changes(encounter.rules) if options.each_rule else ())]
    asked = {key: given[key] for key in ("fights", "seed", "count", "up_to") if key in given}
    run = Run(ask(encounter, tactics, compare=compare, **asked), options.workers)
    _watch(run)
    if run.problem:
        raise Refusal(run.problem)
    print(json.dumps(as_json(run.forecast), ensure_ascii=False) if options.json else as_text(run.forecast))
