name: webcensus
profile: webcensus
require-dbt-version: [">=1.11.0", "<1.12.0"]

flags:
  send_anonymous_usage_stats: false

models:
  +materialized: table
  webcensus:
    staging:
      +materialized: view
      +schema: work
    intermediate:
      +schema: work
    marts:
      +contract:
        enforced: true

seeds:
  +schema: work
