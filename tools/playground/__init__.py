"""Writes the playground's catalogue, from the tables and the help patches."""
