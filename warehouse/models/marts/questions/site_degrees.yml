models:
  - name: site_degrees
    description: >
      How are the degrees of the site graph distributed? One row per direction and degree, of the sites in
      scope that gave a page.
    columns:
      - name: direction
        data_type: varchar
        description: >
          `in` or `out`.
      - name: degree
        data_type: bigint
        description: How many other sites cite it, or are cited by it.
      - {name: count, data_type: bigint, description: "{{ doc('count') }}"}
      - {name: denominator, data_type: bigint, description: "{{ doc('denominator') }}"}
      - {name: share, data_type: double, description: "{{ doc('share') }}"}
