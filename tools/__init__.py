"""The world outside: settings, the clock, the gazetteer, guides, exchange rates and weather."""
