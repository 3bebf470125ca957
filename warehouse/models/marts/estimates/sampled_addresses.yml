models:
  - name: sampled_addresses
    description: >
      One row per address that `sample-ips` drew. Of a run that was stopped, only those up to the first that it did
      not finish.
    data_tests:
      - has_key:
          arguments: {columns: [run_id, address]}
    columns:
      - name: run_id
        data_type: varchar
        description: The run, as in `runs`.
      - name: position
        data_type: integer
        description: Its place in the draw, from 1.
      - name: address
        data_type: varchar
        description: The IPv4 address.
      - name: answer
        data_type: varchar
        description: >
          At the first try: `ok` (200), `closed` (robots.txt answered and forbids the home page), `other` (an
          error, a redirect elsewhere or a bad certificate), `refused` or `unreached`.
      - name: port
        data_type: integer
        description: The port that gave that answer.
      - name: status
        data_type: integer
        description: "{{ doc('http_status') }}"
      - name: title
        data_type: varchar
        description: The title of its home page.
      - name: page
        data_type: varchar
        description: >
          For a 200: `content`, `parked` or `default`.
      - name: name
        data_type: varchar
        description: Its name by reverse look-up, if the name leads back to it. Asked only where it answered.
      - name: lowest_address
        data_type: varchar
        description: The lowest of that name's addresses in the frame.
      - name: is_server
        data_type: boolean
        description: Whether it answered, and no lower address is known to be the same server.
      - name: second_answer
        data_type: varchar
        description: As `answer`, if it was silent and was asked again.
