"""One thin spider a file."""
