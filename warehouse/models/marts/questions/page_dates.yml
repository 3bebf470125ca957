models:
  - name: page_dates
    description: When do pages say that they were last changed? One row per year, of the pages in scope.
    data_tests:
      - adds_up:
          arguments: {to: read_pages}
    columns:
      - {name: modified_in, data_type: varchar, description: "The year of `pages.modified_at`, or `not stated`."}
      - {name: count, data_type: bigint, description: "{{ doc('count') }}"}
      - {name: denominator, data_type: bigint, description: "{{ doc('denominator') }}"}
      - {name: share, data_type: double, description: "{{ doc('share') }}"}
      - {name: described, data_type: bigint, description: Its pages that have a `description`.}
