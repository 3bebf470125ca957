# `dbt build` in this folder reads the census that WEBCENSUS_CENSUS names, and writes dev.duckdb here.
# What does not fit in memory spills to a folder beside the database.
webcensus:
  target: local
  outputs:
    local:
      type: duckdb
      path: "{{ env_var('WEBCENSUS_DATABASE', 'dev.duckdb') }}"
      # Two large models at once would each count on most of the memory, and fail.
      threads: 1
      config_options:
        autoinstall_known_extensions: false
        memory_limit: "{{ env_var('WEBCENSUS_MEMORY', '2GB') }}"
        # Each of DuckDB's threads needs memory that cannot spill, so they must not grow with the machine.
        threads: "{{ env_var('WEBCENSUS_THREADS', '2') }}"
        preserve_insertion_order: false
        # It would carry whole texts through a join, to hash or cut them afterwards, in memory that no limit counts.
        disabled_optimizers: projection_pullup
      settings:
        TimeZone: UTC
      plugins:
        - module: webcensus.warehouse.plugin
