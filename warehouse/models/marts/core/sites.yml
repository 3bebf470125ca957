models:
  - name: sites
    description: One row per site, whether in scope or merely cited.
    data_tests:
      - has_key:
          arguments: {columns: [site]}
    columns:
      - {name: site, data_type: varchar, description: "{{ doc('site') }}"}
      - {name: suffix, data_type: varchar, description: "{{ doc('suffix') }}"}
      - {name: sector, data_type: varchar, description: "{{ doc('sector') }}"}
      - {name: country, data_type: varchar, description: "{{ doc('country') }}"}
      - name: subject
        data_type: varchar
        description: What it is about, as given in `sites.csv` or inferred from its text or links. NULL where unsure.
      - name: subject_confidence
        data_type: double
        description: From 0 to 1, and 1 for a given subject. It ranks guesses, and is only roughly a probability.
      - name: subject_basis
        data_type: varchar
        description: >
          `given` in `sites.csv`; from its text, by the `examples` given there or by the built-in `words`; or from its
          `links` to sites already classed.
      - name: hosts
        data_type: bigint
        description: Hosts with a known URL of it.
      - {name: pages, data_type: bigint, description: "{{ doc('site_pages') }}"}
      - {name: page_urls, data_type: bigint, description: "{{ doc('page_urls') }}"}
      - {name: bytes, data_type: bigint, description: "{{ doc('site_bytes') }}"}
      - {name: in_sites, data_type: bigint, description: "{{ doc('in_sites') }}"}
      - {name: in_links, data_type: bigint, description: "{{ doc('in_links') }}"}
      - {name: out_sites, data_type: bigint, description: "{{ doc('out_sites') }}"}
      - {name: out_links, data_type: bigint, description: "{{ doc('out_links') }}"}
      - name: pagerank
        data_type: double
        description: PageRank on the graph of all known sites, unweighted, with damping 0.85. It sums to 1.
      - name: bowtie
        data_type: varchar
        description: >
          `core`, `in`, `out`, `tendril` or `disconnected`, among the sites that gave a page. NULL for other
          sites, and if no two sites reach each other.
      - name: community
        data_type: bigint
        description: >
          Its group of sites that link among themselves, by the Louvain method, numbered from 1 for the largest.
          NULL if it is in none.
      - {name: status, data_type: varchar, description: "{{ doc('site_status') }}"}
      - {name: status_at, data_type: timestamp, description: "{{ doc('status_at') }}"}
      - {name: is_in_scope, data_type: boolean, description: "{{ doc('is_in_scope') }}"}
      - name: is_resource_only
        data_type: boolean
        description: >
          Whether the archives hold nothing of it but scripts, images, like buttons and the like, which the pages of
          other sites load. It is then out of scope.
      - {name: is_complete, data_type: boolean, description: "{{ doc('is_complete') }}"}
      - {name: incomplete_reason, data_type: varchar, description: "{{ doc('incomplete_reason') }}"}
      - name: unread_urls
        data_type: bigint
        description: Known URLs in scope that went unread or cut short.
