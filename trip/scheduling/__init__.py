"""From a request and a guide to an itinerary: compile to numbers, search, assemble."""
