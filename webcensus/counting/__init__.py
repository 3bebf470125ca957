"""Which pages count, and which of them have changed."""
