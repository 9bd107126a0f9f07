"""The domain: requests, places and itineraries, and how they are read, scheduled, checked and worded."""
