"""An ingest from start to finish: take the lock, read the sources, and rebuild the index if it is behind."""

import datetime
import os
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from engine.ingest import uploads
from engine.ingest.geocoding import locate_addresses
from engine.ingest.lock import ingest_lock, refresh_lock
from engine.ingest.report import Report, SourceReport
from engine.ingest.scanning import EMPTY, Job, OnProgress, SourceReading, read_all
from engine.ingest.storing import Store
from engine.jobs.stamp import index_is_current
from engine.jobs.summary import Mined
from engine.jobs.workers import Workers
from engine.options import MiningOptions
from engine.places.duplicates import merge
from engine.places.identity import place_key
from engine.places.references import Doubt
from engine.sources import SourceOptions
from engine.sources.discovery import is_gone
from engine.sources.registry import Readers
from storage.corpus import MIGRATIONS, Corpus, Source
from storage.corpus.writer import CorpusWriter
from storage.errors import Refusal
from storage.folder import DataFolder
from storage.index import clear_leftovers
from storage.integrity import refuse_newer_folder
from storage.migrations import stored_version

_DOUBTS_SHOWN = 20


@dataclass(frozen=True, kw_only=True)
class Request:
    locations: Sequence[str] = ()
    """Paths and addresses to read and remember. None means every remembered source."""
    options: Mapping[str, object] = field(default_factory=dict)
    """The fields of `SourceOptions` to change, for the sources that are read."""
    overpass: str | None = None
    """An Overpass server to ask for the restaurants in `options["area"]`."""
    replace: bool = False
    mining: Callable[[MiningOptions], MiningOptions] | None = None
    """Given the remembered mining options, returns those to use from now on."""


def _quietly(stage: str, done: int, total: int) -> None:
    pass


def ingest(folder: DataFolder, request: Request, on_progress: OnProgress = _quietly) -> Report:
    """Raises `IngestBusy` if another is running, and `Refusal` if there is nothing that can be read."""
    started = time.monotonic()
    _check(folder, request)
    with ingest_lock(folder), closing(Workers()) as workers:

        def while_reading(stage: str, done: int, total: int) -> None:
            if stage == "reading":
                workers.expect(total)
            on_progress(stage, done, total)

        report = _read(folder, request, while_reading)
        report.mined = _rebuild_if_behind(folder, on_progress, workers)
    report.seconds = time.monotonic() - started
    return report


def read_sources(folder: DataFolder, request: Request, on_progress: OnProgress = _quietly) -> Report:
    """The first half of `ingest`: fills the corpus, and leaves the index as it is."""
    _check(folder, request)
    with ingest_lock(folder):
        return _read(folder, request, on_progress)


def refresh_index(folder: DataFolder, on_progress: OnProgress = _quietly) -> Mined | None:
    """The second half of `ingest`: rebuilds the index if it is behind, and reads no source."""
    with ingest_lock(folder):
        return _rebuild_if_behind(folder, on_progress)


def index_contributions(folder: DataFolder, on_progress: OnProgress = _quietly) -> Report:
    """Brings diners' tips and places into the index, after any ingest that is running. Reads no source."""
    with refresh_lock(folder):
        if not folder.corpus.exists():
            if folder.index.exists():
                raise Refusal(
                    f"{folder.corpus} is missing, so the index stays as it is. Run `dishbot restore`."
                )
            CorpusWriter.open(folder).close()
        return Report(mined=_rebuild_if_behind(folder, on_progress))


def dry_run(folder: DataFolder, request: Request, on_progress: OnProgress = _quietly) -> Report:
    _check(folder, request)
    with Corpus.open(folder) as corpus:
        sources = corpus.sources()
    readers, jobs = Readers(), _jobs(request, sources)
    avoid = _avoided(folder, sources, jobs)
    reports = list(read_all([SourceReading(job, None, readers, avoid) for job in jobs], on_progress))
    return Report(sources=reports, notes=list(readers.failures.values()), dry_run=True)


def remove_sources(folder: DataFolder, names: Sequence[str], on_progress: OnProgress = _quietly) -> Report:
    """Each name is a source's number, path or address. What another source also holds stays."""
    with Corpus.open(folder) as corpus:
        doomed = {_named(corpus.sources(), name) for name in names}
    with ingest_lock(folder):
        with CorpusWriter.open(folder) as corpus:
            before, store = corpus.counts().texts, Store(corpus)
            kept = [source for source in corpus.sources() if source not in doomed]
            notes = [note for source in sorted(doomed) for note in _remove(store, source, kept)]
            uploads.discard(folder, doomed)
            report = Report(
                texts=corpus.counts().texts, new_texts=corpus.counts().texts - before, notes=notes
            )
        report.mined = _rebuild_if_behind(folder, on_progress)
    return report


def _remove(store: Store, source: Source, kept: Sequence[Source]) -> list[str]:
    """What lies in a folder that is still a source goes back to it, with all that it gathered there."""
    notes = [f"Removed {source.location}."]
    around = [other for other in kept if Path(source.location).is_relative_to(other.location)]
    heir = max(around, key=lambda other: len(other.location), default=None)
    if heir and (heir.id < source.id or not is_gone(source.location)):
        for file in [file for file in store.by_location.values() if file.source == source.id]:
            store.update(file._replace(source=heir.id))
        notes.append(
            f"Its records stay, since {heir.location} is still a source. "
            "To drop them, move it out of that folder and ingest the folder with --replace."
        )
    store.remove_source(source.id)
    return notes


def _location(name: str) -> str:
    # A link such as `exports/latest` is remembered as the link, to be followed wherever it points next.
    return name if "://" in name else os.path.abspath(Path(name).expanduser())  # noqa: PTH100


def _named(sources: Sequence[Source], name: str) -> Source:
    for source in sources:
        if name == str(source.id) or _location(name) in (source.location, source.location.partition("#")[0]):
            return source
    raise Refusal(f"{name} is not a remembered source. `dishbot sources` lists them.")


def _check(folder: DataFolder, request: Request) -> None:
    """Refuse what can be refused before anything is created."""
    refuse_newer_folder(folder)
    for name in request.locations:
        if _location(name).encode(errors="replace").decode() != _location(name):
            raise Refusal(f"{name!a} cannot be remembered. Rename it, or use a UTF-8 locale.")
        if not name or is_gone(_location(name)):
            raise Refusal(f"{name!r} does not exist. Give a file, a folder or a feed's full address.")
        if "://" not in name and not (Path(_location(name)).is_dir() or Path(_location(name)).is_file()):
            raise Refusal(f"{name} is not a file or a folder, so it could not be read again. Save it first.")
    if request.overpass and not request.options.get("area"):
        raise Refusal("--overpass needs --area, to say where to look.")
    if request.overpass and not request.overpass.startswith(("http://", "https://")):
        raise Refusal("--overpass takes a server's address, starting with http:// or https://.")
    # Mining a corpus that was lost or emptied would replace the index, and its answers, with nothing.
    if not (stored_version(folder.corpus, len(MIGRATIONS)) or request.locations or request.overpass):
        or_restore = ", or run `dishbot restore` if its corpus was lost" if folder.index.exists() else ""
        raise Refusal(f"{folder.root} has no sources yet. Add one with `dishbot ingest PATH`{or_restore}.")


def _jobs(request: Request, sources: Sequence[Source]) -> list[Job]:
    remembered = {source.location: SourceOptions.model_validate_json(source.options) for source in sources}
    named = {
        location: remembered.get(location, SourceOptions()) for location in map(_location, request.locations)
    }
    if request.overpass:
        # One server may be asked for several areas, each a source of its own.
        area = SourceOptions.model_validate(request.options).area or ()
        named[f"{request.overpass}#{','.join(map(str, area))}"] = SourceOptions(overpass=True)
    if not named and len(remembered) > 1 and (particular := request.options.keys() - {"area"}):
        raise Refusal(
            f"Name the source whose {min(particular)} you mean: `dishbot ingest PATH`, with the option."
        )
    jobs = []
    for location, options in (named or remembered).items():
        changes = {} if options.overpass and options.area else request.options
        changed = SourceOptions.model_validate({**vars(options), **changes})
        jobs.append(Job(0, location, changed, request.replace, named=bool(named)))
    return jobs


def _avoided(folder: DataFolder, sources: Sequence[Source], jobs: Sequence[Job]) -> set[str]:
    root = folder.root.resolve()
    own = [root, *root.glob("*.db*"), *root.glob("*.lock"), *root.glob("before-restore-*")]
    return {*map(str, own), *(source.location for source in sources), *(job.location for job in jobs)}


def _read(folder: DataFolder, request: Request, on_progress: OnProgress) -> Report:
    today = datetime.date.today()
    with CorpusWriter.open(folder) as corpus:
        if request.mining:
            options = request.mining(MiningOptions.model_validate_json(corpus.mining_options))
            corpus.remember_mining_options(options.model_dump_json(exclude_defaults=True))
        earlier, texts_before = corpus.sources(), corpus.counts().texts
        store, readers, jobs = Store(corpus), Readers(), _jobs(request, earlier)
        jobs = _overwritten_lists(store, earlier, jobs) + jobs
        avoid = _avoided(folder, earlier, jobs)
        report, rejected = Report(), []
        sources = [
            corpus.remember_source(job.location, job.options.model_dump_json(exclude_defaults=True), today)
            for job in jobs
        ]
        readings = [
            SourceReading(job._replace(source=source.id), store, readers, avoid)
            for job, source in zip(jobs, sources, strict=True)
        ]
        for source, read in zip(sources, read_all(readings, on_progress), strict=True):
            read.last_grew = today if read.new_records else source.grew
            corpus.record_outcome(source.id, read.last_grew, read.problem)
            report.sources.append(read)
            if all(source.id != known.id for known in earlier) and (why := _why_useless(read)):
                store.remove_source(source.id)
                rejected.append(why)
        uploads.discard(folder, [*earlier, *sources])
        if rejected and len(rejected) == len(jobs):
            raise Refusal(" ".join([rejected[0], *readers.failures.values()]))
        report.notes = [*readers.failures.values(), *_forget_moved_sources(corpus, store, report)]
        report.notes += locate_addresses(corpus, on_progress, recurring=not request.locations)
        store.find_waiting_places()
        report.notes += store.doubts()
        if any(file.outcome == "read" for read in report.sources for file in read.files):
            report.notes += _doubt_notes(corpus)
        report.texts = corpus.counts().texts
        report.new_texts = report.texts - texts_before
    return report


def _overwritten_lists(store: Store, sources: Sequence[Source], jobs: Sequence[Job]) -> list[Job]:
    """The sources with a place list beside a named file, if it has changed: the two came together."""
    folders = {job.location.rpartition("/")[0] for job in jobs}
    lists = [(Path(f.location), f) for f in store.by_location.values() if f.places and f.folder in folders]
    changed = {
        file.source for path, file in lists if path.is_file() and path.stat().st_mtime_ns > file.modified
    }
    named = {job.location for job in jobs}
    return [
        Job(0, source.location, SourceOptions.model_validate_json(source.options))
        for source in sources
        if source.id in changed and source.location not in named
    ]


def _doubt_notes(corpus: Corpus) -> list[str]:
    if not any(file.lists for file in corpus.files()):
        return []
    doubts = merge(corpus).doubts
    more = len(doubts) - _DOUBTS_SHOWN
    return [*map(_worded, doubts[:_DOUBTS_SHOWN]), *[f"{more:,} more names are in doubt."] * (more > 0)]


def _worded(doubt: Doubt) -> str:
    typed, listed = doubt.typed, doubt.listed.details.name
    if doubt.joined:
        return f"{typed!r} was taken for {listed!r}. If it is another place, add it to a place list."
    return (
        f"{typed!r} may mean {listed!r}, or another place, so its reviews wait. To join them: "
        f"`dishbot fix merge --place {place_key(doubt.ref)} --into PLACE`."
    )


def _why_useless(read: SourceReport) -> str | None:
    """A new source that gave only failures is not remembered. An empty folder is: files may come."""
    if any(file.outcome in ("read", "unchanged") for file in read.files):
        return None
    unknown = [f for f in read.files if f.location == read.location and f.reason != EMPTY]
    return read.problem or (f"{read.location}: {unknown[0].reason}" if unknown else None)


def _forget_moved_sources(corpus: CorpusWriter, store: Store, report: Report) -> list[str]:
    moved = [Path(file.location) for read in report.sources for file in read.files if file.outcome == "moved"]
    holding = {file.source for file in corpus.files()} if moved else set()
    notes = []
    for source in corpus.sources():
        emptied = source.id not in holding and any(path.is_relative_to(source.location) for path in moved)
        if emptied and is_gone(source.location):
            store.remove_source(source.id)
            notes.append(f"{source.location} has moved, and is now remembered by its new path.")
    return notes


def _rebuild_if_behind(
    folder: DataFolder, on_progress: OnProgress, workers: Workers | None = None
) -> Mined | None:
    clear_leftovers(folder)
    if folder.corpus.exists():
        # A corpus that was just upgraded, or whose ingest was killed, has yet to do this.
        with CorpusWriter.open(folder) as corpus:
            Store(corpus).find_waiting_places()
    if index_is_current(folder):
        return None

    from engine.build import rebuild

    return Mined.model_validate(rebuild(folder, on_progress, workers), from_attributes=True)
