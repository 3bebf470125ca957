models:
  - name: sites_by_period
    description: One row per period and site known by then, as things stood at the period's end.
    data_tests:
      - has_key:
          arguments: {columns: [period, site]}
    columns:
      - {name: period, data_type: varchar, description: "{{ doc('period') }}"}
      - {name: period_number, data_type: integer, description: "{{ doc('period_number') }}"}
      - {name: site, data_type: varchar, description: "{{ doc('site') }}"}
      - {name: pages, data_type: bigint, description: "{{ doc('site_pages') }}"}
      - {name: page_urls, data_type: bigint, description: "{{ doc('page_urls') }}"}
      - {name: bytes, data_type: bigint, description: "{{ doc('site_bytes') }}"}
      - {name: in_sites, data_type: bigint, description: "{{ doc('in_sites') }}"}
      - {name: in_links, data_type: bigint, description: "{{ doc('in_links') }}"}
      - {name: out_sites, data_type: bigint, description: "{{ doc('out_sites') }}"}
      - {name: out_links, data_type: bigint, description: "{{ doc('out_links') }}"}
      - {name: status, data_type: varchar, description: "{{ doc('site_status') }}"}
      - {name: status_at, data_type: timestamp, description: "{{ doc('status_at') }}"}
      - {name: is_in_scope, data_type: boolean, description: "{{ doc('is_in_scope') }}"}
      - {name: is_complete, data_type: boolean, description: "{{ doc('is_complete') }}"}
      - {name: incomplete_reason, data_type: varchar, description: "{{ doc('incomplete_reason') }}"}
