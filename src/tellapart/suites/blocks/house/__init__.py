"""Level 6: games under "house rules", which are generated from the private seed."""
