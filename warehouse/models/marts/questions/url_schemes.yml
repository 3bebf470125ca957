models:
  - name: url_schemes
    description: >
      Which schemes are in use? The Lycos table: one row per scheme, of all known URLs, cited ones included.
    columns:
      - name: scheme
        data_type: varchar
        description: >
          `https`, `mailto` and so on.
      - name: downloaded
        data_type: bigint
        description: URLs that answered with a success.
      - name: lycos_catalogued
        data_type: integer
        description: URLs that Lycos knew in 1995.
      - name: lycos_downloaded
        data_type: integer
        description: URLs that Lycos had downloaded.
      - {name: count, data_type: bigint, description: "{{ doc('count') }}"}
      - {name: denominator, data_type: bigint, description: "{{ doc('denominator') }}"}
      - {name: share, data_type: double, description: "{{ doc('share') }}"}
