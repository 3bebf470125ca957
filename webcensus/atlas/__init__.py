"""The sites as Bray's landscape."""
