"""Every setting: a keyword of `Planner`, or TRIPWRIGHT_<NAME> in the environment or in .env."""

import re
from datetime import date
from io import StringIO
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from dotenv.parser import parse_stream
from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, HttpUrl, SecretStr, ValidationError, model_validator
from pydantic_settings import BaseSettings, InitSettingsSource, PydanticBaseSettingsSource, SettingsConfigDict

from tripwright.tools.text_files import read_text
from tripwright.trip.errors import SettingsError

PREFIX = "TRIPWRIGHT_"


def _url(text: str) -> str:
    try:
        return str(HttpUrl(text)).rstrip("/")
    except ValidationError:
        raise ValueError("expected an address such as https://example.org") from None


Mode = Literal["auto", "static", "plan", "react", "rewoo"]
Folder = Annotated[Path, AfterValidator(Path.expanduser)]
Url = Annotated[str, AfterValidator(_url)]
Host = Annotated[Url, BeforeValidator(lambda host: host if "://" in str(host) else f"https://{host}")]

# Inside quotes, the backslashes of C:\new\trips would be taken for escapes.
_WINDOWS_PATH = re.compile(r"""(?m)(?<=["'])(?:[A-Za-z]:|\.\.?)\\[^"'\n]*""")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX, env_ignore_empty=True, extra="forbid", frozen=True, str_strip_whitespace=True
    )

    mode: Annotated[Mode, BeforeValidator(lambda mode: str(mode).strip().lower())] = "auto"
    offline: bool = False
    today: date | None = None
    home: Folder = Field(default_factory=lambda: user_data_path("tripwright"))
    guides: Folder | None = None
    starter_guides: bool = True
    http_timeout: float = Field(8, gt=0, le=600)

    open_meteo_url: Url = "https://api.open-meteo.com"
    open_meteo_archive_url: Url = "https://archive-api.open-meteo.com"
    open_meteo_geocoding_url: Url = "https://geocoding-api.open-meteo.com"
    qweather_url: Host | None = None
    qweather_key: SecretStr | None = None
    qweather_project_id: str | None = None
    qweather_credential_id: str | None = None
    qweather_private_key: Folder | None = None

    @model_validator(mode="after")
    def _qweather_is_whole(self) -> Self:
        jwt = (self.qweather_project_id, self.qweather_credential_id, self.qweather_private_key)
        if any(jwt) and not all(jwt):
            raise ValueError(
                "a QWeather JWT needs qweather_project_id, qweather_credential_id and qweather_private_key"
            )
        if bool(self.qweather_url) != bool(self.qweather_key or any(jwt)):
            raise ValueError("QWeather needs both qweather_url (your account's own host) and qweather_key or a JWT")
        if self.qweather_key and not re.fullmatch("[!-~]+", self.qweather_key.get_secret_value()):
            raise ValueError("qweather_key may hold only ASCII letters, digits and signs")
        return self

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return init_settings, env_settings, InitSettingsSource(settings_cls, _dotenv(Path(".env")))


def _dotenv(path: Path) -> dict[str, Any]:
    if not path.is_file():
        return {}
    try:
        text = _WINDOWS_PATH.sub(lambda found: re.sub(r"\\+", r"\\\\", found[0]), read_text(path))
    except (OSError, UnicodeError) as error:
        raise SettingsError(f"{path} cannot be read: {error}") from None
    values = {}
    for binding in parse_stream(StringIO(text)):
        line = binding.original.string.strip()
        if PREFIX in line.upper() and not line.startswith("#") and (binding.error or binding.value is None):
            number = binding.original.line + binding.original.string.split(line)[0].count("\n")
            raise SettingsError(f"{path}, line {number}: expected NAME=value, with any quotes closed.")
        if binding.key and binding.value and binding.key.upper().startswith(PREFIX):
            values[binding.key[len(PREFIX) :].lower()] = binding.value.strip()
    return values


def load_settings(**given: Any) -> Settings:
    """None stands for "not given". No error repeats a value, which may be a key."""
    try:
        return Settings(**{name: value for name, value in given.items() if value is not None})
    except ValidationError as error:
        raise SettingsError(" ".join(_explain(problem) for problem in error.errors())) from None


def _explain(problem: Any) -> str:
    reason = problem["msg"].removeprefix("Value error, ").splitlines()[0].rstrip(".")
    if not problem["loc"]:
        return f"The settings are incomplete: {reason}."
    name = str(problem["loc"][0])
    if problem["type"] == "extra_forbidden":
        return f"There is no setting {name} ({PREFIX}{name.upper()})."
    hint = " (write it as 2027-07-06)" if name == "today" else ""
    return f"The setting {name} ({PREFIX}{name.upper()}) is wrong: {reason}{hint}."
