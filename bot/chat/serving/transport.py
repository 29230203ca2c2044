"""Carries python-telegram-bot's calls over aiohttp, which takes a fraction of httpx's time for each."""

import ssl
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
import certifi
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData
from yarl import URL

_CONNECT_SECONDS = 10
_READ_SECONDS = 30
_FORM = {"Content-Type": "application/x-www-form-urlencoded"}


def _form(data: RequestData) -> bytes:
    # yarl quotes in C. `urlencode` takes a Python step for every byte of a reply.
    return URL.build(query=data.json_parameters).raw_query_string.encode()


class Transport(BaseRequest):
    """Raises `TimedOut` only for a call that Telegram may have carried out."""

    def __init__(self, root: str) -> None:
        self._root = urlsplit(root)
        self._session: aiohttp.ClientSession | None = None

    @property
    def read_timeout(self) -> float:
        return _READ_SECONDS

    async def initialize(self) -> None:
        if not self._session:
            trust = self._root.scheme != "https" or ssl.create_default_context(cafile=certifi.where())
            # Looked up once: aiohttp's own `trust_env` would do it on a thread for every call.
            proxy = None if proxy_bypass(self._root.netloc) else getproxies().get(self._root.scheme)
            self._session = aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(ssl=trust, limit=256), proxy=proxy
            )

    async def shutdown(self) -> None:
        session, self._session = self._session, None
        if session:
            await session.close()

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        assert self._session
        patience = read_timeout if isinstance(read_timeout, int | float) else _READ_SECONDS
        try:
            async with self._session.request(
                method,
                url,
                data=_form(request_data) if request_data else None,
                headers=_FORM,
                timeout=aiohttp.ClientTimeout(sock_connect=_CONNECT_SECONDS, sock_read=patience),
            ) as response:
                return response.status, await response.read()
        except aiohttp.SocketTimeoutError:
            raise TimedOut from None
        except aiohttp.ClientError as error:
            # Other errors quote the address, which holds the token.
            detail = error if isinstance(error, aiohttp.ClientConnectorError) else type(error).__name__
            raise NetworkError(str(detail)) from None
