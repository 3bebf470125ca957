models:
  - name: rot_by_year
    description: >
      One row per panel, round and year: counts by outcome, verdict and drift, and shares with intervals.
    columns:
      - {name: panel, data_type: varchar, description: "{{ doc('rot_panel') }}"}
      - {name: round, data_type: integer, description: "{{ doc('rot_round') }}"}
      - {name: year, data_type: integer, description: "{{ doc('rot_year') }}"}
      - &age_years {name: age_years, data_type: double, description: "The mean age at the check."}
      - &checks {name: checks, data_type: bigint, description: "URLs checked."}
      - &ok {name: ok, data_type: bigint, description: "Those whose outcome is OK."}
      - &moved {name: moved, data_type: bigint, description: "Those whose outcome is MOVED."}
      - &missing {name: missing, data_type: bigint, description: "Those whose outcome is MISSING."}
      - &error {name: error, data_type: bigint, description: "Those whose outcome is ERROR."}
      - &gone {name: gone, data_type: bigint, description: "Those whose outcome is GONE."}
      - &not_asked {name: not_asked, data_type: bigint, description: "Those without an outcome."}
      - &alive {name: alive, data_type: bigint, description: "Those whose verdict is `alive`."}
      - &dead {name: dead, data_type: bigint, description: "Those whose verdict is `dead`."}
      - &blocked {name: blocked, data_type: bigint, description: "Those whose verdict is `blocked`."}
      - &unknown {name: unknown, data_type: bigint, description: "Those whose verdict is `unknown`."}
      - &soft_404s {name: soft_404s, data_type: bigint, description: "The dead that answered with a success."}
      - &drift_identical {name: drift_identical, data_type: bigint, description: "The living whose drift is `identical`."}
      - &drift_similar {name: drift_similar, data_type: bigint, description: "The living whose drift is `similar`."}
      - &drift_unrecognisable {name: drift_unrecognisable, data_type: bigint, description: "The living whose drift is `unrecognisable`."}
      - &found_elsewhere {name: found_elsewhere, data_type: bigint, description: "Those with a `found_at`."}
      - &compared
        name: compared
        data_type: bigint
        description: >
          The living with old content or a fingerprint to compare.
      - &changed_beyond_recognition
        name: changed_beyond_recognition
        data_type: bigint
        description: >
          The compared that are not recognisable.
      - &blocked_share {name: blocked_share, data_type: double, description: "Blocked, out of all checks."}
      - &unknown_share {name: unknown_share, data_type: double, description: "Unknown, out of all checks."}
      - &sites {name: sites, data_type: bigint, description: "The sites of the URLs checked."}
      - &effective_checks
        name: effective_checks
        data_type: double
        description: How many independent checks the alive and the dead are worth, as the pages of a site die together.
      - &dead_share {name: dead_share, data_type: double, description: "Dead, out of alive or dead."}
      - &dead_low {name: dead_low, data_type: double, description: "Its 95% Wilson interval on `effective_checks`, from."}
      - &dead_high {name: dead_high, data_type: double, description: "The same, to."}
      - &lost_share
        name: lost_share
        data_type: double
        description: >
          Gone or unrecognisable, out of alive or dead. The living that could not be compared are taken to have
          drifted as the rest did; NULL if none could.
      - &lost_low {name: lost_low, data_type: double, description: "Its 95% interval, from."}
      - &lost_high {name: lost_high, data_type: double, description: "Its 95% interval, to."}
  - name: rot_rounds
    description: >
      One row per panel and round, with the same counts over all its years.
    data_tests:
      - has_key:
          arguments: {columns: [panel, round]}
    columns: [
      {name: panel, data_type: varchar, description: "{{ doc('rot_panel') }}"},
      {name: round, data_type: integer, description: "{{ doc('rot_round') }}"},
      {name: source, data_type: varchar, description: "`census`, `list` or `links`."},
      {name: started_at, data_type: timestamp, description: "When the round began, in UTC."},
      {name: is_finished, data_type: boolean, description: "False if it was stopped."},
      {name: is_offline, data_type: boolean, description: "True if no server answered, so that it shows no rot."},
      *age_years, *checks, *ok, *moved, *missing, *error, *gone, *not_asked, *alive, *dead, *blocked, *unknown,
      *soft_404s, *drift_identical, *drift_similar, *drift_unrecognisable, *found_elsewhere, *compared,
      *changed_beyond_recognition, *blocked_share, *unknown_share, *sites, *effective_checks, *dead_share, *dead_low,
      *dead_high, *lost_share, *lost_low, *lost_high
    ]
