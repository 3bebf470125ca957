models:
  - name: uncounted_urls
    description: Which URLs gave a page that does not count? One row per reason, for the sites in scope.
    data_tests: [adds_up]
    columns:
      - name: reason
        data_type: varchar
        description: As in `pages.uncounted_reason`.
      - name: sites
        data_type: bigint
        description: Sites with such a URL.
      - name: example_url
        data_type: varchar
        description: The shortest of them.
      - {name: count, data_type: bigint, description: "{{ doc('count') }}"}
      - {name: denominator, data_type: bigint, description: "{{ doc('denominator') }}"}
      - {name: share, data_type: double, description: "{{ doc('share') }}"}
