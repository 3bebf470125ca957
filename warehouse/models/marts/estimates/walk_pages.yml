models:
  - name: walk_pages
    description: >
      One row per page that a run of `walk` stood on. Well-linked pages are met more often, so weigh by `ticks` or
      take the uniform sample.
    data_tests:
      - has_key:
          arguments: {columns: [run_id, url]}
    columns:
      - name: run_id
        data_type: varchar
        description: The run, as in `runs`.
      - name: url
        data_type: varchar
        description: "{{ doc('url') }}"
      - name: steps
        data_type: bigint
        description: Steps that landed on it.
      - name: ticks
        data_type: bigint
        description: How long the walks stayed, with WebWalker's self-loops counted.
      - name: bytes
        data_type: bigint
        description: Its size. NULL if it was cut.
      - name: links
        data_type: integer
        description: Its links.
      - name: is_in_base
        data_type: boolean
        description: Whether the base set holds it.
      - name: is_in_uniform_sample
        data_type: boolean
        description: >
          Whether it is among the few pages that are near enough uniform and independent. None is, if the walks
          failed their checks.
