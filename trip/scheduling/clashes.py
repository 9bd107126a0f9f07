"""Bookings that no plan can keep. Those that clash within a day are found as the day is fitted."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import time, timedelta
from itertools import combinations, pairwise

from tripwright.trip.model.notes import Note, warning
from tripwright.trip.scheduling.attempt import Attempt
from tripwright.trip.scheduling.brief import Brief
from tripwright.trip.wishes.bookings import Appointment, HeldJourney, Hotel

LATEST_NIGHT = time(6)  # an appointment may run past midnight, until then


def stray_bookings(briefs: Sequence[Brief]) -> Iterator[Note]:
    """On a date outside the trip, in a city where the party is not, or two beds for one night."""
    trip = briefs[0].trip
    first, last = trip.dates[0], trip.dates[-1]
    taken = [each for brief in briefs for each, _, _ in brief.appointments]
    for booking in trip.all_of(Appointment):
        day = booking.on(trip) or first
        if not first <= day <= last:
            other_year = day.year not in (first.year, last.year)
            yield warning(
                "booking_other_year" if other_year else "booking_outside",
                wish=booking.labels,
                first=first,
                last=last,
                year=day.year,
            )
        elif booking.at and booking.until and LATEST_NIGHT < booking.until <= booking.at:
            yield warning("ends_before_start", wish=booking.labels, until=f"{booking.until:%H:%M}")
        elif booking not in taken:
            yield warning("booking_elsewhere", wish=booking.labels, city=trip.city_on(day))
    for journey in trip.all_of(HeldJourney):
        if journey.leads_to(trip) is None:
            yield warning("journey_nowhere", wish=journey.labels, cities=trip.destinations)
    for a, b in combinations(trip.all_of(HeldJourney), 2):
        if (to := a.leads_to(trip)) is not None and to == b.leads_to(trip):
            yield warning("clash_of_two", wish=a.labels, other=b.labels)
    beds = [(night, hotel) for hotel in trip.all_of(Hotel) if (night := hotel.on(trip))]
    beds.sort(key=lambda each: each[0])
    for (day, hotel), (next_day, other) in pairwise(beds):
        if (next_day - day).days < (hotel.nights or 0):
            yield warning("clash_of_two", wish=hotel.labels, other=other.labels)
    for day, hotel in beds if not briefs[0].under_way else ():
        if day >= last or day + timedelta(hotel.nights or 1) <= first:
            yield warning("booking_outside", wish=hotel.labels, first=first, last=last)


def unkept_tickets(attempt: Attempt, closed: Mapping[str, Note]) -> Iterator[Note]:
    """A ticket for any time of a day, for which that day has no room."""
    for booking, place, _ in (each for brief in attempt.briefs for each in brief.appointments):
        if place and not booking.at and (place in attempt.missing or place.id in closed):
            yield warning("ticket_closed" if place.id in closed else "ticket_no_room", wish=booking.labels)
