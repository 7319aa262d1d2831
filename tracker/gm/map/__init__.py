"""Drawing and viewing the map."""
