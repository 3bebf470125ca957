models:
  - name: page_charsets
    description: Which character sets are in use? One row per encoding, of the pages in scope.
    data_tests:
      - adds_up:
          arguments: {to: read_pages}
    columns:
      - name: charset
        data_type: varchar
        description: The encoding that pages were read in, by Python's name.
      - {name: count, data_type: bigint, description: "{{ doc('count') }}"}
      - {name: denominator, data_type: bigint, description: "{{ doc('denominator') }}"}
      - {name: share, data_type: double, description: "{{ doc('share') }}"}
