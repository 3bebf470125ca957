models:
  - name: resources
    description: >
      One row per page and distinct resource that it embeds, in its HTML or through its style sheets. What became of
      a resource is known after `crawl --assets`, or from an archive's capture that is nearest in time to the page's.
    columns:
      - {name: page_url, data_type: varchar, description: The page. Joins `pages.url`.}
      - {name: site, data_type: varchar, description: The page's site.}
      - {name: url, data_type: varchar, description: The resource.}
      - {name: kind, data_type: varchar, description: "{{ doc('resource_kind') }}"}
      - name: element
        data_type: varchar
        description: What names it. An element such as `img`, or in a style `url()`, `@import` or `@font-face`.
      - {name: named_in, data_type: varchar, description: The style sheet that names it. NULL if the page itself does.}
      - name: is_loaded
        data_type: boolean
        description: >
          Whether it counts towards the page's weight. False for an alternative, such as an image for another screen, a
          second format of a font, or a video that waits to be played.
      - name: is_third_party
        data_type: boolean
        description: Whether it lies on another site, and under another registrable domain, than the page.
      - {name: third_party, data_type: varchar, description: That other site. NULL if there is none.}
      - name: is_mixed_content
        data_type: boolean
        description: Whether an HTTPS page names it over plain HTTP, or its redirects end there.
      - name: verdict
        data_type: varchar
        description: >
          At the end of its redirects: `alive`, `dead`, `blocked` or `unknown`. NULL if it was never asked for, or the
          archive lacks it.
      - name: outcome
        data_type: varchar
        description: >
          As in `fetches`; or `not_in_archive`; or `soft_404`, for a web page that came in place of an image, a script
          or the like.
      - {name: status, data_type: integer, description: "{{ doc('http_status') }}"}
      - {name: final_url, data_type: varchar, description: Where its redirects end. NULL if it has none.}
      - {name: media_type, data_type: varchar, description: The media type of the answer.}
      - name: bytes
        data_type: bigint
        description: Its size, with transfer and content codings undone. NULL unless it is alive and was weighed.
      - {name: checked_at, data_type: timestamp, description: "When that answer was last given, in UTC."}
