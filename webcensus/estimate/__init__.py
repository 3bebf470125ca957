"""How big a web is, and how much of it was missed."""
