"""Readers for users' lists."""
