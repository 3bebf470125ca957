models:
  - name: statistics_by_period
    description: One row per period and headline figure, as things stood at the period's end.
    data_tests:
      - has_key:
          arguments: {columns: [period, name]}
    columns:
      - {name: period, data_type: varchar, description: "{{ doc('period') }}"}
      - {name: period_number, data_type: integer, description: "{{ doc('period_number') }}"}
      - {name: name, data_type: varchar, description: "{{ doc('figure_name') }}"}
      - {name: value, data_type: double, description: "{{ doc('figure_value') }}"}
      - {name: numerator, data_type: double, description: "{{ doc('numerator') }}"}
      - {name: denominator, data_type: double, description: "{{ doc('figure_denominator') }}"}
      - {name: unit, data_type: varchar, description: "{{ doc('unit') }}"}
      - {name: published_value, data_type: double, description: "{{ doc('published_value') }}"}
      - {name: published_in, data_type: varchar, description: "{{ doc('published_in') }}"}
