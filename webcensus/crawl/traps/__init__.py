"""Spaces of URLs that never end, found by what their pages bring. `docs/counting.md` gives the rules."""
