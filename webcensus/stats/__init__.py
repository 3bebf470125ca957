"""Estimators and graph measures as pure functions."""
