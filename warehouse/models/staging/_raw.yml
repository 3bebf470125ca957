sources:
  - name: raw
    description: >
      The Parquet parts of a census, read in place from the folder that WEBCENSUS_CENSUS names. A kill may leave
      a row in two parts; staging drops the repeat. A column that a part is too old to have is NULL. Pages that
      `webcensus build` has read again, to fill in newer fields, come from the census's cache.
    config:
      meta:
        external_location: >-
          (from read_parquet(list_transform(['raw', '.cache/backfill'], lambda folder:
          '{{ env_var("WEBCENSUS_CENSUS", "../census")
          | replace("'", "''") | replace("[", "[[]") | replace("{", "{" * 2) | replace("}", "}" * 2)
          }}/' || folder || '/{name}/[!.]*.parquet'),
          union_by_name = true, filename = true, file_row_number = true, hive_partitioning = false, allow_empty = true)
          where not is_reread(filename)
          union all by name from raw_columns.{name} where false)
    tables:
      - name: captures
        description: >
          One row per request, or per decision not to send one. The published tables describe the other
          columns.
        columns:
          - name: url_key
            description: The URL less its session id, if it carries one.
          - name: onward_key
            description: The same for `redirect_to` or `refresh_to`.
          - name: refresh_to
            description: Where a Refresh header or meta tag points.
          - name: body
            description: >
              The content of a page, a listing or robots.txt, with codings undone. Never published.
          - name: response_headers
            description: >
              The answer's HTTP headers by their names in lower case, less cookies and credentials. One that came
              several times has a line for each value. NULL where none were observed, as in format 1.
          - name: certificate
            description: >
              The server's certificate in DER, whether or not it passed, on each request that began a TLS connection.
          - name: generator
            description: The page's `generator` meta tags, a line each.
          - name: element_ids
            description: The ids and anchor names in the page, each between line breaks. NULL if they are too many.
          - name: fragment_links
            description: >
              A line for each `URL#fragment` that the page links to, less those that it holds itself and those that
              are meant for scripts.
          - name: served_body
            description: The HTML of a rendered page as its server sent it. `body` is then what the browser drew.
          - name: missed_requests
            description: How many of a rendered page's requests for scripts and data were not sent, or failed.
          - name: body_hash
            description: The first half of the SHA-256 of the body.
          - name: reader_version
            description: Stands for the page fields that were read from the body, and for how.
          - name: stand_in
            description: What a short page may stand in for, as docs/walls.md tells. `wall`, `login`, `notice` or `bare`.
          - name: short_text_hash
            description: Shared by short pages that have the same words, apart from numbers and URLs.
          - name: links
            description: Each with `url`, `key`, `kind`, `anchor` and `is_nofollow`.
          - name: relations
            description: >
              Like `links`: the pages and feeds that `link` elements and `Link` headers name. `anchor` is the relation.
          - name: document_format
            description: >
              Set if the answer was seen to be a document. Its `title`, `text` and `links` are kept, and its body is not.
          - name: document_state
            description: As `documents.state`, or `unchanged` for a 304 that vouches for a document.
          - name: resources
            description: What a page or a style sheet embeds, each with `url`, `kind`, `element` and `is_loaded`.
          - name: round
            description: The round of live captures that it belongs to. NULL if it was imported.
          - name: payload_digest
            description: An archive's digest of the body as it was sent, in base 32.
          - name: derivation
            description: >
              `wat` for a row that has its links without its body, and `wet` for one that has its text. Both are
              `is_indexed`.
          - name: imported_from
            description: >
              The `sha256` in `imports` of the file that it was imported from, then that of each part of another
              census through which it came. NULL if this census fetched it.
          - name: served_type
            description: The media type in the header; empty if there was none. NULL in older parts and for an index.
          - name: record_id
            description: The id of its WARC record.
          - name: refers_to_id
            description: With `refers_to_url` and `refers_to_at`, what a revisit says of its original.
          - name: depth
            description: Clicks from a seed, as known when it was fetched.
          - name: hops
            description: Redirects that led to it.
          - name: vouches
            description: Whether it has the text to clear its links of being a trap's. NULL if no crawl judged it.
          - name: next_check
            description: The URL of the soft-404 check that it prompted.
          - name: next_sitemap_guess
            description: The URL at which it prompted a look for a sitemap.
          - name: is_settled
            description: Whether this round need not ask for the URL again.
          - name: settles
            description: Earlier URLs of its redirect chain, which it settles too.
          - name: rest_until
            description: The earliest that its host may be asked again.
      - name: traps
        description: One row each time a crawl cuts a template of URLs, or finds that a parameter makes no difference.
      - name: imports
        description: >
          The record counts of imports. After each batch, one row per file and fate, and one per damaged record.
        columns:
          - name: records_read
            description: How far into the file the import had come; a later run goes on from there.
          - name: fate
            description: >
              `imported`, the reason for skipping, or `carried` for what another census had imported from a file.
      - name: probes
        description: >
          Requests that are no part of the census: rot checks, walks, address samples, live searches, and a crawl's
          resources, soft-404 checks and failed guesses at sitemaps. The columns are those of `captures`.
      - name: listed
        description: >
          One row per URL of a list that `estimate` compared, or of a walk's base set. List 0 names the population.
      - name: draws
        description: >
          One row per try of a port of a sampled address. `name` is its reverse name, if that leads back to it, and
          `peers` are the name's addresses in the frame, the lowest first.
      - name: hosted_sites
        description: >
          One row per site read at a sampled server, and per origin in the frame that the census had resolved.
      - name: steps
        description: One row per step of a random walk, with the probe that fetched its page.
      - name: sampled_pages
        description: >
          One row per page that `sample-pages` drew and tried, with the probe that served it, what it loaded in the
          browser, and the words and links that its scripts added.
      - name: panels
        description: One row per round of rot checks and URL drawn for it. A round is named by the run that began it.
      - name: checks
        description: >
          One row per round and URL checked, with the probes that ended its first try, its second, and its sibling's.
      - name: holdings
        description: One row per round, URL and archive, with the copies that its TimeMap lists.
      - name: runs
        description: One row as a run starts and one as it ends.
        columns:
          - name: untried
            description: URLs that had had no try when the run ended. At 0 the round is finished.
      - name: seeds
        description: One row each time a seed is given, changed or arrived at.
        columns:
          - name: source
            description: >
              `typed` on the command line, from a `list`, or the `arrival` of another seed.
          - name: from_url
            description: For an arrival, the seed that led there.
          - name: is_bare
            description: Whether it was given without a scheme, so that other spellings are tried.
          - name: has_credentials
            description: Whether it came with a password. The password is never landed.
