models:
  - name: stg_raw__captures
    description: One row per capture, without its body, text and links.
  - name: stg_raw__imports
    description: One row per entry in the books of an import.
  - name: stg_raw__probes
    description: One row per request that is no part of the census, without its body, text and links.
  - name: stg_raw__runs
    description: One row per run.
  - name: stg_raw__seeds
    description: One row each time a seed was given or arrived at.
  - name: stg_raw__listed
    description: One row per URL of a list, with its host and key folded for counting.
