models:
  - name: domain_shares
    description: >
      Which top-level domains hold the pages? One row per domain, of the pages in scope, beside WebWalker's
      shares.
    data_tests:
      - adds_up:
          arguments: {to: pages}
    columns:
      - name: domain
        data_type: varchar
        description: >
          `none` for IP addresses and one-label hosts.
      - {name: count, data_type: bigint, description: "{{ doc('count') }}"}
      - {name: denominator, data_type: bigint, description: "{{ doc('denominator') }}"}
      - {name: share, data_type: double, description: "{{ doc('share') }}"}
      - {name: published_share, data_type: double, description: "{{ doc('published_share') }}"}
