"""The census folder: schemas, parts, runs, build and publish."""
