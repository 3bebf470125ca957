"""The user's own questions, from `fields.csv`, answered from the stored bodies."""
