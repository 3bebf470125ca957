models:
  - name: host_links_by_period
    description: One row per period and ordered pair of hosts, by the counted pages as they stood at the period's end.
    columns:
      - {name: period, data_type: varchar, description: "{{ doc('period') }}"}
      - {name: period_number, data_type: integer, description: "{{ doc('period_number') }}"}
      - {name: source_host, data_type: varchar, description: "{{ doc('source_host') }}"}
      - {name: target_host, data_type: varchar, description: "{{ doc('target_host') }}"}
      - {name: urls, data_type: bigint, description: "{{ doc('linking_urls') }}"}
      - {name: links, data_type: bigint, description: "{{ doc('pair_links') }}"}
  - name: host_links_by_year
    description: >
      One row per calendar year and ordered pair of hosts, as the UK Web Archive counts them: by every capture of that
      year, whether or not it counts as a page.
    columns:
      - {name: year, data_type: integer, description: The year of the captures.}
      - {name: source_host, data_type: varchar, description: "{{ doc('source_host') }}"}
      - {name: target_host, data_type: varchar, description: "{{ doc('target_host') }}"}
      - {name: urls, data_type: bigint, description: "{{ doc('linking_urls') }}"}
