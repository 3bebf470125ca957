"""A frontier that several workers share, in Redis."""
