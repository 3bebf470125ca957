models:
  - name: broken_targets
    description: >
      One row per URL that broken links point to, counting those links. Mending the largest rows mends most links.
    data_tests:
      - adds_up
    columns:
      - {name: target_url, data_type: varchar, description: "The link's target, or the reference as written if it is no URL."}
      - {name: verdict, data_type: varchar, description: "`dead`, or `unknown` after a passing failure."}
      - {name: outcome, data_type: varchar, description: "{{ doc('outcome') }}"}
      - {name: status, data_type: integer, description: "{{ doc('http_status') }}"}
      - {name: pages, data_type: bigint, description: How many pages link to it.}
      - {name: example_source_url, data_type: varchar, description: The one of those with the shortest URL.}
      - {name: count, data_type: bigint, description: "{{ doc('count') }}"}
      - {name: denominator, data_type: bigint, description: "{{ doc('denominator') }}"}
      - {name: share, data_type: double, description: "{{ doc('share') }}"}
