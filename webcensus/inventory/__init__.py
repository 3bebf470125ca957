"""What each host runs on: its platform, its certificate and its security headers."""
