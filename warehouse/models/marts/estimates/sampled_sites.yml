models:
  - name: sampled_sites
    description: One row per site, address and role in an address sample.
    data_tests:
      - has_key:
          arguments: {columns: [run_id, address, site, role]}
    columns:
      - name: run_id
        data_type: varchar
        description: The run, as in `runs`.
      - name: address
        data_type: varchar
        description: Where it was found.
      - name: site
        data_type: varchar
        description: The site, or the address where it showed no name.
      - name: role
        data_type: varchar
        description: >
          `sampled` (read for the sample), `counted` (the census holds all of it, or more than a sample would read)
          or `resolved` (the census knows only that it is there).
      - name: pages
        data_type: bigint
        description: Its pages at that address, as the sample or the census found them.
      - name: is_capped
        data_type: boolean
        description: Whether it may have more.
