models:
  - name: page_changes
    description: One row per period but the first, and counted page in scope that it holds, or that it is compared with.
    columns:
      - {name: period, data_type: varchar, description: "{{ doc('period') }}"}
      - {name: period_number, data_type: integer, description: "{{ doc('period_number') }}"}
      - {name: url, data_type: varchar, description: "{{ doc('url') }}"}
      - {name: site, data_type: varchar, description: "{{ doc('site') }}"}
      - {name: change, data_type: varchar, description: "{{ doc('page_change') }}"}
      - name: compared_with
        data_type: varchar
        description: The period before; if the archives lack the URL there, the last that has it. NULL for a new page.
      - {name: checked_at, data_type: timestamp, description: "When it was captured in this period, in UTC."}
