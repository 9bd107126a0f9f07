"""Where the party sleeps."""

from functools import partial

from tripwright.trip.editing.acts import removing
from tripwright.trip.model.money import Money
from tripwright.trip.model.notes import assumption
from tripwright.trip.reading.clauses import Clause
from tripwright.trip.reading.recognisers.amounts import sum_of
from tripwright.trip.reading.recognisers.days import numbered_days
from tripwright.trip.reading.recognisers.length import Length, length_of, read_lengths
from tripwright.trip.reading.recognisers.numbers import count_of
from tripwright.trip.reading.recognisers.places import amenities_of
from tripwright.trip.reading.resolving.bookings import booked_on
from tripwright.trip.reading.resolving.money import paid
from tripwright.trip.reading.resolving.resolution import UnusableError
from tripwright.trip.reading.resolving.resolver import Resolver
from tripwright.trip.reading.text import Text
from tripwright.trip.requests.basics import MOST_DAYS, USUAL_DAYS
from tripwright.trip.wishes.bookings import Hotel
from tripwright.trip.wishes.hotel import Amenity, Beds, Rooms, StayNear


def _nights(r: Resolver, clause: Clause) -> tuple[int, ...]:
    """The days after which they fall. A bare count goes on from the nights that earlier clauses took."""
    last = min(r.trip.days or USUAL_DAYS, MOST_DAYS) - 1

    def parse(text: Text) -> list[int]:
        if found := numbered_days(text, last):
            return found
        length = next((claim.value for claim in read_lengths(text)), None)
        if not length and text.lexicon.is_all("numbers.count", text.folded):  # "and then one in Shinjuku"
            length = Length(count_of(text) or 0)
        count = min(length.days - length.from_nights, MOST_DAYS) if length else 0
        return list(range(r.nights_taken + 1, r.nights_taken + count + 1)) or r.days_in(text)

    nights = [night for value in clause.all("nights") for night in r.read(value, parse) or () if 0 < night <= last]
    r.nights_taken = max(nights, default=r.nights_taken)
    return tuple(nights) if len(nights) < last else ()


def stay_near(r: Resolver, clause: Clause) -> None:
    if not (names := r.names(clause, "place", "near") or r.implied(clause)):
        raise UnusableError
    known = [name for name in names if r.find(name)] or names
    if len(clause.all("nights")) == len(known) > 1:
        for name, nights in zip(known, clause.all("nights"), strict=True):
            r.wish(StayNear(place=name, nights=_nights(r, clause.model_copy(update={"values": (nights,)}))))
    else:  # a hotel's name says more than its area
        name = min(known, key=lambda name: not ((place := r.find(name)) and place.kind == "stay" and not place.area))
        r.wish(StayNear(place=name, nights=_nights(r, clause)))


def stay_wish(r: Resolver, clause: Clause) -> None:
    words, nights = r.quoted(clause.words), _nights(r, clause)
    for claim in r.places_in(words):  # a hotel's name has a word for its kind in it
        if (place := r.find(claim.value)) and place.kind == "stay" and not place.area and len(claim.value) > 4:
            r.wish(StayNear(place=claim.value, nights=nights))
            clause = clause.model_copy(update={"values": tuple(v for v in clause.values if v.words not in claim.value)})
            if not clause.all("feature", "rooms"):
                return
    people = next((n for n, key in enumerate(("room_each", "room_a_pair"), 1) if words.has(f"lodging.{key}")), None)
    if rooms := -(-r.trip.travellers // people) if people else r.read(clause.one("rooms"), count_of):
        r.wish(Rooms(count=rooms))
    features = [claim for value in clause.all("feature") for claim in r.read(value, partial(_features, r)) or ()]
    found = list(
        dict.fromkeys([*features, *(_features(r, words) if len(features) < max(len(clause.all("feature")), 1) else ())])
    )
    r.wish(
        *(
            Beds(count=each, nights=nights) if isinstance(each, int) else Amenity(amenity=each, nights=nights)
            for each in found
        )
    )
    if words.has("lodging.twin_beds") and 1 in found:  # 不想睡一张床 has the words for one bed too
        r.wish(Beds(count=2, nights=nights))
    if not (found or people):
        r.unused += [value.words for value in clause.all("feature")] or [clause.words] * (not rooms)
    elif len(found) < len(clause.all("feature")) and not people:
        r.unused += [value.words for value in clause.all("feature") if not r.read(value, partial(_features, r))]


def _features(r: Resolver, text: Text) -> list[int | str]:
    """The beds in a room, and the amenities."""
    beds = [count for count, key in ((2, "twin_beds"), (1, "one_bed")) if text.has(f"lodging.{key}")]
    return [*beds[:1], *amenities_of(text, r.directories)]


def hotel(r: Resolver, clause: Clause) -> None:
    if (
        (price := next(reversed(r.sums(clause, "paid")), None))
        and r.read(price, sum_of)
        and "night" in r.money(clause, price)[1]
    ):
        rates = [value for value in clause.all("nights") if r.read(value, length_of) == Length(2, from_nights=True)]
        rates = [value for value in rates if not value.words.isascii()]  # 一晚380
        clause = clause.model_copy(update={"values": tuple(value for value in clause.values if value not in rates)})
    place, near = (next(iter(r.names(clause, role)), None) for role in ("place", "near"))
    nights, when = _nights(r, clause), booked_on(r, clause)
    if when and (length := r.read(clause.one("nights"), length_of)):
        count: int | None = length.days - length.from_nights
    else:
        ends = r.days(clause, "end") if r.dates else []
        first = r.trip.day_number(when["date"]) if "date" in when else when.get("day", 1)
        count = len(nights) or (ends[0] - first if ends and ends[0] > first else None)
    when = when or ({"day": nights[0]} if nights else {})
    rooms = r.read(clause.one("rooms"), count_of) or 1
    r.unused += [value.words for value in r.sums(clause, "paid")[:-1]]  # a booking has one price
    cost = paid(r, clause, nights=count or max((r.trip.days or USUAL_DAYS) - 1, 1), rooms=rooms)
    if (
        not (place or near or when) and (others := r.trip.all_of(Hotel)) and clause.act == "hotel"
    ):  # only its price is new
        return r.wish(others[-1].model_copy(update={"paid": cost or others[-1].paid}))
    if not (place or near) and r.of("stay_near"):
        near = next(iter(r.names(r.of("stay_near")[0], "place", "near")), None)
    if r.plan and not when and not r.trip.destinations[1:]:
        r.do(*map(removing, r.plan.trip.all_of(Hotel)))
    return r.wish(Hotel(place=place, near=near, nights=count, paid=cost, friends=clause.act == "friends", **when))


def leave_beds_out(r: Resolver) -> None:
    """A budget that is "excluding the hotel" makes the beds the traveller's own affair, at no cost to the plan."""
    near = r.trip.last_of(StayNear)
    for each in r.trip.all_of(Hotel) or [Hotel(near=near.place if near else None)]:
        r.wish(each.model_copy(update={"paid": Money(amount=0)}))
    r.reading.notes.append(assumption("beds_extra"))
