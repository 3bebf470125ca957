models:
  - name: documents
    description: >
      One row per URL whose latest answer was a PDF or an Office Open XML file. Documents are no pages, and count in no
      figure on pages. Their links are in `links` and `broken_links`.
    columns:
      - {name: url, data_type: varchar, description: Where it was found.}
      - {name: host, data_type: varchar, description: "{{ doc('host') }}"}
      - {name: site, data_type: varchar, description: "{{ doc('site') }}"}
      - {name: is_in_scope, data_type: boolean, description: Whether the census is about it. Only these are counted.}
      - name: format
        data_type: varchar
        description: >
          `pdf`, `docx`, `xlsx` or `pptx`, by its content. If that was not seen or cannot tell, by its type or its name.
      - {name: media_type, data_type: varchar, description: The registered type of that format.}
      - {name: served_as, data_type: varchar, description: "The type that it came with, as in `fetches`."}
      - {name: bytes, data_type: bigint, description: "Its size. If it was not downloaded, the size that was declared."}
      - name: state
        data_type: varchar
        description: >
          `read`, `read_in_part`, or why it gave no text: `only_images`, `empty`, `locked`, `damaged`, `other_format`,
          `too_large`, `too_complex`, `cut_short` or `site_cap`. NULL if reading was never tried.
      - {name: title, data_type: varchar, description: "The title among its properties. NULL if it has none, or was not opened."}
      - {name: text, data_type: varchar, description: "Its text, with white space folded. NULL if it was not opened."}
      - name: is_text_cut
        data_type: boolean
        description: Whether the build cut its text to fit in memory. `raw/` keeps all that was read.
      - {name: words, data_type: integer, description: "Words in its title and text, counted as on a page."}
      - {name: detected_language, data_type: varchar, description: "The language of its text, as for a page. NULL where unsure."}
      - name: page_count
        data_type: integer
        description: Pages, slides or sheets. For a Word file, the count that its editor last saved, if any.
      - name: is_tagged
        data_type: boolean
        description: >
          Whether a PDF says that it has the structure tags that screen readers need. NULL for other formats, and if it
          was not opened.
      - {name: links, data_type: integer, description: Its valid links. NULL if it was not opened.}
      - {name: is_noindex, data_type: boolean, description: Whether its `X-Robots-Tag` header says `noindex`.}
      - {name: first_seen_at, data_type: timestamp, description: When its URL first answered with a success.}
      - {name: last_seen_at, data_type: timestamp, description: When its URL last did.}
  - name: document_formats
    description: Which formats do documents have? One row per format, of the documents in scope.
    columns:
      - {name: format, data_type: varchar, description: As in `documents`.}
      - {name: bytes, data_type: bigint, description: "Their sizes together, where known."}
      - {name: opened, data_type: bigint, description: Those that could be opened. `titled` and `tagged` are out of these.}
      - {name: titled, data_type: bigint, description: Those that have a title among their properties.}
      - {name: tagged, data_type: bigint, description: The PDFs that are tagged. NULL for other formats.}
      - {name: count, data_type: bigint, description: "{{ doc('count') }}"}
      - {name: denominator, data_type: bigint, description: "{{ doc('denominator') }}"}
      - {name: share, data_type: double, description: "{{ doc('share') }}"}
  - name: document_states
    description: How many documents gave their text, and why did the others not? One row per state, of those in scope.
    columns:
      - {name: state, data_type: varchar, description: "As in `documents`, with `not_read` for NULL."}
      - {name: count, data_type: bigint, description: "{{ doc('count') }}"}
      - {name: denominator, data_type: bigint, description: "{{ doc('denominator') }}"}
      - {name: share, data_type: double, description: "{{ doc('share') }}"}
