models:
  - name: site_labels
    description: One row per site and label, from the other columns of `sites.csv` or of a seed list that names it.
    columns:
      - {name: site, data_type: varchar, description: "{{ doc('site') }}"}
      - {name: label, data_type: varchar, description: "{{ doc('label') }}"}
      - {name: value, data_type: varchar, description: "{{ doc('label_value') }}"}
