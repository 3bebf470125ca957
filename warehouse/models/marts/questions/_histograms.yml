models:
  - name: page_sizes
    description: >
      How large are pages? Bray's figure 2: one row per range of bytes, of the whole pages in scope.
    data_tests: [adds_up]
    columns: &histogram
      - {name: bin, data_type: varchar, description: "{{ doc('bin') }}"}
      - {name: low, data_type: bigint, description: "{{ doc('low') }}"}
      - {name: high, data_type: bigint, description: "{{ doc('high') }}"}
      - {name: count, data_type: bigint, description: "{{ doc('count') }}"}
      - {name: denominator, data_type: bigint, description: "{{ doc('denominator') }}"}
      - {name: share, data_type: double, description: "{{ doc('share') }}"}
  - name: page_images
    description: >
      How many images has a page? Bray's figure 3: one row per range, of the pages in scope.
    data_tests:
      - adds_up:
          arguments: {to: read_pages}
    columns: *histogram
  - name: page_links
    description: >
      How many links has a page? Bray's figure 4: one row per range, of the pages in scope.
    data_tests:
      - adds_up:
          arguments: {to: pages_with_known_links}
    columns: *histogram
  - name: page_depths
    description: >
      How many clicks from a seed is a page? One row per range, of the pages in scope that links reach.
    data_tests: [adds_up]
    columns: *histogram
  - name: site_visibility
    description: >
      How many other sites cite a site? Bray's figure 5: one row per range, of the sites in scope that gave a
      page.
    data_tests:
      - adds_up:
          arguments: {to: read_sites}
    columns: *histogram
  - name: site_luminosity
    description: >
      How many other sites does a site cite? Bray's figure 5: one row per range, of the sites in scope that
      gave a page.
    data_tests:
      - adds_up:
          arguments: {to: read_sites}
    columns: *histogram
