"""The errors that reach a caller. Each message names its cause."""

from pydantic import ValidationError


class TripwrightError(Exception):
    """The root of all of Tripwright's own errors."""


class InputError(TripwrightError, ValueError):
    """A message or a ready request is empty, too long or malformed."""


class NotFoundError(InputError):
    """This user has no such trip, version or fact."""


class SettingsError(TripwrightError, ValueError):
    """A setting is broken, or names a folder that cannot be used."""


class GuideError(SettingsError):
    """A guide cannot be read."""


class StorageError(TripwrightError):
    """The database cannot be reached just now."""


def reason(error: ValidationError) -> str:
    problem = error.errors()[0]
    return ": ".join(
        [*filter(None, [".".join(map(str, problem["loc"]))]), problem["msg"].removeprefix("Value error, ")]
    )
