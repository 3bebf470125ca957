seeds:
  - name: figures
    description: The headline figures, each as one total over another, with what the classic studies found.
    config:
      column_types: {published_value: double, published_words: varchar}
  - name: bins
    description: The ranges of each histogram's scale.
    config:
      column_types: {bin: varchar}
  - name: sector_endings
    description: Host name endings and their sectors. `ac.*` stands for `ac` under any country code.
  - name: published_shares
    description: Shares of extensions from Bray 1996, and of domains from Bar-Yossef and others 2000.
    config:
      column_types: {published_share: double}
  - name: lycos_schemes
    description: URLs catalogued and downloaded by Lycos, from Mauldin 1995.
  - name: subject_words
    description: The built-in subjects, each with English words that tell of it. The lists are model-labelled.
