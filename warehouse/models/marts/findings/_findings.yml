models:
  - name: findings
    description: >
      What needs mending? One row per site, kind and URL, as the latest crawl found things. A link in a site's template
      is one finding, with its number of pages. Nothing that is known only from an archive is here.
    columns:
      - &site {name: site, data_type: varchar, description: "The site that has to mend it: for a link, the one that holds it."}
      - &kind
        name: kind
        data_type: varchar
        description: >
          `dead_seed`, `failing_seed`, `dead_link`, `failing_link`, `missing_anchor`, `redirect_chain`,
          `broken_resource`, `failing_resource`, `mixed_content`, `soft_404`, `dead_sitemap_entry`, `trap`,
          `untitled_page`, `orphan_page`, `expired_certificate`, `expiring_certificate`, `invalid_certificate` or
          `missing_intermediate`.
      - name: severity
        data_type: varchar
        description: "`error` if readers meet something broken, `warning` if they may, and otherwise `notice`."
      - &url
        name: url
        data_type: varchar
        description: What is wrong. A link's target, a resource, a page, a host's home page, or one URL of a trap.
      - name: found_on
        data_type: varchar
        description: >
          The page, document or sitemap that holds it; of several, the one with the shortest URL. NULL for a
          certificate or a trap.
      - {name: pages, data_type: bigint, description: How many hold it. `finding_pages` lists them.}
      - &anchor {name: anchor, data_type: varchar, description: The text of a dead or failing link on that page.}
      - &detail {name: detail, data_type: varchar, description: "What was seen, in words."}
      - &first_found_at {name: first_found_at, data_type: timestamp, description: "When a crawl first found it so, in UTC."}
  - name: finding_pages
    description: One row per finding and page that holds it. Copies of pages and a site's machinery are left out.
    columns:
      - *site
      - *kind
      - *url
      - name: found_on
        data_type: varchar
        description: The page, document or sitemap that holds it. NULL for a seed, a certificate or a trap.
      - *anchor
      - *detail
      - *first_found_at
