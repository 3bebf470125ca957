models:
  - name: page_changes_by_period
    description: >
      What became of the pages? One row per period and change, of the counted pages in scope in that period or the
      one before.
    data_tests:
      - adds_up:
          arguments: {by: period}
    columns:
      - {name: period, data_type: varchar, description: "{{ doc('period') }}"}
      - {name: period_number, data_type: integer, description: "{{ doc('period_number') }}"}
      - name: change
        data_type: varchar
        description: As in `revisits`, or `not_checked`. Here a page has `changed` only if `is_content_changed`.
      - {name: count, data_type: bigint, description: "{{ doc('count') }}"}
      - {name: denominator, data_type: bigint, description: "{{ doc('denominator') }}"}
      - {name: share, data_type: double, description: "{{ doc('share') }}"}
