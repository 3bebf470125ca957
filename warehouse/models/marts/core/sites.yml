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
        description: Its `subject` label in `sites.csv`, if any.
      - name: hosts
        data_type: bigint
        description: Hosts with a known URL of it.
      - {name: pages, data_type: bigint, description: "{{ doc('site_pages') }}"}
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
      - {name: status, data_type: varchar, description: "{{ doc('site_status') }}"}
      - {name: is_in_scope, data_type: boolean, description: "{{ doc('is_in_scope') }}"}
      - {name: is_complete, data_type: boolean, description: "{{ doc('is_complete') }}"}
      - name: unread_urls
        data_type: bigint
        description: Known URLs in scope that went unread or cut short.
