models:
  - name: int_walls
    description: One row per capture or probe that was a challenge, a puzzle or a portal, or that led to one.
    data_tests: [{has_key: {arguments: {columns: [capture_id]}}}]
