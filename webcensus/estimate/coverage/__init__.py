"""How much of its sites a census holds."""
