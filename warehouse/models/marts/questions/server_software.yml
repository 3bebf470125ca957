models:
  - name: server_software
    description: What do servers run? One row per product, of the hosts in scope that gave a page.
    data_tests:
      - adds_up:
          arguments: {to: servers_read}
    columns:
      - name: software
        data_type: varchar
        description: The first word of the host's commonest Server header.
      - {name: count, data_type: bigint, description: "{{ doc('count') }}"}
      - {name: denominator, data_type: bigint, description: "{{ doc('denominator') }}"}
      - {name: share, data_type: double, description: "{{ doc('share') }}"}
