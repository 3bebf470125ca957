models:
  - name: int_missing_anchors
    description: One row per crawled page and link of it to a `#fragment` that the target, as last read, does not have.
    data_tests: [{has_key: {arguments: {columns: [source_key_id, url]}}}]

  - name: int_failing_seeds
    description: One row per given seed that, when last tried, ended neither at a page or file nor at a refusal.
