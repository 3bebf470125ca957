"""The dbt project and the expectation suites."""
