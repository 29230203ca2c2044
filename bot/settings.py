"""What the operator sets in the environment. Each field is the variable `DISHBOT_<FIELD>`."""

import re
from typing import Annotated, Literal, Self

from pydantic import (
    Field,
    HttpUrl,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from storage.errors import Refusal

# Telegram shows these as the sender for anonymous admins, channels and linked-channel forwards.
STAND_IN_IDS = frozenset({1087968824, 136817688, 777000})

Port = Annotated[int, Field(ge=1, le=65535)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="DISHBOT_", env_ignore_empty=True, frozen=True)

    token: SecretStr | None = None
    admins: Annotated[frozenset[int], NoDecode] = frozenset()
    api_url: HttpUrl = HttpUrl("https://api.telegram.org")
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    reingest_hours: float | None = Field(None, gt=0, allow_inf_nan=False)
    geocoder_url: HttpUrl | None = None
    public_url: HttpUrl | None = None
    """Where the world reaches the map page. Setting it makes `dishbot run` serve that page."""
    map_host: str = "127.0.0.1"
    map_port: Port = 8080
    tile_url: str | None = "https://tile.openstreetmap.org/{z}/{x}/{y}.png"
    """Raster tiles for the map. The word `none` draws it without."""
    tile_credit: str = "© OpenStreetMap contributors"
    data_credit: str | None = None
    webhook_url: HttpUrl | None = None
    webhook_secret: SecretStr | None = None
    webhook_host: str = "127.0.0.1"
    webhook_port: Port = 8443

    @field_validator("token", mode="before")
    @classmethod
    def _token_has_its_shape(cls, token: str | None) -> str | None:
        if token and not re.fullmatch(r"[\w:-]+", token := token.strip(), re.ASCII):
            raise ValueError("copy the token from @BotFather again, with no quotes or spaces")
        return token or None

    @field_validator("admins", mode="before")
    @classmethod
    def _admins_are_people(cls, admins: object) -> object:
        if not isinstance(admins, str):
            return admins
        words = admins.replace(",", " ").split()
        if not all(word.isdecimal() for word in words):
            raise ValueError("give numeric user ids, separated by commas; send /status to learn yours")
        if shared := STAND_IN_IDS.intersection(map(int, words)):
            raise ValueError(f"{min(shared)} stands for many anonymous senders; give a person's own id")
        return words

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, level: str) -> str:
        return level.lower()

    @field_validator("public_url")
    @classmethod
    def _opens_as_a_mini_app(cls, url: HttpUrl | None) -> HttpUrl | None:
        if url and (url.scheme != "https" or "." not in (url.host or "")):
            raise ValueError("Telegram opens only https addresses with a full host name")
        return url

    @field_validator("tile_url")
    @classmethod
    def _tiles_have_a_template(cls, url: str | None) -> str | None:
        if url is None or url.lower() == "none":
            return None
        if not re.fullmatch(r"https?://(\{s\}\.)?[\w.-]+(:\d{1,5})?/\S+", url, re.ASCII) or (
            set(re.findall(r"\{(.*?)\}", url.replace("{-y}", "{y}"))) - {"s", "r"} != {"z", "x", "y"}
        ):
            raise ValueError("give raster tiles as https://HOST/{z}/{x}/{y}.png, or the word none")
        return url

    @field_validator("webhook_secret")
    @classmethod
    def _secret_fits_its_header(cls, secret: SecretStr | None) -> SecretStr | None:
        if secret and not re.fullmatch(r"[\w-]{1,256}", secret.get_secret_value(), re.ASCII):
            raise ValueError("use up to 256 letters, digits, _ and -, such as `openssl rand -hex 32` prints")
        return secret

    @model_validator(mode="after")
    def _webhook_has_a_secret(self) -> Self:
        if self.webhook_url and not self.webhook_secret:
            raise ValueError(
                "DISHBOT_WEBHOOK_URL needs DISHBOT_WEBHOOK_SECRET, or anyone could pose as an admin. "
                "Make one with `openssl rand -hex 32`"
            )
        return self

    @property
    def api_root(self) -> str:
        return str(self.api_url).rstrip("/")

    @property
    def secrets(self) -> list[str]:
        return [secret.get_secret_value() for secret in (self.token, self.webhook_secret) if secret]

    def required_token(self) -> str:
        if not self.token:
            raise Refusal("DISHBOT_TOKEN is not set. Send /newbot to @BotFather, and set it to the token.")
        return self.token.get_secret_value()


def load_settings() -> Settings:
    """Refuses a bad value by the variable's name, without repeating what may be a secret."""
    try:
        return Settings()
    except ValidationError as error:
        first = error.errors()[0]
        variable = f"DISHBOT_{str(first['loc'][0]).upper()} is not valid: " if first["loc"] else ""
        raise Refusal(f"{variable}{first['msg'].removeprefix('Value error, ')}.") from None
