models:
  - name: host_platforms
    description: What are sites made with? One row per platform, of the hosts in scope that gave a page.
    columns:
      - name: platform
        data_type: varchar
        description: As in `hosts`. NULL for the hosts that show no known sign.
      - {name: count, data_type: bigint, description: "{{ doc('count') }}"}
      - {name: denominator, data_type: bigint, description: "{{ doc('denominator') }}"}
      - {name: share, data_type: double, description: "{{ doc('share') }}"}
  - name: host_security
    description: How well are hosts protected? One row per protection, of the hosts in scope where it could be observed.
    columns:
      - name: measure
        data_type: varchar
        description: >
          `valid_certificate`, `redirects_to_https`, `hsts`, `csp`, `frame_protection`, `nosniff`, `referrer_policy` or
          `permissions_policy`. The columns of `hosts` define them.
      - {name: position, data_type: integer, description: Its place in the report.}
      - {name: count, data_type: bigint, description: The hosts that have it.}
      - {name: denominator, data_type: bigint, description: The hosts that were seen to have it or to lack it.}
      - {name: share, data_type: double, description: "{{ doc('share') }}"}
