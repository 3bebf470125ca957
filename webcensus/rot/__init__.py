"""What is left of old pages, and how fast they die."""
