models:
  - name: site_statuses
    description: Are the sites alive? One row per status, of the sites in scope.
    data_tests:
      - adds_up:
          arguments: {to: sites}
    columns:
      - {name: status, data_type: varchar, description: "{{ doc('site_status') }}"}
      - {name: count, data_type: bigint, description: "{{ doc('count') }}"}
      - {name: denominator, data_type: bigint, description: "{{ doc('denominator') }}"}
      - {name: share, data_type: double, description: "{{ doc('share') }}"}
