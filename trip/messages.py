"""The limits on a message."""

from tripwright.trip.errors import InputError

MOST_CHARACTERS = 8000


def check_message(message: str) -> str:
    """The message, with any half of a surrogate pair replaced: a terminal can send one, and no database takes it."""
    if len(message) > MOST_CHARACTERS:
        raise InputError(f"The message has {len(message):,} characters; the limit is {MOST_CHARACTERS:,}.")
    if not message.strip():
        raise InputError("The message is empty. Say where you would like to go, such as: 3 days in Paris.")
    return message.encode(errors="replace").decode()
