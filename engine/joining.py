"""Finds the place of reviews and menus that name it, or whose place list came from somewhere else."""

import os.path
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set

from engine.names import fold
from storage.corpus.values import File, StoredPlace
from storage.records import PlaceRef

SHARED_NAMESPACE = "@"
"""Starts the name of a namespace whose ids are a public service's own, such as `@yelp`."""


def is_distinctive(identifier: str) -> bool:
    """Whether two sources that both use this id must mean the same thing. Anyone might use `17` or `r17`."""
    return len(identifier) >= 16 and " " not in identifier


class Joiner:
    def __init__(self, groups: Sequence[Sequence[StoredPlace]], files: Iterable[File]) -> None:
        self._groups = groups
        self._folders: dict[str, set[str]] = defaultdict(set)
        for file in files:
            if not file.namespace.startswith(SHARED_NAMESPACE):
                self._folders[file.namespace].add(os.path.dirname(file.location) + os.sep)  # noqa: PTH120
        self._listing = {record.ref.namespace for group in groups for record in group}

    def lists_places(self, namespace: str) -> bool:
        return namespace in self._listing

    def join(self, refs: Set[PlaceRef]) -> Iterator[tuple[PlaceRef, int | None]]:
        """Each ref with the number of its group, or None when there is no such place or no telling which."""
        if not refs:
            return
        by_id: dict[str, list[tuple[str, int]]] = {ref.id: [] for ref in refs}
        by_name: dict[str, list[tuple[str, int]]] = {fold(ref.id): [] for ref in refs}
        for number, group in enumerate(self._groups):
            for ref, _, details in group:
                by_id.get(ref.id, []).append((ref.namespace, number))
                for name in (details.name, *details.other_names):
                    by_name.get(fold(name), []).append((ref.namespace, number))

        candidates = {}
        for ref in refs:
            # A folder with its own place list means its own places by `17`, even one that the list lacks.
            may_borrow = is_distinctive(ref.id) or not self.lists_places(ref.namespace)
            by_its_name = by_name[fold(ref.id)] if fold(ref.id) and not ref.id.isdigit() else []
            candidates[ref] = (by_id[ref.id] if may_borrow else []) or by_its_name
        coverage = Counter(
            (ref.namespace, namespace) for ref, found in candidates.items() for namespace in dict(found)
        )
        fit = {pair: (pair[0] == pair[1], self._closeness(*pair), n) for pair, n in coverage.items()}
        for ref, found in candidates.items():
            best = max((fit[ref.namespace, namespace] for namespace, _ in found), default=None)
            groups = {number for namespace, number in found if fit[ref.namespace, namespace] == best}
            yield ref, groups.pop() if len(groups) == 1 else None

    def _closeness(self, first: str, second: str) -> int:
        """How deep the folder is that holds files of both namespaces."""
        pairs = [(a, b) for a in self._folders[first] for b in self._folders[second]]
        return max((os.path.commonprefix(pair).count(os.sep) for pair in pairs), default=0)
