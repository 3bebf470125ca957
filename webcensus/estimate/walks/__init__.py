"""Estimates from random walks over links."""
