models:
  - name: page_depths
    description: >
      How many clicks from a seed is a page? One row per range, of the pages in scope that links reach.
    data_tests: [adds_up]
    columns:
      - {name: bin, data_type: varchar, description: "{{ doc('bin') }}"}
      - {name: low, data_type: bigint, description: "{{ doc('low') }}"}
      - {name: high, data_type: bigint, description: "{{ doc('high') }}"}
      - {name: count, data_type: bigint, description: "{{ doc('count') }}"}
      - {name: denominator, data_type: bigint, description: "{{ doc('denominator') }}"}
      - {name: share, data_type: double, description: "{{ doc('share') }}"}
