models:
  - name: site_luminosity
    description: >
      How many other sites does a site cite? Bray's figure 5: one row per range, of the sites in scope that
      gave a page.
    data_tests:
      - adds_up:
          arguments: {to: read_sites}
    columns:
      - {name: bin, data_type: varchar, description: "{{ doc('bin') }}"}
      - {name: low, data_type: bigint, description: "{{ doc('low') }}"}
      - {name: high, data_type: bigint, description: "{{ doc('high') }}"}
      - {name: count, data_type: bigint, description: "{{ doc('count') }}"}
      - {name: denominator, data_type: bigint, description: "{{ doc('denominator') }}"}
      - {name: share, data_type: double, description: "{{ doc('share') }}"}
