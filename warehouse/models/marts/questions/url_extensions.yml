models:
  - name: url_extensions
    description: >
      What do URLs end in? Bray's figures 9 and 10: one row per extension, of the known URLs in scope.
    data_tests:
      - adds_up:
          arguments: {to: urls}
    columns:
      - name: extension
        data_type: varchar
        description: >
          `html or none` takes in `htm`, and `jpeg` takes in `jpg`.
      - {name: count, data_type: bigint, description: "{{ doc('count') }}"}
      - {name: denominator, data_type: bigint, description: "{{ doc('denominator') }}"}
      - {name: share, data_type: double, description: "{{ doc('share') }}"}
      - {name: published_share, data_type: double, description: "{{ doc('published_share') }}"}
