models:
  - name: urls
    description: >
      One row per known URL: seeds, link and redirect targets, sitemap entries and whatever was fetched.
    data_tests:
      - has_key:
          arguments: {columns: [url]}
    columns:
      - {name: url, data_type: varchar, description: "{{ doc('url') }}"}
      - name: scheme
        data_type: varchar
        description: >
          `https`, `mailto` and so on.
      - name: host
        data_type: varchar
        description: The host, for http, https, ftp and gopher URLs.
      - {name: site, data_type: varchar, description: "{{ doc('site') }}"}
      - name: extension
        data_type: varchar
        description: The path's extension in lower case. NULL if it has none.
      - name: is_fetched
        data_type: boolean
        description: Whether a request was ever sent for it.
      - {name: is_in_scope, data_type: boolean, description: "{{ doc('is_in_scope') }}"}
      - name: is_content
        data_type: boolean
        description: >
          False for robots.txt, sitemaps and failed guesses at a seed's spelling, which no figure counts.
      - name: is_seed
        data_type: boolean
        description: Whether it is a seed, or where a seed led.
      - {name: is_given_seed, data_type: boolean, description: Whether it was typed or listed as a seed.}
      - name: is_in_sitemap
        data_type: boolean
        description: Whether a sitemap names it.
      - name: final_url
        data_type: varchar
        description: Where its redirects end. NULL if it does not redirect, or loops.
      - name: verdict
        data_type: varchar
        description: >
          At the end of its redirects: `alive`, `dead`, `blocked` or `unknown`. NULL if that end was never
          checked.
      - name: outcome
        data_type: varchar
        description: What it last gave, before any redirect. NULL if it was never tried, or only under another spelling.
      - {name: status, data_type: integer, description: The HTTP status of that answer.}
