"""The world outside: settings, clock, gazetteer, guides, weather, places, routes, the model and MCP."""
