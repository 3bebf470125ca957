models:
  - name: page_fields
    description: >
      One row per page, as last seen, field of the census's `fields.csv`, and distinct value that it finds there. A page
      on which a field finds nothing has no row.
    columns:
      - &url {name: url, data_type: varchar, description: The page.}
      - &site {name: site, data_type: varchar, description: "{{ doc('site') }}"}
      - &field {name: field, data_type: varchar, description: Its name in `fields.csv`.}
      - &value
        name: value
        data_type: varchar
        description: What was found, with white space folded. It is empty for an element that holds no text.
      - &position {name: position, data_type: integer, description: "Its place among the page's values, from 1."}
      - &is_cut
        name: is_cut
        data_type: boolean
        description: Whether the field found more or longer values on this page than are kept.
      - &is_in_scope {name: is_in_scope, data_type: boolean, description: As in `pages`.}
      - &is_counted {name: is_counted, data_type: boolean, description: As in `pages`. Shares are of the counted pages in scope.}
      - name: first_seen_at
        data_type: timestamp
        description: The earliest capture in `page_fields_by_period` at which the page had this value.
  - name: page_fields_by_period
    description: The rows of `page_fields`, as things stood in each period.
    columns:
      - &period {name: period, data_type: varchar, description: As in `periods`.}
      - &period_number {name: period_number, data_type: integer, description: As in `periods`.}
      - *url
      - *site
      - *field
      - *value
      - *position
      - *is_cut
      - *is_in_scope
      - *is_counted
      - {name: captured_at, data_type: timestamp, description: When the body that stood in that period was captured.}
  - name: fields_by_period
    description: Which sites have a field, and since when? One row per period, field and site in scope that had pages.
    columns:
      - *period
      - *period_number
      - *field
      - *site
      - &count
        name: count
        data_type: bigint
        description: The counted pages on which it finds anything. NULL if none could be asked.
      - &denominator
        name: denominator
        data_type: bigint
        description: The counted pages that were asked. One known only from an archive's index cannot be.
      - &share {name: share, data_type: double, description: "{{ doc('share') }}"}
      - &unanswered
        name: unanswered
        data_type: bigint
        description: The counted pages on which it took too much time or memory, or was given up. They are in no share.
  - name: field_shares
    description: How many pages have each field? One row per line of `fields.csv`.
    columns:
      - *field
      - {name: position, data_type: integer, description: "Its place in the file, from 1."}
      - {name: kind, data_type: varchar, description: "`css`, `xpath` or `regex`."}
      - {name: pattern, data_type: varchar, description: As it was written.}
      - *count
      - *denominator
      - *share
      - *unanswered
      - {name: sites, data_type: bigint, description: The sites with such a page.}
      - {name: sites_answered, data_type: bigint, description: The sites with a page that was asked.}
