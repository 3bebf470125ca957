models:
  - name: rot_half_lives
    description: >
      One row per panel and kind of page, with the age by which half have died.
    columns:
      - {name: panel, data_type: varchar, description: "{{ doc('rot_panel') }}"}
      - {name: kind, data_type: varchar, description: "{{ doc('rot_kind') }}"}
      - {name: urls, data_type: bigint, description: "Dated URLs found alive or dead."}
      - name: resampled
        data_type: varchar
        description: >
          What the intervals treat as independent: `sites`, or `urls` if there are under five sites.
      - name: basis
        data_type: varchar
        description: >
          `observed` if the curve crosses one half between two ages seen; otherwise `constant_rate`, which is
          assumed.
      - name: withheld
        data_type: varchar
        description: >
          Why there is no figure: `nothing_died`, `everything_died` or `too_few`.
      - {name: years, data_type: double, description: "The half-life."}
      - {name: low, data_type: double, description: "Its 95% interval, from."}
      - {name: high, data_type: double, description: "Its 95% interval, to. NULL if it has no end."}
