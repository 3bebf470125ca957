models:
  - name: rot_by_year
    description: >
      One row per panel, round and year: counts by outcome, verdict and drift, and shares with intervals.
    columns:
      - {name: panel, data_type: varchar, description: "{{ doc('rot_panel') }}"}
      - {name: round, data_type: integer, description: "{{ doc('rot_round') }}"}
      - {name: year, data_type: integer, description: "{{ doc('rot_year') }}"}
      - {name: age_years, data_type: double, description: "The mean age at the check."}
      - {name: checks, data_type: bigint, description: "URLs checked."}
      - {name: ok, data_type: bigint, description: "Those whose outcome is OK."}
      - {name: moved, data_type: bigint, description: "Those whose outcome is MOVED."}
      - {name: missing, data_type: bigint, description: "Those whose outcome is MISSING."}
      - {name: error, data_type: bigint, description: "Those whose outcome is ERROR."}
      - {name: gone, data_type: bigint, description: "Those whose outcome is GONE."}
      - {name: not_asked, data_type: bigint, description: "Those without an outcome."}
      - {name: alive, data_type: bigint, description: "Those whose verdict is `alive`."}
      - {name: dead, data_type: bigint, description: "Those whose verdict is `dead`."}
      - {name: blocked, data_type: bigint, description: "Those whose verdict is `blocked`."}
      - {name: unknown, data_type: bigint, description: "Those whose verdict is `unknown`."}
      - {name: soft_404s, data_type: bigint, description: "The dead that answered with a success."}
      - {name: drift_identical, data_type: bigint, description: "The living whose drift is `identical`."}
      - {name: drift_similar, data_type: bigint, description: "The living whose drift is `similar`."}
      - {name: drift_unrecognisable, data_type: bigint, description: "The living whose drift is `unrecognisable`."}
      - {name: found_elsewhere, data_type: bigint, description: "Those with a `found_at`."}
      - name: compared
        data_type: bigint
        description: >
          The living with old content or a fingerprint to compare.
      - name: changed_beyond_recognition
        data_type: bigint
        description: >
          The compared that are not recognisable.
      - {name: blocked_share, data_type: double, description: "Blocked, out of all checks."}
      - {name: unknown_share, data_type: double, description: "Unknown, out of all checks."}
      - {name: dead_share, data_type: double, description: "Dead, out of alive or dead."}
      - {name: dead_low, data_type: double, description: "Its 95% Wilson interval, from."}
      - {name: dead_high, data_type: double, description: "Its 95% Wilson interval, to."}
      - name: lost_share
        data_type: double
        description: >
          Gone or unrecognisable, out of alive or dead. The living that could not be compared are taken to have
          drifted as the rest did; NULL if none could.
      - {name: lost_low, data_type: double, description: "Its 95% interval, from."}
      - {name: lost_high, data_type: double, description: "Its 95% interval, to."}
