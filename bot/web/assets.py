"""The page's files and Leaflet's, compressed once and served from memory."""

import gzip
import zlib
from importlib.resources import files
from pathlib import Path

from aiohttp import web

STATIC = Path(__file__).with_name("static")

_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}


def _route(address: str, file: Path, **headers: str) -> web.RouteDef:
    # aiohttp's FileResponse, when told to compress, leaves stray bytes on the connection after a 304.
    body = file.read_bytes()
    packed, version = gzip.compress(body), f"{zlib.crc32(body):08x}"
    headers |= {"ETag": f'W/"{version}"', "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}

    async def send(request: web.Request) -> web.Response:
        if any(tag.value == version for tag in request.if_none_match or ()):
            return web.Response(status=304, headers=headers)
        response = web.Response(body=body, content_type=_TYPES[file.suffix], charset="utf-8", headers=headers)
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            response.body, response.headers["Content-Encoding"] = packed, "gzip"
        return response

    return web.get(address, send)


def routes() -> list[web.RouteDef]:
    own = {
        f"static/{file.relative_to(STATIC).as_posix()}": file
        for file in sorted(STATIC.rglob("*"))
        if file.suffix in _TYPES
    }
    page = own.pop("static/index.html")
    leaflet = Path(str(files("xstatic.pkg.leaflet"))) / "data"
    # Named up front, the modules load together and not one import after another.
    preload = ", ".join(f"<{address}>; rel=modulepreload" for address in own if address.endswith(".js"))
    return [
        _route("/", page, Link=preload),
        *(_route(f"/{address}", file) for address, file in own.items()),
        *(_route(f"/leaflet/{name}", leaflet / name) for name in ("leaflet.js", "leaflet.css")),
    ]
