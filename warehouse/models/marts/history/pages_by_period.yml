models:
  - name: pages_by_period
    description: One row per period and URL that gave a page, as things stood at the period's end.
    columns:
      - {name: period, data_type: varchar, description: "{{ doc('period') }}"}
      - {name: period_number, data_type: integer, description: "{{ doc('period_number') }}"}
      - {name: url, data_type: varchar, description: "{{ doc('url') }}"}
      - {name: site, data_type: varchar, description: "{{ doc('site') }}"}
      - name: version_id
        data_type: integer
        description: Its row in `page_versions`. NULL if its content is not held.
      - {name: captured_at, data_type: timestamp, description: "When this content was captured, in UTC."}
      - {name: is_in_scope, data_type: boolean, description: Whether its site was in scope then.}
      - {name: is_counted, data_type: boolean, description: Whether it counted as a page then.}
