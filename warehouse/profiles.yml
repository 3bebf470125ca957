# `dbt build` in this folder reads the census that WEBCENSUS_CENSUS names, and writes dev.duckdb here.
webcensus:
  target: local
  outputs:
    local:
      type: duckdb
      path: "{{ env_var('WEBCENSUS_DATABASE', 'dev.duckdb') }}"
      threads: 2
      config_options:
        autoinstall_known_extensions: false
      settings:
        memory_limit: 2GB
        preserve_insertion_order: false
        TimeZone: UTC
