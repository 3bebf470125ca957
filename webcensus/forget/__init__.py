"""`forget`: takes sites, URLs or imported files out of a census for good."""
