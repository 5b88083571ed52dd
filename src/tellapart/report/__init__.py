"""Draws and formats what analysis/ works out: in a terminal, as HTML, Markdown or JSON."""
