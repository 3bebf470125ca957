models:
  - name: traps
    description: >
      One row per site and pattern of URLs that was cut, because its pages kept giving new URLs and brought nothing,
      or because a parameter made no difference.
    data_tests:
      - has_key:
          arguments: {columns: [site, pattern]}
    columns:
      - {name: site, data_type: varchar, description: "{{ doc('site') }}"}
      - name: pattern
        data_type: varchar
        description: The URLs. Give it to `crawl --follow` to fetch them all the same.
      - name: parameter
        data_type: varchar
        description: The parameter that made no difference. NULL for a space that never ends.
      - name: requests
        data_type: bigint
        description: The answers that it was judged by.
      - {name: example_url, data_type: varchar, description: One of them.}
      - name: cut_at
        data_type: timestamp
        description: When a crawl cut it, in UTC. NULL if the build found it, among pages that were held already.
