models:
  - name: site_changes
    description: One row per period and site in scope.
    data_tests:
      - has_key:
          arguments: {columns: [period, site]}
    columns:
      - {name: period, data_type: varchar, description: "{{ doc('period') }}"}
      - {name: period_number, data_type: integer, description: "{{ doc('period_number') }}"}
      - {name: site, data_type: varchar, description: "{{ doc('site') }}"}
      - {name: status, data_type: varchar, description: "{{ doc('site_status') }}"}
      - name: change
        data_type: varchar
        description: >
          `new` (first found up or down), `died`, `revived`, `same`, or `not_checked` (not asked, blocked or
          failing). Live, archived and elsewhere count as up; dead and parked as down.
