models:
  - name: coverage
    description: >
      How much was missed? One row per population. The row `pages` is about the census's own sites, by the best
      evidence at hand. The others repeat the latest of `estimates`, and are not to be set against the census's count.
    columns:
      - name: population
        data_type: varchar
        description: >
          `pages`, the counted pages of the sites in scope. Or what `estimate`, `sample-ips` or `walk` was about, such
          as `listed_urls`, `sampled_servers` or `walked_pages`.
      - {name: held, data_type: bigint, description: How many the census holds. NULL for the other populations.}
      - {name: estimate, data_type: double, description: How many there are. NULL unless `standing` is `estimate`.}
      - name: low
        data_type: double
        description: The low end of the 95% interval, or the lower bound. Never below `held`.
      - {name: high, data_type: double, description: The high end of the 95% interval. NULL for a lower bound.}
      - name: missed_share
        data_type: double
        description: The share that the census lacks; for a lower bound, the least that it lacks.
      - name: standing
        data_type: varchar
        description: "`estimate`, `lower_bound`, `unknown` if there is no evidence, or `withheld` as in `estimates`."
      - name: basis
        data_type: varchar
        description: >
          The evidence: `random_sample`, `list`, `walk`, `page_sample`, `sitemaps`, `unread_urls` or `archive_links`.
          For another population, the method.
      - {name: source, data_type: varchar, description: The name of the list or the random sample.}
      - name: sample_size
        data_type: double
        description: The pages of the list or the sitemaps, the unread URLs, or the size of the sample.
      - {name: caveat, data_type: varchar, description: "What the figure assumes, and which way it errs."}
      - {name: incomplete_sites, data_type: bigint, description: The sites in scope that were not read in full.}
      - {name: unread_urls, data_type: bigint, description: The known URLs in scope that are unread.}
      - name: remedy
        data_type: varchar
        description: >
          What would tell more. `crawl` to go on, `raise_cap` for sites that reached `--max-pages-per-site`, `render` for
          sites that need scripts, or `estimate` with a list.
