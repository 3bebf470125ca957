# `dbt build` in this folder reads the census that WEBCENSUS_CENSUS names, and writes dev.duckdb here.
# Its limits and other settings are in connection.py.
webcensus:
  target: local
  outputs:
    local:
      type: duckdb
      path: "{{ env_var('WEBCENSUS_DATABASE', 'dev.duckdb') }}"
      # Two large models at once would each count on most of the memory, and fail.
      threads: 1
      plugins:
        - module: webcensus.warehouse.plugin
