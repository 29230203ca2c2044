"""`dishbot ingest`, from start to exit."""

from collections.abc import Iterator

from benchmarks.processes import median, self_timed, timed_dishbot
from benchmarks.results import Limit, Result
from benchmarks.workbench import CITIES, Workbench


def ingest_sf(bench: Workbench) -> Iterator[Result]:
    """the English corpus, against the embedding paper's pipeline"""
    sf = bench.ingested(bench.city("sf"))
    baseline = self_timed("baselines.paper_pipeline", sf.source)
    yield Result(f"Ingest of sf, {sf.texts:,} reviews", sf.timing, baseline, Limit(0.2), Limit(0.1))


def ingest_taipei(bench: Workbench) -> Iterator[Result]:
    """the Chinese corpus, against jieba alone"""
    taipei = bench.ingested(bench.city("taipei"))
    baseline = self_timed("baselines.jieba_alone", taipei.source)
    yield Result(
        f"Ingest of taipei, {taipei.texts:,} reviews", taipei.timing, baseline, Limit(1.5), Limit(0.5)
    )


def reingest(bench: Workbench) -> Iterator[Result]:
    """nothing changed, against the whole ingest"""
    for city in CITIES:
        whole = bench.ingested(bench.city(city))
        again = median(timed_dishbot("ingest", data=whole.folder) for _ in range(3))
        yield Result(f"Reingest of {city}, nothing changed", again, whole.timing, Limit(0.1), Limit(0.02))


def ingest_large(bench: Workbench) -> Iterator[Result]:
    """1,000,000 reviews, against the cost of one in sf"""
    sf = bench.ingested(bench.city("sf"))
    large = bench.ingested(bench.many_reviews(bench.scaled(1_000_000)))
    megabytes = [path.stat().st_size // 10**6 for path in (large.folder.corpus, large.folder.index)]
    yield Result(
        f"Ingest of {large.texts:,} reviews, per review "
        f"({large.timing.seconds:.0f} s; corpus {megabytes[0]:,} MB, index {megabytes[1]:,} MB)",
        large.timing.per(large.texts),
        sf.timing.per(sf.texts),
        Limit(1.25, mib=2048),
        Limit(1, mib=1024),
    )
