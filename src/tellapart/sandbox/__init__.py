"""Sandboxes for what a model wrote: JavaScript modules, web pages and shell commands."""
