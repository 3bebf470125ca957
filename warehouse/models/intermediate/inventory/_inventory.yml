models:
  - name: int_host_connections
    description: >
      One row per host that was asked: how its last TLS handshake went, where its certificate is landed, and whether
      plain http leads to https.
    data_tests: [{has_key: {arguments: {columns: [host]}}}]
  - name: int_host_samples
    description: >
      One row for each of a host's first five answers, with its headers and signs, and one at place 0 for its
      certificate.
    data_tests: [{has_key: {arguments: {columns: [host, place]}}}]
  - name: int_host_inventory
    description: One row per host that has samples, with its platform, its certificate and its security headers.
    data_tests: [{has_key: {arguments: {columns: [host]}}}]
