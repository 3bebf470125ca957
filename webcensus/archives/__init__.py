"""From archives, their indexes and other censuses to landed rows."""
