"""A seeded synthetic web whose truth is known."""
