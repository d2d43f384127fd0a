"""The one way out for logs, reports and rosters. A file's suffix picks its format."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec.structs import replace

from gmtracker.encounter.state import Encounter
from gmtracker.reports.files import write_whole
from gmtracker.reports.players import players_view
from gmtracker.reports.story import Account, Story, full_account
from gmtracker.rules.value import Refusal
lazy from gmtracker.reports import data, prose, report_pdf, roster_pdf, web
lazy from gmtracker.reports.roster import roster

FORMATS = {
    ".html": "After-action report, web page",
    ".pdf": "After-action report, PDF",
    ".md": "Log, Markdown",
    ".txt": "Log, plain text",
    ".csv": "Log, spreadsheet",
    ".json": "Log, JSON",
}
ROSTER_FORMATS = {".pdf": "Roster, PDF", ".html": "Roster, web page"}


def export(
    path: Path | str, stories: Sequence[Story], *, players: bool = False, working: bool = True, whole: bool = False
) -> None:
    """Write one encounter, or a `whole` campaign's in their order. Of those, the players get the ones begun."""
    suffix = _suffix(path, FORMATS)
    if players:
        accounts = [players_view(story.encounter, story.entries).account(story.campaign_name) for story in stories]
        if whole:
            accounts = [account for account in accounts if account.rounds]
    else:
        accounts = [full_account(story) for story in stories]
    if not accounts:
        raise Refusal(f"Cannot write {path}: no encounter has been played yet.")
    if not working:
        accounts = [_without_working(account) for account in accounts]
    write_whole(path, _writer(suffix)(accounts))


def export_roster(path: Path | str, campaign_name: str, encounter: Encounter) -> None:
    suffix = _suffix(path, ROSTER_FORMATS)
    if not encounter.order:
        raise Refusal(f"Cannot write {path}: there is nobody in {encounter.name} yet.")
    writer = roster_pdf if suffix == ".pdf" else web
    write_whole(path, writer.write_roster(roster(campaign_name, encounter)))


def _suffix(path: Path | str, formats: dict[str, str]) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in formats:
        raise Refusal(f"Cannot write {path}: the name must end in one of {' '.join(formats)}")
    return suffix


def _without_working(account: Account) -> Account:
    return account._replace(entries=[replace(entry, working="") for entry in account.entries])


def _writer(suffix: str) -> Callable[[Sequence[Account]], bytes]:
    """Only the one that is named is imported: two of them bring in Qt and Jinja2."""
    if suffix == ".pdf":
        return report_pdf.write_pdf
    if suffix == ".html":
        return web.write_html
    writers = {".md": prose.write_markdown, ".txt": prose.write_text, ".csv": data.write_csv, ".json": data.write_json}
    return writers[suffix]
