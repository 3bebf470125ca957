models:
  - name: int_fields
    description: One row per line of `fields.csv`.
    data_tests: [{has_key: {arguments: {columns: [field]}}}]
  - name: int_field_answers
    description: >
      One row per pattern, body and value, from the cache that `webcensus build` fills. A body without a match has one
      row, and one that lies in several parts is repeated.
  - name: int_page_fields
    description: One row per period, page, field and value.
    data_tests: [{has_key: {arguments: {columns: [period_number, key_id, field, position]}}}]
  - name: int_field_counts
    description: One row per period, site in scope and field, with its counted pages.
    data_tests: [{has_key: {arguments: {columns: [period_number, site, field]}}}]
