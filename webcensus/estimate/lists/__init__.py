"""Estimates from how lists overlap."""
