models:
  - name: site_links_by_period
    description: One row per period and ordered pair of different sites.
    data_tests:
      - has_key:
          arguments: {columns: [period, source_site, target_site]}
    columns:
      - {name: period, data_type: varchar, description: "{{ doc('period') }}"}
      - {name: period_number, data_type: integer, description: "{{ doc('period_number') }}"}
      - {name: source_site, data_type: varchar, description: "{{ doc('source_site') }}"}
      - {name: target_site, data_type: varchar, description: "{{ doc('target_site') }}"}
      - {name: links, data_type: bigint, description: "{{ doc('pair_links') }}"}
