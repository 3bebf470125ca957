"""The parts of the report that belong to no single feature, by the reader's question."""
