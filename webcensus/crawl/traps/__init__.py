"""Spaces of URLs that never end, found by what their pages bring. `docs/traps.md` gives the rules."""
