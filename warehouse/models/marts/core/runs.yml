models:
  - name: runs
    description: One row per run of a command that gathers data, or that forgets some.
    data_tests:
      - has_key:
          arguments: {columns: [run_id]}
    columns:
      - name: run_id
        data_type: varchar
        description: The start time and a random part.
      - name: kind
        data_type: varchar
        description: >
          The command, such as `crawl`, `refresh` or `import`. An imported census brings its own runs, without a
          period.
      - {name: period, data_type: varchar, description: "{{ doc('period') }}"}
      - name: started_at
        data_type: timestamp
        description: When it started, in UTC.
      - name: ended_at
        data_type: timestamp
        description: When it ended, in UTC. NULL if it was killed.
      - name: ending
        data_type: varchar
        description: >
          `finished`, `budget`, `waiting` (failures or rests were left), `offline` (no server answered),
          `interrupted`, `failed` or `killed`.
      - name: options
        data_type: varchar
        description: Its options, as JSON. For `forget`, how much it removed.
      - name: version
        data_type: varchar
        description: The version of webcensus that ran.
