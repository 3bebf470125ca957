models:
  - name: weight_by_kind
    description: >
      What does a page weigh? One row per kind of resource, and two sums, over the counted pages in scope that have a
      weight. Without such pages the figures are NULL.
    columns:
      - {name: position, data_type: integer, description: The order of the rows.}
      - name: kind
        data_type: varchar
        description: A kind of `resources`, or `html` for the page itself, or the sum `html_style_script` or `all`.
      - {name: is_sum, data_type: boolean, description: Whether it adds up other rows.}
      - {name: mean_bytes, data_type: double, description: The mean over those pages.}
      - {name: median_bytes, data_type: double, description: The median.}
      - {name: share, data_type: double, description: Its share of all their bytes.}
      - {name: pages, data_type: bigint, description: The pages that have a weight.}
      - name: partly_weighed_pages
        data_type: bigint
        description: Those of them with a resource of unknown size. Above 0, the figures are lower bounds.
      - {name: denominator, data_type: bigint, description: The counted HTML pages in scope that were read.}
      - {name: published_bytes, data_type: bigint, description: "The figure in Cho's Web Characteristics, if any."}
  - name: resource_verdicts
    description: How many resources are broken? One row per kind and verdict, of the distinct resources of all pages.
    columns:
      - {name: kind, data_type: varchar, description: "{{ doc('resource_kind') }}"}
      - {name: verdict, data_type: varchar, description: As in `resource_urls`.}
      - {name: count, data_type: bigint, description: "{{ doc('count') }}"}
      - {name: denominator, data_type: bigint, description: "{{ doc('denominator') }}"}
      - {name: share, data_type: double, description: "{{ doc('share') }}"}
      - {name: mixed_content, data_type: bigint, description: Those of them that are mixed content on some page.}
  - name: third_party_shares
    description: Whom do pages call on? One row per third party, of the counted HTML pages in scope.
    columns:
      - {name: third_party, data_type: varchar, description: The outside site.}
      - {name: sites, data_type: bigint, description: The sites whose pages embed something of it.}
      - {name: has_scripts, data_type: boolean, description: Whether any of that is a script.}
      - {name: count, data_type: bigint, description: The pages that do.}
      - {name: denominator, data_type: bigint, description: "{{ doc('denominator') }}"}
      - {name: share, data_type: double, description: "{{ doc('share') }}"}
