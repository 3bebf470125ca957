models:
  - name: site_links
    description: One row per ordered pair of different sites with a link between them.
    data_tests:
      - has_key:
          arguments: {columns: [source_site, target_site]}
    columns:
      - {name: source_site, data_type: varchar, description: "{{ doc('source_site') }}"}
      - {name: target_site, data_type: varchar, description: "{{ doc('target_site') }}"}
      - {name: links, data_type: bigint, description: "{{ doc('pair_links') }}"}
