"""Ingests that nobody asked for: on a timer, and after an upgrade."""

import asyncio
import datetime
import logging
import time
from pathlib import Path
from typing import NamedTuple

from bot.chat.desk import Desk
from bot.chat.render.admin import first_few
from bot.chat.render.markup import clip, lines
from engine.ingest.child import ChildIngest, IngestBusy, Report
from engine.search import IndexOutdated, IndexUnavailable
from storage.errors import Refusal

log = logging.getLogger(__name__)

_STALLED_AFTER = datetime.timedelta(days=14)
_STALLED_AFTER_RUNS = 3


class Trouble(NamedTuple):
    phrase: str
    source: str = ""
    date: str = ""
    reason: str = ""

    @property
    def key(self) -> str:
        """Leaves out the reason, whose wording may differ from one run to the next."""
        return " ".join(self[:3])


def troubles(report: Report, today: datetime.date, hours_between: float, uploads: Path) -> list[Trouble]:
    patience = max(_STALLED_AFTER, datetime.timedelta(hours=hours_between * _STALLED_AFTER_RUNS))
    found = []
    for source in report.sources:
        if source.problem:
            found.append(Trouble("ingest.source_failed", source.location, reason=source.problem))
        elif Path(source.location).is_relative_to(uploads):
            continue  # A file that was sent once is not expected to grow.
        elif source.last_grew and today - source.last_grew > patience:
            found.append(Trouble("ingest.source_stalled", source.location, source.last_grew.isoformat()))
    return found


async def _ingest(desk: Desk) -> Report:
    async with desk.ingesting, ChildIngest(desk.folder) as child:
        return await child.report()


async def check_index(desk: Desk) -> None:
    try:
        await desk.finder.totals()
    except IndexOutdated:
        log.info("The index is from an older release, so it is being rebuilt.")
        try:
            await _ingest(desk)
            log.info("The index was rebuilt.")
        except Refusal as error:
            log.error("The index was not rebuilt: %s", error)
    except IndexUnavailable as error:
        log.warning("%s", error)


async def reingest_every(desk: Desk, hours: float) -> None:
    # Kept on disk, or a bot that restarts daily would never reach a weekly run.
    last_run = desk.folder.root / "scheduled.stamp"
    if not last_run.exists():
        last_run.touch()
    wait = min(hours * 3600, last_run.stat().st_mtime + hours * 3600 - time.time())
    while True:
        await asyncio.sleep(wait)
        wait = hours * 3600
        try:
            report = await _ingest(desk)
            last_run.touch()
            log.info("The scheduled reingest found %d new texts.", report.new_texts)
            await _tell_admins(desk, troubles(report, datetime.date.today(), hours, desk.folder.uploads))
        except IngestBusy:
            log.info("The scheduled reingest was skipped: another is running.")
        except (Refusal, OSError) as error:
            log.error("The scheduled reingest failed: %s", error)
            await _tell_admins(desk, [Trouble("ingest.refused", reason=str(error))])


async def _tell_admins(desk: Desk, found: list[Trouble]) -> None:
    told = await desk.alerts.told()
    news, heard = [trouble for trouble in found if trouble.key not in told], False
    for admin, words in desk.admin_words().items() if news else ():
        items = [
            words(each.phrase, source=clip(each.source, 150), date=each.date, reason=clip(each.reason, 300))
            for each in news
        ]
        heard |= await desk.tell_admin(admin, lines(words("ingest.scheduled"), first_few(words, items)))
    await desk.alerts.keep_only({trouble.key for trouble in found if heard or trouble.key in told})
