"""The report, the server and the exports."""
