"""Readers for web archives and their indexes."""
