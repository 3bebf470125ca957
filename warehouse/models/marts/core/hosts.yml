models:
  - name: hosts
    description: One row per host that a known URL names.
    data_tests:
      - has_key:
          arguments: {columns: [host]}
    columns:
      - {name: host, data_type: varchar, description: "{{ doc('host') }}"}
      - name: site
        data_type: varchar
        description: Its site. A `sites.csv` line with a path may give some of its URLs to another.
      - name: site_1996
        data_type: varchar
        description: Its site by Bray's rule.
      - name: registrable_domain
        data_type: varchar
        description: Its site by the Public Suffix List.
      - {name: suffix, data_type: varchar, description: "{{ doc('suffix') }}"}
      - {name: sector, data_type: varchar, description: "{{ doc('sector') }}"}
      - {name: country, data_type: varchar, description: "{{ doc('country') }}"}
      - {name: is_in_scope, data_type: boolean, description: "{{ doc('is_in_scope') }}"}
      - name: urls
        data_type: bigint
        description: Known URLs on it.
      - {name: pages, data_type: bigint, description: "{{ doc('site_pages') }}"}
      - {name: page_urls, data_type: bigint, description: "{{ doc('page_urls') }}"}
      - {name: status, data_type: varchar, description: "{{ doc('site_status') }}"}
      - {name: status_at, data_type: timestamp, description: "{{ doc('status_at') }}"}
      - name: final_host
        data_type: varchar
        description: >
          The host where its home page, or else another of its URLs, ends. NULL unless it is live, archived,
          parked or elsewhere.
      - name: last_alive_at
        data_type: timestamp
        description: When it last answered with a success, in UTC.
