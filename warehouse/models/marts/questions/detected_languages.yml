models:
  - name: detected_languages
    description: >
      Which languages are pages written in, and do they say so? One row per detected language, of the pages in scope.
    data_tests:
      - adds_up:
          arguments: {to: read_pages}
    columns:
      - {name: language, data_type: varchar, description: "Its ISO 639 code, or `unsure`."}
      - {name: count, data_type: bigint, description: "{{ doc('count') }}"}
      - {name: denominator, data_type: bigint, description: "{{ doc('denominator') }}"}
      - {name: share, data_type: double, description: "{{ doc('share') }}"}
      - {name: declared_alike, data_type: bigint, description: Its pages that declare this language.}
      - {name: declared_otherwise, data_type: bigint, description: Its pages that declare only other languages.}
      - {name: undeclared, data_type: bigint, description: Its pages that declare none.}
