"""What there is to mend. The warehouse finds it, and this gives it words."""
