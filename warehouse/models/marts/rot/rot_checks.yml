models:
  - name: rot_checks
    description: >
      One row per round, URL and year in which it was seen: what the live web said of it.
    data_tests:
      - has_key:
          arguments: {columns: [panel, round, url, 'coalesce(year, 0)']}
    columns:
      - {name: panel, data_type: varchar, description: "{{ doc('rot_panel') }}"}
      - {name: round, data_type: integer, description: "{{ doc('rot_round') }}"}
      - {name: url, data_type: varchar, description: "{{ doc('url') }}"}
      - {name: site, data_type: varchar, description: "Its registrable domain, by which intervals are widened."}
      - {name: year, data_type: integer, description: "{{ doc('rot_year') }}"}
      - name: seen_at
        data_type: timestamp
        description: >
          When it was seen, in UTC; the middle of a year, month or day that a list gave.
      - {name: checked_at, data_type: timestamp, description: "When it was last tried, in UTC."}
      - {name: age_years, data_type: double, description: "From `seen_at` to `checked_at`."}
      - {name: is_home, data_type: boolean, description: "Whether it is a home page."}
      - name: outcome
        data_type: varchar
        description: >
          The UK Web Archive's class: `OK`, `MOVED` (a success after redirects), `MISSING` (404 or 410), `ERROR` or
          `GONE` (no such name, or unreachable). NULL if we were not allowed to ask, or our own network may have
          been at fault.
      - {name: verdict, data_type: varchar, description: "Ours: `alive`, `dead`, `blocked` or `unknown`."}
      - name: reason
        data_type: varchar
        description: >
          Why. Alive: `answers`. Dead: `not_found`, `no_such_host`, `refused`, `redirect_loop`, `soft_404`,
          `sent_home`, `parked`. Blocked: `refused_us`, `wall`, `robots_disallowed`. Unknown: `unconfirmed`,
          `no_network`, `needs_scripts`, or the fetch's outcome.
      - {name: is_soft_404, data_type: boolean, description: "Whether it answered with a success and is dead."}
      - {name: fetch_outcome, data_type: varchar, description: "{{ doc('outcome') }}"}
      - {name: status, data_type: integer, description: "{{ doc('http_status') }}"}
      - {name: final_url, data_type: varchar, description: "Where its redirects ended."}
      - name: old_ssdeep
        data_type: varchar
        description: >
          The ssdeep fingerprint of the old visible text, or the one that the list gave.
      - {name: new_ssdeep, data_type: varchar, description: "That of the visible text now."}
      - {name: ssdeep_score, data_type: integer, description: "How the two compare, from 0 to 100."}
      - name: drift
        data_type: varchar
        description: >
          For a living page whose old content is held, by its main text: `identical`, `similar` or
          `unrecognisable`.
      - name: likeness
        data_type: double
        description: >
          The share of the shorter main text's runs of words that the other has.
      - name: is_recognisable
        data_type: boolean
        description: >
          For a living page: by `drift`, or else as in the study, by an `ssdeep_score` above 0.
      - name: found_at
        data_type: varchar
        description: >
          For a dead or unrecognisable page, another page of the census that holds its content.
      - name: memento_url
        data_type: varchar
        description: >
          For a dead URL, the named archives' copy nearest to `seen_at`, or else their last.
      - {name: memento_at, data_type: timestamp, description: "When that copy was made, in UTC."}
      - {name: cited_by, data_type: bigint, description: "How many pages of the census link to it."}
      - {name: example_source_url, data_type: varchar, description: "The one of those with the shortest URL."}
