"""Logs as one JSON object a line, on standard error. They hold no traveller's words, and no key."""

import json
import logging
from collections.abc import Iterator
from datetime import UTC, datetime

from pydantic import SecretStr

from tripwright.tools.settings import Settings


def _secrets(value: object) -> Iterator[str]:
    if isinstance(value, SecretStr):
        yield value.get_secret_value()
    elif isinstance(value, dict):
        for inner in value.values():
            yield from _secrets(inner)


class JsonLines(logging.Formatter):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._secrets = sorted(_secrets(settings.model_dump()), key=len, reverse=True)

    def _hidden(self, value: object) -> object:
        for secret in self._secrets:
            value = value.replace(secret, "***") if isinstance(value, str) else value
        return value

    def format(self, record: logging.LogRecord) -> str:
        facts = {"logger": record.name, "event": record.getMessage(), **getattr(record, "facts", {})}
        facts |= {"error": self.formatException(record.exc_info)} if record.exc_info else {}
        head = {"at": datetime.fromtimestamp(record.created, UTC).isoformat(), "level": record.levelname.lower()}
        return json.dumps(head | {name: self._hidden(value) for name, value in facts.items()})


def start_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines(settings))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)  # below that, httpx logs addresses
    logging.getLogger("tripwright").setLevel(logging.INFO)
    logging.captureWarnings(True)
