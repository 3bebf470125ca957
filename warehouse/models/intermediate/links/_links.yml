models:
  - name: int_links
    description: One row per link of a capture, sitemap entries and invalid references included.
    data_tests: [{has_key: {arguments: {columns: [capture_number, position]}}}]
  - name: int_links_counted
    description: One row per capture and URL that it points to, with the number of links.
    data_tests: [{has_key: {arguments: {columns: [capture_number, key_id, relation]}}}]
  - name: int_link_ends
    description: One row per period, page and URL that it links to, with where the redirects end.
    data_tests: [{has_key: {arguments: {columns: [period_number, source_key_id, target_key_id]}}}]
  - name: int_relations
    description: One row per capture and page that it names in a `link` element or a `Link` header. These are no links.
    data_tests: [{has_key: {arguments: {columns: [capture_number, url]}}}]
  - name: int_relation_ends
    description: One row per period, page and URL among its relations, with where the redirects end.
    data_tests: [{has_key: {arguments: {columns: [period_number, source_key_id, target_key_id]}}}]
  - name: int_linked_hosts
    description: One row per capture and host that it links to.
    data_tests: [{has_key: {arguments: {columns: [capture_number, host]}}}]
