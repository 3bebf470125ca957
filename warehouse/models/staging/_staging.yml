models:
  - name: stg_raw__captures
    description: One row per capture, without its body, text and links.
  - name: stg_raw__imports
    description: One row per batch of an import, file and fate.
  - name: stg_raw__probes
    description: One row per request that is no part of the census, without its body, text and links.
  - name: stg_raw__runs
    description: One row per run.
  - name: stg_raw__seeds
    description: One row each time a seed was given or arrived at.
  - name: stg_raw__listed
    description: One row per URL of a list, with its host and key folded for counting.
  - name: stg_raw__capture_contents
    description: The body, text and links of each landed row of `captures`. Join it by `part` and `part_row`.
  - name: stg_raw__probe_contents
    description: The same for `probes`. Join it by `capture_id` and `part`.
  - name: stg_raw__draws
    description: The rows of `draws`, less repeats.
  - name: stg_raw__hosted_sites
    description: The rows of `hosted_sites`, less repeats.
  - name: stg_raw__steps
    description: The rows of `steps`, less repeats.
  - name: stg_raw__sampled_pages
    description: The rows of `sampled_pages`, less repeats.
  - name: stg_raw__panels
    description: The rows of `panels`, less repeats.
  - name: stg_raw__checks
    description: The rows of `checks`, less repeats.
  - name: stg_raw__holdings
    description: The rows of `holdings`, less repeats.
  - name: stg_raw__traps
    description: One row per host and template or parameter that a crawl cut.
