models:
  - name: links
    description: >
      One row per link on a page, an FTP listing or a Gopher menu: each valid `href` of `a` or `area` and
      `src` of `frame` or `iframe`, repeats and local ones included. It also has the links in documents, which are in
      no statistic on links.
    columns:
      - {name: source_url, data_type: varchar, description: "{{ doc('source_url') }}"}
      - {name: position, data_type: integer, description: "{{ doc('link_position') }}"}
      - name: target_url
        data_type: varchar
        description: Where it points, before any redirect. `urls.final_url` says where that ends.
      - {name: anchor, data_type: varchar, description: "{{ doc('anchor') }}"}
      - name: element
        data_type: varchar
        description: >
          `a`, `area`, `frame`, `iframe`, `listed` for an entry of a listing or menu, or `document` for a link in a
          PDF or an Office file.
      - name: is_from_live_search
        data_type: boolean
        description: True if only `search --live` has fetched its page. Such a link is in no statistic.
