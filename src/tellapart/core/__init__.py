"""The types and rules that every layer shares. Nothing here does input or output."""
