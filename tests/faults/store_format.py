"""Stores a small data folder in today's formats. Run it after any change of format, and commit the folder.

python -m tests.faults.store_format
"""

import asyncio
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from storage import corpus
from storage.folder import DataFolder
from storage.index.file import FORMAT
from storage.users import schema as users
from storage.users.database import open_users
from storage.users.diners import Preferences, Saved
from tests.command import dishbot
from tests.faults.observing import MISSION

FOLDERS = Path(__file__).with_name("formats")
CURRENT = DataFolder(FOLDERS / f"corpus{len(corpus.MIGRATIONS)}-users{len(users.MIGRATIONS)}-index{FORMAT}")

REVIEWS = (
    "The miso ramen was delicious.",
    "We loved the miso ramen.",
    "Great miso ramen, and quick too.",
    "The miso ramen is the best in town.",
)
ANSWERS = [("Paper Heron", len(REVIEWS), ["House Ramen"])]
DINER, PREFERENCES, SAVED = 7, Preferences("zh-Hant", miles=True), Saved("place", "dish")


async def _choose(folder):
    async with open_users(folder) as opened:
        await opened.diners.choose(DINER, PREFERENCES)
        await opened.diners.save(DINER, SAVED)


def main():
    shutil.rmtree(CURRENT.root, ignore_errors=True)
    with TemporaryDirectory() as source:
        Path(source, "places.csv").write_text(f"id,name,lat,lon\n1,Paper Heron,{MISSION.lat},{MISSION.lon}\n")
        Path(source, "menus.csv").write_text("place_id,dish\n1,Miso Ramen\n")
        lines = (json.dumps({"place_id": "1", "text": text, "stars": 5}) for text in REVIEWS)
        Path(source, "reviews.jsonl").write_text("\n".join(lines))
        dishbot("ingest", source, data=CURRENT)
    dishbot("fix", "rename", "--place=1", "--dish=miso ramen", "--to=House Ramen", data=CURRENT)
    asyncio.run(_choose(CURRENT))
    with closing(sqlite3.connect(CURRENT.corpus, isolation_level=None)) as db:
        for table in ("sources", "files"):
            db.execute(
                f"UPDATE {table} SET location = replace(location, ?, '/nonexistent/reviews')", [source]
            )
        db.execute("VACUUM")
    for lock in CURRENT.root.glob("*.lock"):
        lock.unlink()


if __name__ == "__main__":
    main()
