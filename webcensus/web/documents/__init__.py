"""PDF and Office Open XML files: telling them from other bodies, and reading them."""
