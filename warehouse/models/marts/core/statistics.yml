models:
  - name: statistics
    description: One row per headline figure, about the sites in scope, beside its published value.
    data_tests:
      - has_key:
          arguments: {columns: [name]}
    columns:
      - {name: name, data_type: varchar, description: "{{ doc('figure_name') }}"}
      - {name: value, data_type: double, description: "{{ doc('figure_value') }}"}
      - {name: numerator, data_type: double, description: "{{ doc('numerator') }}"}
      - {name: denominator, data_type: double, description: "{{ doc('figure_denominator') }}"}
      - name: denominator_name
        data_type: varchar
        description: What the denominator counts. `whole_pages` leaves out pages cut at a limit.
      - {name: unit, data_type: varchar, description: "{{ doc('unit') }}"}
      - name: label
        data_type: varchar
        description: The figure in words.
      - name: question
        data_type: varchar
        description: The report's section for it.
      - name: position
        data_type: integer
        description: Its place in the report.
      - {name: published_value, data_type: double, description: "{{ doc('published_value') }}"}
      - name: published_words
        data_type: varchar
        description: That study's own wording, such as `just over 50%`.
      - {name: published_in, data_type: varchar, description: "{{ doc('published_in') }}"}
