models:
  - name: stg_raw__captures
    description: One row per capture, without its body, text and links. `capture_number` rises with time.
  - name: stg_raw__links
    description: One row per link of a capture, sitemap entries and invalid references included.
  - name: stg_raw__texts
    description: One row per capture of a page, with its visible text.
  - name: stg_raw__probes
    description: One row per request that is no part of the census, without its body, text and links.
  - name: stg_raw__runs
    description: One row per run.
  - name: stg_raw__seeds
    description: One row each time a seed was given or arrived at.
