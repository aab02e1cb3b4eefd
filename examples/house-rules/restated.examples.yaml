position: positions/kill-team.yaml

examples:
  # These hold with the house rule and without it.
  - name: An enemy at 1 inch is within engagement range
    change: {grunt: {at: [7, 11]}}
    steps:
      - illegal: {Shoot: not within engagement range}

  - name: One a little further is not
    change: {grunt: {at: [7.1, 11]}}
    steps:
      - legal: [Shoot]
