models:
  - name: media_types
    description: >
      Which formats are served? One row per media type, of the URLs in scope that answered with a success.
    columns:
      - {name: media_type, data_type: varchar, description: "{{ doc('media_type') }}"}
      - {name: count, data_type: bigint, description: "{{ doc('count') }}"}
      - {name: denominator, data_type: bigint, description: "{{ doc('denominator') }}"}
      - {name: share, data_type: double, description: "{{ doc('share') }}"}
