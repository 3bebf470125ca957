models:
  - name: resource_urls
    description: One row per distinct URL and kind in `resources`, with the latest answer that a page met.
    columns:
      - {name: url, data_type: varchar, description: The resource.}
      - {name: kind, data_type: varchar, description: "{{ doc('resource_kind') }}"}
      - name: verdict
        data_type: varchar
        description: As in `resources`; where that is NULL, `missed` by an archive or `unchecked` by a crawl.
      - {name: status, data_type: integer, description: "{{ doc('http_status') }}"}
      - {name: bytes, data_type: bigint, description: As in `resources`.}
      - {name: is_third_party, data_type: boolean, description: Whether it is a third party's on some page.}
      - {name: is_mixed_content, data_type: boolean, description: Whether it is mixed content on some page.}
      - {name: pages, data_type: bigint, description: "The pages that embed it, counted or not."}
      - {name: example_page_url, data_type: varchar, description: One of them.}
