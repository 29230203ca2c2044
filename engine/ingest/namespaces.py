"""Decides whose ids a new file uses.

Records are one and the same only within a namespace. A copy, a renamed file and next month's export join the
namespace of the records that they repeat; a file whose `17` is someone else's `17` gets its own.
"""

from collections.abc import Mapping, Sequence

from engine.joining import SHARED_NAMESPACE, is_distinctive
from storage.corpus.values import File, Overlap


def reuses_ids(overlap: Overlap) -> bool:
    """Whether the shared ids mean other things, rather than a few records having been edited."""
    if is_distinctive(overlap.sample_id) or overlap.changed <= 4 * overlap.same:
        return False
    # Row numbers start again in every file, so it takes less to doubt them.
    return overlap.changed >= 3 or (overlap.sample_id.isdigit() and overlap.redated > 0)


def choose_namespace(
    file: File, overlaps: Sequence[Overlap], others: Mapping[int, File], *, lists_places: bool
) -> str:
    from rapidfuzz.fuzz import ratio

    local = {n: other for n, other in others.items() if not other.namespace.startswith(SHARED_NAMESPACE)}
    beside = {n: other for n, other in local.items() if other.folder == file.folder}
    overlaps = sorted(
        (o for o in overlaps if o.file in local), key=lambda o: (-o.same, local[o.file].namespace)
    )
    repeated = [o for o in overlaps if (o.telling or o.same >= 3) and o.same >= 4 * o.changed]

    if lists_places:
        continued = [o for o in overlaps if o.file in beside and o.same >= max(o.changed, 1)]
        choices = [local[overlap.file] for overlap in continued + repeated]
    else:
        listing = {other.namespace for other in local.values() if other.places}
        continued = [o for o in overlaps if o.file in beside and local[o.file].namespace not in listing]
        lists_beside = {other.namespace for other in beside.values() if other.places}
        # Beside `east_places.csv` and `west_places.csv`, only its name says whose `west_reviews.csv` is.
        neighbours = sorted(beside.values(), key=lambda f: (-ratio(f.location, file.location), f.namespace))
        choices = [
            *(local[overlap.file] for overlap in continued),
            *(other for other in neighbours if other.places and len(lists_beside) > 1),
            *(other for other in neighbours if other.reviews and file.reviews and lists_beside),
            *(other for other in neighbours if other.places),
            *(local[overlap.file] for overlap in repeated),
            *(local[o.file] for o in overlaps if is_distinctive(o.sample_id)),
            *neighbours,
        ]
    taken = {local[overlap.file].namespace for overlap in overlaps if reuses_ids(overlap)}
    for choice in choices:
        if choice.namespace not in taken:
            return choice.namespace

    # Named after the content, so that the same files give the same place keys in any order and any folder.
    name, in_use = f"{file.digest:x}", {other.namespace for other in local.values()}
    while name in in_use:
        name += "+"
    return name
