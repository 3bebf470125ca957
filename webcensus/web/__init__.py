"""Pure functions on URLs, hosts, robots rules and documents."""
