models:
  - name: page_weights
    description: >
      One row per HTML page that was read, with what it loads as it opens. Weights are NULL until `crawl --assets` has
      tried all of that; for an archived page, if the archive holds none of it.
    columns:
      - {name: url, data_type: varchar, description: The page. Joins `pages.url`.}
      - {name: site, data_type: varchar, description: "{{ doc('site') }}"}
      - {name: is_in_scope, data_type: boolean, description: As in `pages`.}
      - {name: is_counted, data_type: boolean, description: As in `pages`.}
      - {name: resources, data_type: bigint, description: Its rows of `resources` that are loaded.}
      - {name: third_party_resources, data_type: bigint, description: Those that come from third parties.}
      - {name: broken, data_type: bigint, description: Those that are dead. They weigh nothing.}
      - {name: missed, data_type: bigint, description: Those that the archive lacks. NULL for a live page.}
      - name: unweighed
        data_type: bigint
        description: >
          Those of unknown size: missed, blocked, failing or never asked for. Above 0, the weights are lower bounds.
      - {name: html_bytes, data_type: bigint, description: The page itself. NULL if it was cut at a limit.}
      - {name: image_bytes, data_type: bigint, description: Its images and its icon.}
      - {name: script_bytes, data_type: bigint, description: Its scripts.}
      - {name: style_bytes, data_type: bigint, description: Its style sheets.}
      - {name: font_bytes, data_type: bigint, description: Its fonts.}
      - {name: media_bytes, data_type: bigint, description: Sound and video that play by themselves.}
      - {name: frame_bytes, data_type: bigint, description: "The HTML of its frames, without their own resources."}
      - {name: other_bytes, data_type: bigint, description: Objects and preloaded data.}
      - {name: bytes, data_type: bigint, description: All of these together.}
