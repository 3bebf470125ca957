"""`import --cluster`: the same import, on the workers of a Dask scheduler."""
