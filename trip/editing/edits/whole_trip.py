"""Edits to the trip as a whole: its dates, party, budget and level of comfort."""

from datetime import timedelta
from math import log
from typing import get_args

from tripwright.trip.editing.acts import Edit, Set, Unset
from tripwright.trip.editing.edits.days import reorder
from tripwright.trip.editing.edits.editor import Editor, RefusalError
from tripwright.trip.editing.edits.stops import slot_of
from tripwright.trip.model.choices import Style
from tripwright.trip.model.geo import km
from tripwright.trip.requests.basics import MOST_DAYS, Allowance
from tripwright.trip.selection.lodging import IN_TOWN_KM, ON_REQUEST
from tripwright.trip.wishes.bookings import Appointment
from tripwright.trip.wishes.days import KeepStyle
from tripwright.trip.wishes.hotel import StayNear

STYLES: tuple[Style, ...] = get_args(Style)
CLEAR_STEP = 0.25  # in the log of a room's price


def shift_dates(editor: Editor, edit: Edit) -> None:
    if abs(edit.by) > 3660:
        raise RefusalError("shift_too_far")
    days, trip = len(editor.order), editor.trip
    if trip.all_of(Appointment) and len(trip.route) == 1 and abs(edit.by) < days == trip.days:
        # A booking stays on its date, so the days that were built round it do too.
        reorder(editor, [(n + int(edit.by)) % days + 1 for n in range(days)])
    editor.change(Set(start_date=editor.trip.dates[0] + timedelta(int(edit.by))), Unset(field="weather"))


def add_days(editor: Editor, edit: Edit) -> None:
    shares = [len(dates) for dates in editor.trip.dates_by_city]
    shares[-1] += int(max(-MOST_DAYS, min(edit.by, 366)))
    for n in range(len(shares) - 1, 0, -1):  # each city keeps a day, so the one before it gives up the rest
        shares[n - 1], shares[n] = shares[n - 1] + min(shares[n] - 1, 0), max(shares[n], 1)
    editor.change(Set(days=sum(shares), days_by_city=tuple(shares) if len(shares) > 1 else ()))


def add_travellers(editor: Editor, edit: Edit) -> None:
    editor.change(Set(travellers=editor.trip.travellers + int(edit.by)))


def add_budget(editor: Editor, edit: Edit) -> None:
    budget = editor.trip.budget
    now = budget.amount if budget else editor.itinerary.total
    currency = budget.currency if budget else editor.itinerary.currency
    editor.change(Set(allowance=Allowance(amount=max(0, round(now + edit.by, 2)), currency=currency)))


def cheaper(editor: Editor, edit: Edit) -> None:
    _restyle(editor, edit, -1)


def better(editor: Editor, edit: Edit) -> None:
    _restyle(editor, edit, 1)


def _restyle(editor: Editor, edit: Edit, step: int) -> None:
    if edit.part == "stay":
        _rehouse(editor, edit, step)
        return
    if not 0 <= (rung := style_rung(editor.plan.level) + step) < len(STYLES):
        raise RefusalError("none_cheaper" if step < 0 else "none_better")
    editor.wish(KeepStyle(style=STYLES[rung]))


def style_rung(level: str | None) -> int:
    """Where a level of comfort stands among the styles."""
    return {"modest": 1, "standard": 1, "comfortable": 2, "treat": 2, "luxury": 3}.get(level or "standard", 0)


def _rehouse(editor: Editor, edit: Edit, step: int) -> None:
    """To a room that is clearly dearer or cheaper, and near the present one."""
    _, night = slot_of(editor, edit)
    if night.booked or not (now := night.place):
        raise RefusalError("is_booked", place=night)
    stays = [stay for guide in editor.plan.guides for stay in guide.of_kind("stay") if km(stay, now) < IN_TOWN_KM]
    usual = next((stay.price for stay in stays if stay.id == now.id.partition("@")[0]), None)
    steps = {stay: step * log((stay.price + 1) / (usual + 1)) for stay in stays if usual and stay.price}
    fitting = [stay for stay, size in steps.items() if size >= CLEAR_STEP and stay.category not in ON_REQUEST]
    if not fitting:
        raise RefusalError("no_cheaper_room" if step < 0 else "no_better_room")
    chosen = min(fitting, key=lambda stay: km(stay, now) + 4 * steps[stay])
    days = editor.itinerary.days
    nights = [
        n for n, day in enumerate(days, 1) if any(item.kind == "stay" and item.place == now for item in day.items)
    ]
    editor.wish(StayNear(place=chosen.name, nights=tuple(nights) if len(nights) < len(days) - 1 else ()))
