"""Measure a part of the web."""
