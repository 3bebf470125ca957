models:
  - name: rot_survival
    description: >
      One row per panel, kind of page and age: Turnbull's estimate of survival, from all finished rounds.
    columns:
      - {name: panel, data_type: varchar, description: "{{ doc('rot_panel') }}"}
      - {name: kind, data_type: varchar, description: "{{ doc('rot_kind') }}"}
      - {name: age_years, data_type: double, description: "Years since the URL was seen."}
      - {name: surviving, data_type: double, description: "The share still alive."}
      - {name: low, data_type: double, description: "Its 95% interval, from."}
      - {name: high, data_type: double, description: "Its 95% interval, to."}
