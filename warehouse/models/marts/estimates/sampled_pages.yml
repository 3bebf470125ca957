models:
  - name: sampled_pages
    description: >
      One row per run of `sample-pages` and page that it drew and tried, as a browser opened it. The measures are NULL
      unless `is_measured`.
    data_tests: [{has_key: {arguments: {columns: [run_id, position]}}}]
    columns:
      - {name: run_id, data_type: varchar, description: "The run, as in `runs`."}
      - {name: position, data_type: integer, description: "Its place in the draw, from 1."}
      - {name: url, data_type: varchar, description: "The page. Joins `pages.url`."}
      - {name: site, data_type: varchar, description: "Its site when it was drawn."}
      - {name: site_pages, data_type: integer, description: "That site's pages in the frame."}
      - {name: is_measured, data_type: boolean, description: "Whether it was served whole, and could be rendered."}
      - {name: outcome, data_type: varchar, description: "{{ doc('outcome') }}"}
      - {name: status, data_type: integer, description: "{{ doc('http_status') }}"}
      - {name: fault, data_type: varchar, description: "Why a page that was served could not be rendered."}
      - {name: html_bytes, data_type: bigint, description: "The page as it was served."}
      - {name: image_bytes, data_type: bigint, description: "The images that it loaded."}
      - {name: script_bytes, data_type: bigint, description: "Its scripts."}
      - {name: style_bytes, data_type: bigint, description: "Its style sheets."}
      - {name: font_bytes, data_type: bigint, description: "Its fonts."}
      - {name: media_bytes, data_type: bigint, description: "Its sound and video."}
      - {name: frame_bytes, data_type: bigint, description: "The HTML of its frames."}
      - {name: data_bytes, data_type: bigint, description: "What its scripts fetched."}
      - {name: bytes, data_type: bigint, description: "All of these together, with codings undone."}
      - {name: requests, data_type: bigint, description: "Its rows of `sampled_resources`."}
      - {name: third_parties, data_type: bigint, description: "The outside sites that it asked."}
      - name: unweighed
        data_type: bigint
        description: >
          Its requests that were blocked, failed or were past a limit.
      - {name: unrun, data_type: bigint, description: "Those of them for scripts or their data."}
      - {name: served_words, data_type: integer, description: "Its words before scripts ran."}
      - {name: scripted_words, data_type: integer, description: "The words that only the rendered page has."}
      - name: scripted_links
        data_type: bigint
        description: >
          The distinct URLs that only the rendered page links to.
  - name: sampled_resources
    description: One row per sampled page and URL that it asked for in the browser. Each hop of a redirect is a row.
    columns:
      - {name: run_id, data_type: varchar, description: "The run, as in `runs`."}
      - {name: page_url, data_type: varchar, description: "Joins `sampled_pages.url`."}
      - {name: site, data_type: varchar, description: "The page's site."}
      - {name: url, data_type: varchar, description: "What it asked for."}
      - name: kind
        data_type: varchar
        description: >
          `image`, `script`, `style`, `font`, `media`, `frame`, or `data` that a script fetched.
      - {name: third_party, data_type: varchar, description: "As in `resources`."}
      - {name: verdict, data_type: varchar, description: "`alive`, `redirect`, `dead`, `blocked` or `unknown`."}
      - {name: outcome, data_type: varchar, description: "{{ doc('outcome') }}"}
      - {name: status, data_type: integer, description: "{{ doc('http_status') }}"}
      - {name: bytes, data_type: bigint, description: "Its size with codings undone, if it is alive."}
  - name: scripted_pages
    description: >
      One row per run of `sample-pages` and page in scope that the census lacks, and that a sampled page links to only
      after its scripts have run. Likely copies, shells, error pages and a site's machinery are left out.
    columns:
      - {name: run_id, data_type: varchar, description: "The run, as in `runs`."}
      - {name: found_on, data_type: varchar, description: "A sampled page that links to it."}
      - {name: site, data_type: varchar, description: "That page's site."}
      - {name: url, data_type: varchar, description: "The page that was missed."}
      - {name: title, data_type: varchar, description: "Its title."}
      - {name: words, data_type: integer, description: "Its words, as served."}
