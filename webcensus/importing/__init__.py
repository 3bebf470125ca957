"""From archives and other censuses to landed rows."""
