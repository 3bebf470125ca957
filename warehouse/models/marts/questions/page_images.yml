models:
  - name: page_images
    description: >
      How many images has a page? Bray's figure 3: one row per range, of the pages in scope.
    data_tests:
      - adds_up:
          arguments: {to: read_pages}
    columns:
      - {name: bin, data_type: varchar, description: "{{ doc('bin') }}"}
      - {name: low, data_type: bigint, description: "{{ doc('low') }}"}
      - {name: high, data_type: bigint, description: "{{ doc('high') }}"}
      - {name: count, data_type: bigint, description: "{{ doc('count') }}"}
      - {name: denominator, data_type: bigint, description: "{{ doc('denominator') }}"}
      - {name: share, data_type: double, description: "{{ doc('share') }}"}
