"""Edits to one stop."""

from datetime import date, time, timedelta
from typing import Any

from tripwright.trip.editing.acts import Edit, removing
from tripwright.trip.editing.edits.editor import Editor, RefusalError
from tripwright.trip.editing.rework import Swap
from tripwright.trip.model.geo import km
from tripwright.trip.model.hours import minute_of, open_spans
from tripwright.trip.model.itinerary import Item
from tripwright.trip.model.names import name_key
from tripwright.trip.model.place import Kind, Place
from tripwright.trip.selection.appeal import is_unwanted
from tripwright.trip.selection.topics import is_about, kinds
from tripwright.trip.wishes.bookings import Event
from tripwright.trip.wishes.hotel import StayNear
from tripwright.trip.wishes.places import MustSee, Skip, VisitLength


def add(editor: Editor, edit: Edit) -> None:
    name = edit.place or _best_of(editor, edit.topic or "", editor.day(edit), "food" if edit.part else None).name
    name = place.name if (place := editor.plan.find(name)) and place.id == name else name
    if place and edit.day:
        _check_city(editor, place, edit.day)
    editor.wish(MustSee(place=name))
    meal = edit.part if edit.part != "stay" else None
    if edit.day or meal or edit.earliest or edit.latest:
        editor.wish(MustSee(place=name, day=edit.day, earliest=edit.earliest, latest=edit.latest, meal=meal))


def drop(editor: Editor, edit: Edit) -> None:
    events = [each for each in editor.trip.all_of(Event) if edit.place and name_key(each.name) == name_key(edit.place)]
    on_the_day = [
        each for each in events if edit.day in (None, editor.trip.day_number(each.on(editor.trip) or date.min))
    ]
    if len(on_the_day) > 1:
        raise RefusalError("which_day")
    if on_the_day:
        editor.change(removing(on_the_day[0]))
        return
    place, as_said = stop_of(editor, edit), Skip(place=edit.place or "")
    editor.wish(as_said if as_said.is_town_of(place) else Skip(place=place.name))


def swap(editor: Editor, edit: Edit) -> None:
    number, item = slot_of(editor, edit)
    _check_unbooked(item)
    place, new = item.place, editor.place(edit.to) if edit.to else None
    if edit.topic and not new:
        new = _best_of(editor, edit.topic, number, place.kind if place else "food")
    if new:
        _check_city(editor, new, number)
        if new.kind != (place.kind if place else "food"):
            raise RefusalError("not_alike", place=new, other=item)
    if place:
        editor.wish(Skip(place=place.name))
    if item.kind == "stay":
        if (near := editor.trip.last_of(StayNear)) and editor.plan.find(near.place) == place:
            editor.change(removing(near))
        editor.wish(*([StayNear(place=new.name)] if new else []))
        return
    if new and editor.itinerary.day_of(new):  # it comes from its own place in the plan
        meal = item.kind if item.kind in ("lunch", "dinner") else None
        editor.wish(MustSee(place=new.name), MustSee.model_validate({"place": new.name, "day": number, "meal": meal}))
        return
    day = editor.itinerary.days[number - 1]
    start, end = minute_of(item.start), minute_of(day.end_of(day.items.index(item)))
    slot = {"day": number, "kind": item.kind, "start": start, "end": end, "place": place and place.id}
    editor.swaps.append(Swap.model_validate(slot))
    if new:
        editor.wish(MustSee(place=new.name))


def list_alternatives(editor: Editor, edit: Edit) -> None:
    swap(editor, edit.model_copy(update={"to": None, "topic": None}))
    editor.listing = editor.swaps[-1].kind if editor.swaps else "stay"


def resize(editor: Editor, edit: Edit) -> None:
    number, item = slot_of(editor, edit)
    if not item.place or item.kind == "stay":
        raise RefusalError("which_stop", places=[])
    day = editor.itinerary.days[number - 1]
    minutes = (day.end_of(day.items.index(item)) - item.start) // timedelta(minutes=1) + round(edit.by)
    if not 10 <= minutes <= 14 * 60:
        raise RefusalError("no_such_length", place=item)
    editor.wish(VisitLength(place=item.place.name, minutes=minutes))
    editor.wish(*([] if item.booked else [MustSee(place=item.place.name)]))


def _check_city(editor: Editor, place: Place, number: int) -> None:
    trip = editor.trip
    if number <= len(trip.dates):
        there, its = trip.city_on(trip.dates[number - 1]), min(trip.destinations, key=lambda city: km(city, place))
        if not there.is_same(its) and not any(
            g.city.is_same(there) and place.id in g.by_id for g in editor.plan.guides
        ):
            raise RefusalError("other_city", day=number, city=there, place=place, its=its)


def _check_unbooked(item: Item | None) -> None:
    if item and item.booked:
        raise RefusalError("is_booked", place=item)


def move(editor: Editor, edit: Edit) -> None:
    place = editor.place(edit.place) if edit.place and edit.day else stop_of(editor, edit)
    if place.kind == "stay":
        editor.wish(StayNear(place=place.name))
        return
    day = edit.other_day or edit.day or editor.itinerary.day_of(place) or 1
    _check_city(editor, place, day)
    _check_unbooked(next((item for item in editor.itinerary.items if item.place == place), None))
    times: dict[str, Any] = {"earliest": edit.earliest, "latest": edit.latest} if edit.place else {}
    editor.wish(MustSee(place=place.name), MustSee(place=place.name, day=day, **times))


def unpin(editor: Editor, edit: Edit) -> None:
    place = stop_of(editor, edit)
    editor.change(*(removing(wish) for wish in editor.trip.all_of(MustSee) if editor.plan.find(wish.place) == place))


def stop_of(editor: Editor, edit: Edit) -> Place:
    if not (place := slot_of(editor, edit)[1].place):
        raise RefusalError("which_stop", places=[])
    return place


def slot_of(editor: Editor, edit: Edit) -> tuple[int, Item]:
    """The item of the plan that an edit is about, and its day."""
    items = [(number, item) for number, day in enumerate(editor.itinerary.days, 1) for item in day.items]
    if edit.place:
        place = editor.place(edit.place)
        if found := next((each for each in items if each[1].place and each[1].place.id == place.id), None):
            return found
        if edit.action in ("drop", "swap"):
            editor.wish(Skip(place=place.name))
        raise RefusalError("not_in_plan", place=place)
    day = None if edit.part == "stay" and not edit.day else editor.day(edit)
    since, until = edit.earliest or time.min, edit.latest or time.max
    fitting = {
        item.name: (number, item)
        for number, item in items
        if day in (None, number) and item.kind == (edit.part or "sight") and since <= item.start.time() <= until
    }
    slots = list(fitting.values())
    if edit.nth:
        slots = slots[edit.nth - 1 : edit.nth] if edit.nth > 0 else slots[::-1][-edit.nth - 1 : -edit.nth]
    if len(slots) != 1:
        raise RefusalError("which_stop_of" if slots else "no_such_slot", places=[item for _, item in slots])
    return slots[0]


def _best_of(editor: Editor, topic: str, number: int, kind: Kind | None = None) -> Place:
    day = editor.itinerary.days[number - 1]
    city, planned = editor.plan.trip.city_on(day.date), {place.id for place in editor.itinerary.places}
    places = [place for guide in editor.plan.guides if guide.city.is_same(city) for place in guide.places]
    skipped = editor.plan.ids_of(Skip, editor.trip)
    fitting = [
        place
        for place in places
        if place.kind in ([kind] if kind else ["sight", "food"])
        and is_about(topic, place)
        and place.id not in planned | skipped
        if not is_unwanted(place, editor.trip) and open_spans(place, day.date, city) != ()
    ]
    if not fitting:
        raise RefusalError("none_of_a_kind", topic=topic, day=number)

    def drawback(place: Place) -> tuple[bool, float]:
        distance = min((km(place, sight) for sight in day.places), default=km(place, city))
        return topic not in kinds(place), distance + (place.rank or 100) ** 0.5

    return min(fitting, key=drawback)
