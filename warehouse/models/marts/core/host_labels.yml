models:
  - name: host_labels
    description: One row per host and label, from the other columns of the seed lists.
    columns:
      - {name: host, data_type: varchar, description: "{{ doc('host') }}"}
      - {name: label, data_type: varchar, description: "{{ doc('label') }}"}
      - {name: value, data_type: varchar, description: "{{ doc('label_value') }}"}
