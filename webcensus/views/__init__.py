"""Ways to look at a published census."""
