"""The steps that several commands share, with what they print."""
