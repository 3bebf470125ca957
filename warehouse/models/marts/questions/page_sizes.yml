models:
  - name: page_sizes
    description: >
      How large are pages? Bray's figure 2: one row per range of bytes, of the whole pages in scope.
    data_tests: [adds_up]
    columns:
      - {name: bin, data_type: varchar, description: "{{ doc('bin') }}"}
      - {name: low, data_type: bigint, description: "{{ doc('low') }}"}
      - {name: high, data_type: bigint, description: "{{ doc('high') }}"}
      - {name: count, data_type: bigint, description: "{{ doc('count') }}"}
      - {name: denominator, data_type: bigint, description: "{{ doc('denominator') }}"}
      - {name: share, data_type: double, description: "{{ doc('share') }}"}
