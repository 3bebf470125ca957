models:
  - name: pages
    description: >
      One row per URL that gave a page, as last seen, whether or not it counts. That is a URL whose latest answer was a success holding HTML or plain
      text; a later 404, 410, redirect or vanished host name removes it. For a page known only from an index or
      an unresolved revisit, every column that needs its content is NULL.
    data_tests:
      - has_key:
          arguments: {columns: [url]}
    columns:
      - {name: url, data_type: varchar, description: "{{ doc('url') }}"}
      - {name: host, data_type: varchar, description: "{{ doc('host') }}"}
      - {name: site, data_type: varchar, description: "{{ doc('site') }}"}
      - name: is_in_scope
        data_type: boolean
        description: >
          Whether its site is in scope, and it is not from a live search. The census's figures are about the pages that
          are both in scope and counted.
      - name: is_counted
        data_type: boolean
        description: Whether its site's owner would count it as a page. Those from a live search are not judged, and are true.
      - name: uncounted_reason
        data_type: varchar
        description: >
          The first that holds of `trap` (it only fills one), `soft_404`, `utility` (the site's machinery) and `copy`.
          NULL if it counts.
      - name: copy_of
        data_type: varchar
        description: For a `copy`, the page of its site that counts in its place.
      - name: is_html
        data_type: boolean
        description: False for plain text.
      - {name: media_type, data_type: varchar, description: "{{ doc('media_type') }}"}
      - name: bytes
        data_type: bigint
        description: >
          The size of the body, with transfer and content codings undone. NULL if it was cut at a limit,
          unless the server declared it.
      - name: title
        data_type: varchar
        description: The document's title. NULL if it has none, or an empty one.
      - name: text
        data_type: varchar
        description: The visible text, with white space folded.
      - name: is_text_cut
        data_type: boolean
        description: Whether `text` holds only its start, as it does where huge pages come by the hundred.
      - name: words
        data_type: integer
        description: >
          Tokens of the title and the visible text that begin with a letter. In scripts without spaces, such as Chinese
          and Thai, an estimate from the number of characters.
      - name: images
        data_type: integer
        description: >
          `img` elements.
      - name: links
        data_type: integer
        description: Its rows in `links`.
      - name: invalid_links
        data_type: integer
        description: References that are no valid URL. They are in `broken_links`.
      - name: forms
        data_type: integer
        description: >
          `form` elements.
      - name: has_password_field
        data_type: boolean
        description: Whether it asks for a password.
      - name: has_doctype
        data_type: boolean
        description: Whether it starts with `<!DOCTYPE html`. NULL for plain text.
      - name: language
        data_type: varchar
        description: As declared by `lang`, a meta tag or the Content-Language header.
      - name: detected_language
        data_type: varchar
        description: The ISO 639 code of the language that most of its text is in. NULL if that is unsure.
      - name: is_language_misdeclared
        data_type: boolean
        description: >
          Whether `language` leaves out the detected one. NULL unless both are known, and the declared one is a language
          that can be detected.
      - name: description
        data_type: varchar
        description: The summary that it gives of itself in a meta tag.
      - name: modified_at
        data_type: timestamp
        description: >
          When it was last changed, or else published, in UTC: by its own markup, or else by its Last-Modified header.
          NULL if neither gives a believable date.
      - name: charset
        data_type: varchar
        description: The encoding that it was read in, by Python's name.
      - name: server
        data_type: varchar
        description: The Server header.
      - name: canonical_url
        data_type: varchar
        description: The URL that its `<link rel=canonical>` names, if it has one.
      - name: depth
        data_type: integer
        description: The fewest clicks from a seed; redirects are free. NULL if no path of links reaches it.
      - name: is_orphan
        data_type: boolean
        description: >
          True if it is no seed, and no other counted page links to it or to a copy of it, or names it in a `link`
          element or a `Link` header.
      - name: is_cited_from_elsewhere
        data_type: boolean
        description: Whether another site links to it.
      - name: duplicate_of
        data_type: varchar
        description: >
          The page with the shortest URL among those with the same title and text, on any site. NULL for that one,
          and for a page that is unique.
      - name: is_nofollow
        data_type: boolean
        description: Whether it asked that its links not be followed.
      - name: is_noindex
        data_type: boolean
        description: Whether it asked to be kept out of search.
      - name: is_truncated
        data_type: boolean
        description: Whether it was cut at a limit. Such pages are left out of the figures on size.
      - name: is_rendered
        data_type: boolean
        description: Whether its text and links are those that Chromium drew. `bytes` is still the size as served.
      - name: first_seen_at
        data_type: timestamp
        description: When it first answered, in UTC.
      - name: last_seen_at
        data_type: timestamp
        description: When it last answered, in UTC.
      - name: is_from_live_search
        data_type: boolean
        description: >
          True if only `search --live` has fetched it. Such a page is in no statistic, and has no `depth`,
          `is_orphan` or `is_cited_from_elsewhere`.
