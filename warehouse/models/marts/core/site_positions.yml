models:
  - name: site_positions
    description: >
      One row per site, with its place and size on the atlas, all in one unit. Linked sites stand close, and no two
      overlap.
    data_tests:
      - has_key:
          arguments: {columns: [site]}
    columns:
      - {name: site, data_type: varchar, description: "{{ doc('site') }}"}
      - {name: x, data_type: double, description: How far east of the westernmost site it stands.}
      - {name: y, data_type: double, description: How far north of the southernmost site it stands.}
      - name: radius
        data_type: double
        description: Of its ziggurat's base. It grows with `sites.pages`, and is a standard 1.7 where that is NULL.
      - name: height
        data_type: double
        description: Of its ziggurat. It grows with `sites.in_sites`, and is NULL where that is.
      - name: globe_radius
        data_type: double
        description: Of its globe. It grows with `sites.out_links`, and is NULL where that is.
