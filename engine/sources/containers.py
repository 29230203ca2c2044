"""Tells which kind of container holds a document's records."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from engine.sources import json_rows, table_rows
from engine.sources.document import Document, Row
from engine.sources.limits import Unreadable
from engine.sources.records import Problem

_JSON = re.compile(r"""(?:(?://|```)[^\r\n]*\s+)*+(?:\{\s*["'}]|\[\s*[\[{\]])""")
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def row_reader(document: Document) -> Callable[[], Iterator[Row | Problem]]:
    if document.head.startswith(b"PK\x03\x04"):
        return partial(table_rows.workbook_rows, document)
    if document.head.startswith(_OLD_EXCEL) and document.location.lower().endswith((".xls", ".xlsx")):
        raise Unreadable("it is an old or password-protected Excel file. Save it as plain xlsx or CSV.")
    if not document.start or document.start.startswith("<"):
        return lambda: iter(())
    if json_rows.has_json_lines(document.start):
        return partial(json_rows.line_rows, document)
    if _JSON.match(document.start):
        return partial(json_rows.document_rows, document, json_rows.record_paths(document))
    return partial(table_rows.delimited_rows, document)
