models:
  - name: page_languages
    description: Which languages are declared? One row per language, of the pages in scope.
    data_tests:
      - adds_up:
          arguments: {to: read_pages}
    columns:
      - name: language
        data_type: varchar
        description: The first part of the declared tag, in lower case.
      - {name: count, data_type: bigint, description: "{{ doc('count') }}"}
      - {name: denominator, data_type: bigint, description: "{{ doc('denominator') }}"}
      - {name: share, data_type: double, description: "{{ doc('share') }}"}
