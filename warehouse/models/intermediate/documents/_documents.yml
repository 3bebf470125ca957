models:
  - name: int_documents
    description: One row per period and URL whose answer that stands is a PDF or an Office file.
    data_tests: [{has_key: {arguments: {columns: [period_number, key_id]}}}]
  - name: int_document_texts
    description: One row per capture of a document that could be opened, with its text.
    data_tests: [{has_key: {arguments: {columns: [capture_number]}}}]
