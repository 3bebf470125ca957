"""Estimates from a random sample of IP addresses."""
