"""The life of `dishbot run`, from the first call to Telegram to the last reply."""

import asyncio
import gc
import logging
import signal
from contextlib import AsyncExitStack, suppress

from telegram.error import InvalidToken, TelegramError

from bot.chat import menus, schedule
from bot.chat.app import open_bot
from bot.chat.desk import Desk
from bot.chat.handlers import polls
from bot.chat.serving.heartbeat import Heartbeat
from bot.chat.serving.lanes import Lanes
from bot.chat.serving.receiving import Receiver
from bot.chat.serving.transport import Transport
from bot.settings import Settings
from storage.errors import Refusal
from storage.folder import DataFolder

log = logging.getLogger(__name__)

_GRACE_SECONDS = 20
_HOUSEKEEPING_SECONDS = 15


async def serve(settings: Settings, folder: DataFolder) -> None:
    """Until SIGTERM or SIGINT."""
    running = asyncio.create_task(_run(settings, folder))
    for stop in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(stop, lambda: running.cancelling() or running.cancel())
    try:
        with suppress(asyncio.CancelledError):
            await running
    except InvalidToken:
        raise Refusal(
            "Telegram rejected the token. Set DISHBOT_TOKEN to the one that @BotFather shows under /mybots."
        ) from None
    except TelegramError as error:
        raise Refusal(
            f"The Bot API server gave no usable answer ({type(error).__name__}). Check DISHBOT_API_URL."
        ) from None
    log.info("Stopped.")


async def _run(settings: Settings, folder: DataFolder) -> None:
    async with AsyncExitStack() as stack:
        transport = Transport(settings.api_root)
        stack.push_async_callback(transport.shutdown)
        heartbeat = stack.enter_context(Heartbeat(folder))
        if settings.public_url:
            from bot.web import serving

            log.info("The map is at %s", await stack.enter_async_context(serving(folder, settings)))
        desk, dispatch = await stack.enter_async_context(open_bot(settings, folder, transport))
        lanes = Lanes(dispatch)
        stack.push_async_callback(lanes.finish, _GRACE_SECONDS)
        # Exits run backwards: an ingest is stopped first, which frees the cores for the replies in hand.
        stack.push_async_callback(desk.stop_chores)

        def ready() -> None:
            heartbeat.report(None)
            _start_chores(desk)
            # What is loaded by now lives for good, and the collector need not walk it between replies.
            gc.freeze()
            log.info("Answering as @%s", desk.bot.username)

        receiver = Receiver(desk.bot, heartbeat, lanes.add, ready)
        await (receiver.listen(settings) if settings.webhook_url else receiver.poll())


def _start_chores(desk: Desk) -> None:
    desk.start_chore(_keep_house(desk))
    desk.start_chore(menus.publish(desk))
    desk.start_chore(schedule.check_index(desk))
    if desk.settings.reingest_hours:
        desk.start_chore(schedule.reingest_every(desk, desk.settings.reingest_hours))


async def _keep_house(desk: Desk) -> None:
    while True:
        desk.memory.expire()
        try:
            await polls.close_those_due(desk)
        except Exception:
            log.exception("Polls could not be closed")
        await asyncio.sleep(_HOUSEKEEPING_SECONDS)
