"""An aiohttp server that answers every request with one word. Prints its address."""

import socket

from aiohttp import web


async def _answer(_: web.Request) -> web.Response:
    return web.json_response("noodles")


def main() -> None:
    app = web.Application()
    app.router.add_get("/{path:.*}", _answer)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        print(f"http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
        web.run_app(app, sock=listener, print=None, access_log=None)


if __name__ == "__main__":
    main()
