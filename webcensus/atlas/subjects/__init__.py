"""What each site is about."""
