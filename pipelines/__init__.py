"""From a capture to a landed row, one step a file."""
