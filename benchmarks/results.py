"""A measurement beside its baseline and its target, as a line of a Markdown table."""

from typing import NamedTuple

HEADER = (
    "| Work | dishbot | Baseline | Ratio | Peak MiB | Must reach | Goal | Verdict |\n"
    "| --- | --- | --- | --- | --- | --- | --- | --- |"
)


class Timing(NamedTuple):
    seconds: float
    peak_mib: float = 0
    """Resident memory of the largest single process."""

    def per(self, count: int) -> "Timing":
        return self._replace(seconds=self.seconds / count)


class Limit(NamedTuple):
    """Upper bounds. Those left out do not apply."""

    ratio: float | None = None
    mib: float | None = None
    seconds: float | None = None
    extra_seconds: float | None = None
    """Beyond the baseline's time."""

    def holds(self, timing: Timing, baseline: Timing) -> bool:
        seconds = timing.seconds
        values = (seconds / baseline.seconds, timing.peak_mib, seconds, seconds - baseline.seconds)
        return all(bound is None or value <= bound for value, bound in zip(values, self, strict=True))

    def __str__(self) -> str:
        parts = (
            self.ratio and f"{self.ratio:g}×",
            self.mib and f"{self.mib:g} MiB",
            self.seconds and duration(self.seconds),
            self.extra_seconds and f"baseline + {duration(self.extra_seconds)}",
        )
        return ", ".join(part for part in parts if part)


class Result(NamedTuple):
    work: str
    timing: Timing
    baseline: Timing
    must: Limit | None = None
    goal: Limit | None = None
    fault: str | None = None
    """What makes it a miss whatever the figures."""

    @property
    def missed(self) -> bool:
        return bool(self.fault or (self.must and not self.must.holds(self.timing, self.baseline)))

    @property
    def verdict(self) -> str:
        if self.missed:
            return f"MISSED {self.fault or ''}".strip()
        if self.goal and self.goal.holds(self.timing, self.baseline):
            return "goal"
        return "reached" if self.must else ""

    def __str__(self) -> str:
        cells = (
            self.work,
            duration(self.timing.seconds),
            duration(self.baseline.seconds),
            f"{self.timing.seconds / self.baseline.seconds:.3g}×",
            f"{self.timing.peak_mib:.0f}",
            self.must or "",
            self.goal or "",
            self.verdict,
        )
        return f"| {' | '.join(map(str, cells))} |"


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.1f} s"
    return f"{seconds * 1000:.3g} ms"
