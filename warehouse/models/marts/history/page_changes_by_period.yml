models:
  - name: page_changes_by_period
    description: >
      What became of the pages? One row per period and change, of the rows of `page_changes`.
    data_tests:
      - adds_up:
          arguments: {by: period}
    columns:
      - {name: period, data_type: varchar, description: "{{ doc('period') }}"}
      - {name: period_number, data_type: integer, description: "{{ doc('period_number') }}"}
      - {name: change, data_type: varchar, description: "{{ doc('page_change') }}"}
      - {name: count, data_type: bigint, description: "{{ doc('count') }}"}
      - {name: denominator, data_type: bigint, description: "{{ doc('denominator') }}"}
      - {name: share, data_type: double, description: "{{ doc('share') }}"}
