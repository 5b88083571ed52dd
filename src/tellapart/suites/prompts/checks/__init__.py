"""The checks of a reply. `kinds.py` lists them."""
