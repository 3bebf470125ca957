models:
  - name: url_outcomes
    description: What did each URL last give? One row per outcome and status, of the URLs tried in scope.
    data_tests: [adds_up]
    columns:
      - {name: outcome, data_type: varchar, description: "{{ doc('outcome') }}"}
      - {name: status, data_type: integer, description: "{{ doc('http_status') }}"}
      - {name: count, data_type: bigint, description: "{{ doc('count') }}"}
      - {name: denominator, data_type: bigint, description: "{{ doc('denominator') }}"}
      - {name: share, data_type: double, description: "{{ doc('share') }}"}
