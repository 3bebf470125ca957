models:
  - name: formats_by_period
    description: >
      Which formats are served? One row per period and media type, of the URLs in scope that answered with a
      success.
    data_tests:
      - adds_up:
          arguments: {by: period}
    columns:
      - {name: period, data_type: varchar, description: "{{ doc('period') }}"}
      - {name: period_number, data_type: integer, description: "{{ doc('period_number') }}"}
      - {name: media_type, data_type: varchar, description: "{{ doc('media_type') }}"}
      - {name: count, data_type: bigint, description: "{{ doc('count') }}"}
      - {name: denominator, data_type: bigint, description: "{{ doc('denominator') }}"}
      - {name: share, data_type: double, description: "{{ doc('share') }}"}
