models:
  - name: site_bowtie
    description: >
      What shape has the site graph? One row per part of the bow tie, of the sites in scope that gave a page.
    data_tests:
      - adds_up:
          arguments: {to: read_sites}
    columns:
      - name: part
        data_type: varchar
        description: As `sites.bowtie`, or `no core`.
      - {name: count, data_type: bigint, description: "{{ doc('count') }}"}
      - {name: denominator, data_type: bigint, description: "{{ doc('denominator') }}"}
      - {name: share, data_type: double, description: "{{ doc('share') }}"}
