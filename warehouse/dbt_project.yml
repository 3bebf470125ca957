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

# These check our SQL, not the user's data, so `webcensus build` leaves them to the project's own tests.
data_tests:
  webcensus:
    intermediate:
      +tags: [internal]
