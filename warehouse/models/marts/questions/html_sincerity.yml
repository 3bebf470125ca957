models:
  - name: html_sincerity
    description: >
      How sincere is the HTML? Bray's figure 8: one row per kind of markup, of the HTML pages in scope.
    data_tests:
      - adds_up:
          arguments: {to: read_html_pages}
    columns:
      - name: markup
        data_type: varchar
        description: >
          `no title`, `title, no doctype` or `title and doctype`.
      - {name: count, data_type: bigint, description: "{{ doc('count') }}"}
      - {name: denominator, data_type: bigint, description: "{{ doc('denominator') }}"}
      - {name: share, data_type: double, description: "{{ doc('share') }}"}
