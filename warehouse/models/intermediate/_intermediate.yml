models:
  - name: int_periods
    description: >
      One row per period, and one without a name for the latest state if no period holds that. `last_round` and
      `year_bits` say which captures make up each state; every year has one bit.
  - name: int_originals
    description: One row per revisit record whose original is held, in any file.
  - name: int_borrowed_bodies
    description: One row per revisit whose original is an HTML page at another URL, with that page's body.
  - name: int_borrowed_links
    description: One row per such revisit, with the links as they read at its own URL. Python, to parse the body.
  - name: int_captures
    description: >
      One row per capture, with its period, and with revisits resolved. `capture_number` rises with time. Hearsay
      is a capture whose content is not held.
  - name: int_links
    description: One row per link of a capture, sitemap entries and invalid references included.
  - name: int_contents
    description: One row per capture of a page, with its visible text and its body.
  - name: int_urls_mentioned
    description: One row per URL that anything mentions, with a number and its host.
  - name: int_hosts_ruled
    description: >
      One row per host that is mentioned or that a live search found, with its site under each rule and its folders
      in scope. Python, so that the crawl and the warehouse share one copy of the rules.
  - name: int_site_overrides
    description: One row per line of `sites.csv` and known host that it covers.
  - name: int_inputs
    description: One row per input of this build.
  - name: int_hosts_classified
    description: One row per host, with its sector and country.
  - name: int_urls
    description: >
      One row per URL, with its scheme, path, site and scope. `key_id` is shared by URLs that differ only in a
      session id; later models go by it.
  - name: int_answers
    description: >
      One row per capture of content, with its verdict. A decisive one settles whether the URL is a page.
  - name: int_states
    description: >
      One row per period and URL checked by then, with the capture that decides what it is and the one that
      says how it last fared.
  - name: int_redirect_ends
    description: >
      One row per period and redirecting URL, with the end of its chain. A loop ends where it began.
  - name: int_pages
    description: One row per period and page.
  - name: int_links_counted
    description: One row per capture and URL that it points to, with the number of links.
  - name: int_link_ends
    description: One row per period, page and URL that it links to, with where the redirects end.
  - name: int_site_links
    description: One row per period and ordered pair of different sites.
  - name: int_seed_ends
    description: One row per period and seed, with where its redirects end.
  - name: int_citations
    description: >
      One row per period and page: who cites it, and which page it repeats.
  - name: int_click_edges
    description: One row per step from a checked URL to another in the latest period, with its cost in clicks.
  - name: int_depths
    description: >
      One row per checked URL that the seeds reach, with the fewest clicks. Python, for a shortest-path search.
  - name: int_unread
    description: >
      One row per period, site and reason, with the URLs in scope that were wanted and not read in full.
  - name: int_parked_pages
    description: One row per capture of a short home page that offers its domain for sale.
  - name: int_statuses
    description: One row per period, host and site, with the status that its latest checks show.
  - name: int_sites
    description: One row per period and site known by then.
  - name: int_site_nodes
    description: One row per site, numbered for the graph.
  - name: int_site_edges
    description: One row per edge of the site graph.
  - name: int_site_graph
    description: One row per site, with PageRank and its part of the bow tie. Python, for sparse matrices.
  - name: int_revisits
    description: One row per period and page of the period before that was checked again.
  - name: int_url_totals
    description: One row per period, with the counts of URLs in scope under Bray's and Lycos's definitions.
  - name: int_totals
    description: One row per period and total. The seed `figures` says which total is divided by which.
  - name: int_statistics
    description: One row per period and headline figure.
  - name: int_formats
    description: One row per period and media type.
